//! A wave in a few words, to show what an import gives.

use crate::waves::{After, Spawn, Wave};

/// When a wave comes, where, and with what, such as `["cleared + 2 s", "north", "3 rat, 0.5 s apart"]`.
#[doc(hidden)]
pub fn describe_wave(wave: &Wave) -> [String; 3] {
    let mut waits: Vec<_> = wave.wait_for.iter().map(|name| format!("{name} cleared")).collect();
    waits.extend((wave.after == After::PreviousCleared).then(|| "cleared".into()));
    waits.extend((!wave.event.is_empty()).then(|| wave.event.clone()));
    waits.push(format!("{} s", wave.at));

    let counted = |Spawn { enemy, count, up_to }: &Spawn| match up_to {
        Some(most) => format!("{count}-{most} {enemy}"),
        None => format!("{count} {enemy}"),
    };
    let mut what: Vec<_> = wave.spawns.iter().map(counted).collect();
    what.extend(
        wave.draw
            .iter()
            .map(|draw| format!("{} drawn from {}", draw.budget, Vec::from_iter(draw.pool.names()).join("/"))),
    );
    what.extend((wave.spacing > 0.0).then(|| format!("{} s apart", wave.spacing)));
    what.extend((wave.repeats > 0).then(|| format!("{} times", wave.arrivals())));
    what.extend((wave.repeats > 0 || wave.endless).then(|| format!("every {} s", wave.every)));
    what.extend(wave.cap.map(|cap| format!("{cap} at most alive")));
    what.extend((wave.chance < 1.0).then(|| format!("chance {}", wave.chance)));
    what.extend(wave.properties.iter().map(|(name, value)| format!("{name}={value}")));
    let place = wave.side.map_or_else(|| wave.named_lanes().join(", "), |side| side.to_string());
    [waits.join(" + "), place, what.join(", ")].map(|text| text.replace(char::is_control, " "))
}
