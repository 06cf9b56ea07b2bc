//! What a table adds up to.

use locolib::waves::{After, Timeline, Wave, WaveSide, scaled};

fn timeline(waves: &[Wave]) -> Timeline {
    Timeline::new(waves, |enemy| if enemy == "ogre" { 10.0 } else { 1.0 })
}

#[test]
fn a_waiting_wave_is_shown_at_its_earliest() {
    let first = Wave { spacing: 1.0, repeats: 1, every: 10.0, ..Wave::new(5.0, WaveSide::Left).with("rat", 3) };
    let second = Wave { after: After::PreviousCleared, ..Wave::new(2.0, WaveSide::Random).with("ogre", 1) };
    let timeline = timeline(&[first, second]);
    let blocks: Vec<_> = timeline.blocks.iter().map(|block| (block.start, block.end, block.waits)).collect();
    assert_eq!(blocks, [(5.0, 17.0, false), (19.0, 19.0, true)]);
    assert_eq!((timeline.end, timeline.enemies["rat"].count, timeline.total.threat), (19.0, 6, 16.0));
    assert_eq!(timeline.threat_by_side(), [11.0, 5.0]);
}

#[test]
fn a_wave_stands_as_tall_as_its_threat_for_as_long_as_it_arrives() {
    let repeating = Wave { repeats: 1, every: 20.0, ..Wave::new(10.0, WaveSide::Right).with("ogre", 1) };
    let stream = Wave { spacing: 4.0, ..Wave::new(2.0, WaveSide::Left).with("rat", 4).with("rat", 1) };
    let periods = timeline(&[repeating, stream]).threat_over_time(10.0, 5);
    assert_eq!(periods, [[5.0, 0.0], [5.0, 10.0], [0.0, 0.0], [0.0, 10.0], [0.0, 0.0]]);
}

#[test]
fn scaling_follows_the_factor_and_keeps_every_wave() {
    let waves: Vec<_> =
        (0..40).map(|row| Wave::new(row.into(), WaveSide::Left).with("rat", 2 + row % 3).with("ogre", 0)).collect();
    assert_eq!(scaled(&waves, 1.0), waves);
    for factor in [0.6, 1.05, 1.5, 7.3] {
        let total = timeline(&scaled(&waves, factor)).total.count;
        crate::assert_near(total as f64, 119.0 * factor, 1.0);
    }
    assert!(scaled(&waves, 1e-9).iter().all(|wave| wave.total() == 1));
    for factor in [0.0, -1.0, f64::NAN] {
        assert!(scaled(&waves, factor).iter().all(|wave| wave.total() == 0), "{factor}");
    }
}
