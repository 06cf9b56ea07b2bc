//! The options of `locogen import rooms`, from flags and back.

use locolib::import::RoomOptions;
use locolib::tiles::Meaning;

#[derive(clap::Args)]
#[command(next_help_heading = "How the files are read")]
pub struct RoomFlags {
    /// The class of the shape, or the layer of tiles, that is the outline [default: it follows the walls]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    outline: Vec<String>,
    /// The classes or layers that are doors. `gaps` adds every gap in the walls [default: such as door, exit, door_north]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    doors: Vec<String>,
    /// The layers, classes or IntGrid values that are solid [default: such as walls, collisions; and tile collision]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    walls: Vec<String>,
    /// The classes or layers of the objects that are markers [default: every point, and everything with a class]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    markers: Vec<String>,
    /// The layers that are drawn only at a joined doorway [default: open, door_open]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    open: Vec<String>,
    /// The layers that are drawn only at a sealed doorway [default: closed, door_closed]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    closed: Vec<String>,
    /// The layers or classes that mean nothing, whatever their names
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    scenery: Vec<String>,
    /// Give a room that has no doors sliding ones of this width, along its straight walls
    #[arg(long, value_name = "TILES")]
    sliding_doors: Option<u32>,
    /// Let joined rooms share a wall, by overlapping this deep [default: 0]
    #[arg(long, value_name = "TILES")]
    overlap: Option<u32>,
    /// Let the rooms of maps be turned
    #[arg(long)]
    rotate: bool,
    /// Let the rooms of maps be mirrored
    #[arg(long)]
    mirror: bool,
    /// How many pixels make one unit [default: the width of a tile]
    #[arg(long, value_name = "N")]
    pixels_per_unit: Option<f64>,
    /// The type of a new room whose file gives it none [default: imported]
    #[arg(long = "type", value_name = "TYPE")]
    room_type: Option<String>,
    /// Text to put before the name of each room
    #[arg(long)]
    prefix: Option<String>,
    /// What stands in each joined doorway, such as kit/gate.glb, unless its file says
    #[arg(long, value_name = "ASSET")]
    door_asset: Option<String>,
    /// What closes each unused doorway, such as kit/wall.glb, unless its file says
    #[arg(long, value_name = "ASSET")]
    wall_asset: Option<String>,
}

impl RoomFlags {
    /// `options`, with what these flags say in their place.
    pub fn over(&self, mut options: RoomOptions) -> RoomOptions {
        let lists = [&self.outline, &self.doors, &self.walls, &self.markers, &self.open, &self.closed, &self.scenery];
        for (meaning, names) in Meaning::ALL.into_iter().zip(lists).filter(|(_, names)| !names.is_empty()) {
            meaning.give(names.iter().filter(|name| !name.is_empty()).cloned().collect(), &mut options);
        }
        RoomOptions {
            sliding_doors: self.sliding_doors.or(options.sliding_doors),
            overlap: self.overlap.unwrap_or(options.overlap),
            rotate: self.rotate || options.rotate,
            mirror: self.mirror || options.mirror,
            pixels_per_unit: self.pixels_per_unit.or(options.pixels_per_unit),
            room_type: self.room_type.clone().unwrap_or(options.room_type),
            prefix: self.prefix.clone().unwrap_or(options.prefix),
            door_asset: self.door_asset.clone().unwrap_or(options.door_asset),
            wall_asset: self.wall_asset.clone().unwrap_or(options.wall_asset),
            ..options
        }
    }
}

/// The flags that turn `old` into `new`, which is the importer's advice.
pub fn differences(old: &RoomOptions, new: &RoomOptions) -> Vec<String> {
    let lists = Meaning::ALL.into_iter().filter(|it| it.names(new) != it.names(old) && !it.names(new).is_empty());
    let mut flags: Vec<_> = lists.map(|it| format!("--{} {}", it.name(), word(&it.names(new).join(",")))).collect();
    flags.extend(
        new.sliding_doors.filter(|_| new.sliding_doors != old.sliding_doors).map(|it| format!("--sliding-doors {it}")),
    );
    flags.extend((new.rotate && !old.rotate).then(|| "--rotate".into()));
    flags.extend((new.mirror && !old.mirror).then(|| "--mirror".into()));
    flags
}

/// `text` as one word of a shell's command.
pub fn word(text: &str) -> String {
    let is_plain = text.chars().all(|it| it.is_alphanumeric() || "_-./:,+".contains(it) || cfg!(windows) && it == '\\');
    match is_plain && !text.is_empty() {
        true => text.into(),
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
