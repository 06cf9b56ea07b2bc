//! What a model's empties mark: doors, hatches and markers.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::Value;
use crate::import::Fault;
use crate::import::words::{is_one_of, key, quoted};
use crate::models::{Empty, UPRIGHT};
use crate::rooms::{DoorRole, Hatch, RoomOptions};

/// What an empty stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Door,
    /// In the floor or the ceiling, if it says which.
    Hatch(Option<Hatch>),
    Marker,
}

pub(super) struct Mark {
    pub name: String,
    pub meaning: Meaning,
    /// Its name without the number of a copy.
    pub tag: String,
    pub role: DoorRole,
    /// With z up.
    pub position: DVec3,
    /// Its x axis in the plan.
    pub facing: DVec2,
    /// The width that a door or a hatch states.
    pub width: Option<f64>,
    /// The rest of its `extras`.
    pub fields: Vec<(String, Value)>,
}

impl Mark {
    /// `None` for an empty that the options leave out.
    pub fn of(empty: &Empty, options: &RoomOptions) -> Result<Option<Self>, Fault> {
        let mut fields = empty.extras.clone();
        let mut take =
            |name: &str| fields.iter().position(|(it, _)| key(it) == name).map(|index| fields.remove(index).1);
        let tag = empty.name.trim_end_matches(|c: char| c.is_ascii_digit() || " ._-()".contains(c));
        let (kind, hatch) = (take("loco"), take("hatch"));
        let stated = kind.as_ref().map(Value::to_string);
        let name = stated.as_deref().unwrap_or(tag);
        let words = words(&format!("{name} {}", hatch.as_ref().map(Value::to_string).unwrap_or_default()));
        let has = |some: &str| words.iter().any(|word| is_one_of(word, some));
        let is_among = |names: &[String]| names.iter().any(|it| key(name).starts_with(&key(it)));

        let is_door = if options.doors.is_empty() {
            has("door doorway entry entrance exit connector")
        } else {
            is_among(&options.doors)
        };
        let meaning = if is_among(&options.scenery) {
            return Ok(None);
        } else if is_among(&options.markers) {
            Meaning::Marker
        } else if hatch.is_some() || has("hatch") {
            Meaning::Hatch(has("floor down").then_some(Hatch::Floor).or(has("ceiling up").then_some(Hatch::Ceiling)))
        } else if is_door {
            Meaning::Door
        } else if options.markers.is_empty() {
            Meaning::Marker
        } else {
            return Ok(None);
        };
        let width = (meaning != Meaning::Marker).then(|| take("width")).flatten().map(|width| {
            let number = width.to_string().trim().parse().ok().filter(|width: &f64| width.is_normal() && *width > 0.0);
            let fault =
                Fault::new(format!("the width {} is not a number above 0", quoted(&width.to_string())), "correct it");
            number.ok_or_else(|| fault.within(format_args!("node {}", quoted(&empty.name))))
        });
        let role = match (has("entry entrance"), has("exit")) {
            (true, false) => DoorRole::Entry,
            (false, true) => DoorRole::Exit,
            _ => DoorRole::Any,
        };
        let transform = UPRIGHT * empty.transform;
        Ok(Some(Self {
            name: empty.name.clone(),
            meaning,
            tag: tag.to_lowercase(),
            role,
            position: transform.translation,
            facing: transform.matrix3.x_axis.xy().normalize_or(DVec2::X),
            width: width.transpose()?,
            fields,
        }))
    }
}

/// The words of a name such as `DoorNorth` or `door_north`, in lower case.
fn words(name: &str) -> Vec<String> {
    let characters: Vec<_> = name.chars().collect();
    let words =
        characters.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()));
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}
