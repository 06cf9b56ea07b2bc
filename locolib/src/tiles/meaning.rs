//! What the layers and classes of a map mean: what the designer has said, or else what their names say.

use std::collections::{HashMap, HashSet};

use super::maps::{GridValue, Layer, Map};
use super::object::{Field, FieldValue, MapObject, Shape};
use super::tile::Tile;
use super::tileset::{TileDetails, holder};
use crate::foreign::words::{is_one_of, key};
use crate::rooms::RoomOptions;

/// The name of the tiles that their tileset calls solid, whichever layer they are on.
pub(crate) const TILE_COLLISION: &str = "tile_collision";
/// Among the names of the doors, it stands for every gap in the walls.
pub(crate) const GAPS: &str = "gaps";
const DOORS: &str = "door doorway exit entry entrance";
/// Words of other languages, in the singular.
const FOREIGN: [(&str, &str); 2] = [
    ("wall", "mur muro muri pared parede wände waende ściany sciany стены стена 墙 墙壁 壁 벽"),
    ("door", "puerta porta porte tür türen tuer deur drzwi дверь двери 门 ドア 문"),
];
const SIDES: &str = "north south east west n s e w left right top bottom up down l r u d";

/// What a layer, a class or an IntGrid value is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// The room's shape.
    Outline,
    /// Where another room can join.
    Door,
    /// It cannot be walked through.
    Wall,
    /// A named point.
    Marker,
    /// It is drawn only at a doorway that is joined.
    Open,
    /// It is drawn only at a doorway that is sealed.
    Closed,
    /// It is drawn, and means nothing more.
    Scenery,
}

impl Meaning {
    /// Every meaning.
    pub const ALL: [Self; 7] =
        [Self::Outline, Self::Door, Self::Wall, Self::Marker, Self::Open, Self::Closed, Self::Scenery];

    /// The name of its list in [`RoomOptions`], and of its flag.
    pub fn name(self) -> &'static str {
        ["outline", "doors", "walls", "markers", "open", "closed", "scenery"][self as usize]
    }

    /// The names that `options` give this meaning.
    pub fn names(self, options: &RoomOptions) -> &[String] {
        let RoomOptions { outline, doors, walls, markers, open, closed, scenery, .. } = options;
        [outline, doors, walls, markers, open, closed, scenery][self as usize]
    }

    /// Makes `names` all that have this meaning in `options`, and takes any other meaning from them.
    pub fn give(self, names: Vec<String>, options: &mut RoomOptions) {
        let RoomOptions { outline, doors, walls, markers, open, closed, scenery, .. } = options;
        let mut lists = [outline, doors, walls, markers, open, closed, scenery];
        let given: Vec<_> = names.iter().map(|name| singular(name)).collect();
        lists.iter_mut().for_each(|list| list.retain(|name| !given.contains(&singular(name))));
        *lists[self as usize] = names;
    }
}

/// Something in a map that can be given a [`Meaning`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What [`RoomOptions`] call it.
    pub name: String,
    /// What it is.
    pub kind: PartKind,
    /// What it is taken for.
    pub meaning: Meaning,
}

impl Part {
    /// The gaps in the walls that have no door drawn in them. They are doors if `options` say so, even in a room that
    /// has drawn ones.
    pub fn gaps(options: &RoomOptions) -> Self {
        let are_doors = options.doors.iter().any(|name| singular(name) == singular(GAPS));
        Self {
            name: GAPS.into(),
            kind: PartKind::Tiles,
            meaning: if are_doors { Meaning::Door } else { Meaning::Scenery },
        }
    }

    /// Gives it `meaning` in `options`. The others of `parts` that have that meaning keep it.
    pub fn set_meaning(&self, meaning: Meaning, parts: &[Self], options: &mut RoomOptions) {
        let mut names = meaning.names(options).to_vec();
        if names.is_empty() && meaning != Meaning::Scenery {
            names.extend(parts.iter().filter(|part| part.meaning == meaning).map(|part| part.name.clone()));
        }
        names.retain(|name| singular(name) != singular(&self.name));
        names.push(self.name.clone());
        meaning.give(names, options);
    }
}

/// The kinds of [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PartKind {
    /// A layer of tiles, an IntGrid value, or the tiles of some class.
    Tiles,
    /// A layer of objects, or the objects of one class.
    Objects,
}

impl PartKind {
    /// The meanings that it can have.
    pub fn meanings(self) -> &'static [Meaning] {
        use Meaning::*;
        match self {
            Self::Tiles => &[Wall, Door, Outline, Open, Closed, Scenery],
            Self::Objects => &[Marker, Door, Wall, Outline, Scenery],
        }
    }
}

/// What is left of a name when case, punctuation and a plural do not count.
pub(crate) fn singular(name: &str) -> String {
    let key = key(name);
    match (key.strip_suffix("ies"), key.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (_, Some(stem)) if !stem.is_empty() => stem.into(),
        _ => key,
    }
}

/// The words of `door_north` or `DoorNorth2`, each in the singular and in English. Numbers do not count.
pub(crate) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for character in name.chars() {
        spaced.extend((was_lower && character.is_uppercase()).then_some(' '));
        spaced.push(if character.is_alphabetic() { character } else { ' ' });
        was_lower = character.is_lowercase();
    }
    let english = |word: String| FOREIGN.iter().find(|own| is_one_of(&word, own.1)).map_or(word, |own| own.0.into());
    spaced.split_whitespace().map(singular).map(english).collect()
}

/// What a name means beyond doubt.
fn usual(name: &str) -> Option<Meaning> {
    // A stray capital, as in `collIsion`, starts no word.
    let has_capitals = || name.chars().skip(1).any(char::is_uppercase);
    by_words(name).or_else(|| has_capitals().then(|| by_words(&name.to_lowercase()))?)
}

fn by_words(name: &str) -> Option<Meaning> {
    // `opendoor` has no sign of where its words part.
    let mut words = words(&name.replace("door", " door"));
    // Such as `collidables`, `collison` or `colisiones`.
    let is_collision = |word: &&mut String| ["colli", "colis", "kollis"].iter().any(|stem| word.starts_with(stem));
    words.iter_mut().filter(is_collision).for_each(|word| *word = "collision".into());
    // The singular of `is` is `i`.
    let is = |needed: &str, allowed: &str| {
        words.iter().any(|word| is_one_of(word, needed))
            && words.iter().all(|word| [needed, allowed, "layer tile object i"].iter().any(|it| is_one_of(word, it)))
    };
    let meanings = [
        (is("outline", ""), Meaning::Outline),
        (is(DOORS, SIDES), Meaning::Door),
        (is("open opened", DOORS), Meaning::Open),
        (is("closed sealed", DOORS), Meaning::Closed),
        (is("wall collision solid", "grid int intgrid map mask with"), Meaning::Wall),
        (is("collision solid", "wall ground terrain world level static block box shape area"), Meaning::Wall),
    ];
    meanings.into_iter().find(|(is_it, _)| *is_it).map(|(_, meaning)| meaning)
}

pub(crate) fn speaks_of_walls(name: &str) -> bool {
    let name = key(name);
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    has(&["wall", "solid", "colli"]) && !has(&["back", "bg", "nonsolid", "nocolli"])
}

fn is_called_wall(name: &str) -> bool {
    words(name).concat().contains("wall")
}

/// Such as `IceWalls`, and not `WallShadows` or `above_walls`.
fn is_kind_of_wall(name: &str) -> bool {
    const OTHER_MATTERS: &str = "top upper over above front foreground fg behind under below on deco decor shadow fake";
    let words = words(name);
    speaks_of_walls(name)
        && words.last().is_some_and(|word| word == "wall")
        && !words.iter().any(|word| is_one_of(word, OTHER_MATTERS))
}

/// Such a platform has a shape to collide with, and can be jumped through.
fn is_one_way(name: &str) -> bool {
    ["oneway", "semisolid", "jumpthr", "passthr"].iter().any(|word| key(name).contains(word))
}

fn is_walkable(value: &GridValue) -> bool {
    is_one_of(&key(&value.name), "walkable passable walk")
}

fn is_wall_value(value: &GridValue) -> bool {
    speaks_of_walls(&value.name) || speaks_of_walls(&value.group)
}

/// The names of the properties that are on. Some engines ask only whether a tile has the property.
fn flags(fields: &[Field]) -> impl Iterator<Item = &str> {
    let is_set = |value: &FieldValue| matches!(value, FieldValue::Plain(it) if matches!(&*key(&it.to_string()), "" | "true" | "1"));
    fields.iter().filter(move |field| is_set(&field.value)).map(|field| &*field.name)
}

fn solid_flag(fields: &[Field]) -> Option<&str> {
    const NAMES: &str = "solid solido solide collide collision collidable blocked wall iswall issolid";
    flags(fields).find(|name| is_one_of(&singular(name), NAMES))
}

fn has_solid_flag(fields: &[Field]) -> bool {
    // Its numbers are kinds of shape.
    let is_shape = |field: &Field| {
        key(&field.name) == "collisionshape" && matches!(field.value, FieldValue::Plain(crate::Value::Integer(1..)))
    };
    solid_flag(fields).is_some() || fields.iter().any(is_shape)
}

fn is_solid(tile: &TileDetails) -> bool {
    // Such as `collision_all` or `CollideLeft`. A tile that has some of them off can be passed from a side.
    let is_of_collision = |name: &&str| key(name).starts_with("colli");
    let on = flags(&tile.fields).filter(is_of_collision).count();
    let collides = on > 0 && on == tile.fields.iter().map(|field| &*field.name).filter(is_of_collision).count();
    let has_shape = tile.collision.iter().any(|shape| shape.shape != Shape::Point);
    let blocks = has_shape || collides || has_solid_flag(&tile.fields);
    blocks && !flags(&tile.fields).chain([&*tile.class]).any(is_one_way)
}

/// A tile's class or, if it has none, a property or an LDtk tag such as `isDoor`, `RoomExit` or `InnerWall`.
pub(crate) fn class_of(tile: &TileDetails) -> &str {
    let find = |test: &dyn Fn(&str) -> bool| flags(&tile.fields).find(|name| test(name));
    let flag = || {
        find(&|name| usual(name) == Some(Meaning::Door))
            .or_else(|| find(&|name| words(name).iter().any(|word| is_one_of(word, DOORS))))
            .or_else(|| find(&|name| is_called_wall(name) && !is_solid(tile)))
            .unwrap_or_default()
    };
    if tile.class.is_empty() { flag() } else { &tile.class }
}

/// Any tile can be called by its tileset and its id there, as in `atlas:46`.
pub(crate) fn numbered(map: &Map, tile: Tile) -> String {
    let tileset = holder(&map.tilesets, tile).map(|index| &map.tilesets[index]);
    tileset.map(|it| format!("{}:{}", it.name, tile.id() - it.first_id)).unwrap_or_default()
}

/// Tells what each thing in one map means.
pub(crate) struct Meanings<'a> {
    map: &'a Map,
    given: HashMap<String, Meaning>,
    /// By meaning: names are guessed only while the designer has given it none, or only the gaps.
    is_guessed: [bool; Meaning::ALL.len()],
    /// Whether the designer has called any tile or value by its number.
    has_numbers: bool,
    /// Whether a grid says what is solid, so that tiles which look like walls are only its picture.
    has_collision_grid: bool,
    /// The layers that hold an object of a class such as `door`.
    layers_with_doors: HashSet<&'a str>,
}

impl<'a> Meanings<'a> {
    pub fn new(map: &'a Map, options: &RoomOptions) -> Self {
        let given =
            Meaning::ALL.into_iter().flat_map(|it| it.names(options).iter().map(move |name| (singular(name), it)));
        let is_collision_grid = |layer: &Layer| match &layer.values {
            _ if layer.tiles.is_empty() || layer.is_automatic => false,
            Some(values) => values.iter().any(is_wall_value) || usual(&layer.name) == Some(Meaning::Wall),
            None => usual(&layer.name) == Some(Meaning::Wall) && !is_called_wall(&layer.name),
        };
        let classes: HashSet<_> = map.objects.iter().map(|object| (&*object.class, &*object.layer)).collect();
        let given: HashMap<_, _> = given.filter(|(name, _)| !name.is_empty()).collect();
        Self {
            map,
            is_guessed: Meaning::ALL.map(|it| it.names(options).iter().all(|name| singular(name) == singular(GAPS))),
            has_numbers: given.keys().any(|name| name.ends_with(|last: char| last.is_ascii_digit())),
            given,
            has_collision_grid: map.layers.iter().any(is_collision_grid),
            layers_with_doors: classes
                .into_iter()
                .filter(|it| usual(it.0) == Some(Meaning::Door))
                .map(|it| it.1)
                .collect(),
        }
    }

    pub fn given(&self, names: &[&str]) -> Option<Meaning> {
        let mut names = names.iter().filter(|name| !self.given.is_empty() && !name.is_empty());
        names.find_map(|name| self.given.get(&singular(name)).copied())
    }

    fn given_by_number(&self, tile: Tile) -> Option<Meaning> {
        self.has_numbers.then(|| self.given(&[&numbered(self.map, tile)]))?
    }

    fn proposed(&self, meaning: Option<Meaning>) -> Option<Meaning> {
        meaning.filter(|&meaning| self.is_guessed[meaning as usize])
    }

    /// The meaning of all the tiles of a layer.
    pub fn layer(&self, layer: &Layer) -> Option<Meaning> {
        let is_picture = |meaning: &Meaning| {
            *meaning == Meaning::Wall
                && self.has_collision_grid
                && layer.values.is_none()
                && is_called_wall(&layer.name)
        };
        // An IntGrid's tiles have its name, and only show what its values say.
        let has_values = || self.map.layers.iter().any(|other| other.values.is_some() && other.name == layer.name);
        let by_flag = || has_solid_flag(&layer.style.fields).then_some(Meaning::Wall);
        let by_kind = || is_kind_of_wall(&layer.name).then_some(Meaning::Wall);
        let by_name = usual(&layer.name).or_else(|| usual(layer.group())).or_else(by_kind).filter(|it| !is_picture(it));
        let by_name = self.proposed(by_name.or_else(by_flag));
        let meaning = self.given(&[&layer.name, layer.group()]).or(by_name);
        meaning.filter(|it| matches!(it, Meaning::Open | Meaning::Closed) || !(layer.is_automatic && has_values()))
    }

    /// Whether a grid of walls marks only where one can walk, so that its blank cells are the walls.
    pub fn marks_the_floor(&self, layer: &Layer, of_layer: Option<Meaning>) -> bool {
        let is_floor = |value: &GridValue| {
            is_walkable(value) && self.tile(layer, of_layer, Tile(value.value)) != Some(Meaning::Wall)
        };
        of_layer == Some(Meaning::Wall)
            && !layer.tiles.is_empty()
            && layer.values.as_ref().is_some_and(|values| !values.is_empty() && values.iter().all(is_floor))
    }

    /// The meaning of one kind of tile, or of one value, on a layer whose own is `of_layer`.
    pub fn tile(&self, layer: &Layer, of_layer: Option<Meaning>, tile: Tile) -> Option<Meaning> {
        const PASSABLE: &str = "water ladder floor empty air spike lava rope vine";
        if matches!(of_layer, Some(Meaning::Open | Meaning::Closed)) {
            return of_layer;
        }
        let Some(values) = &layer.values else {
            let details = self.details(tile);
            let (class, is_solid) =
                (details.map_or("", class_of), details.is_some_and(is_solid) && !is_one_way(&layer.name));
            let by_tileset = details.and_then(|_| usual(class)).or(is_solid.then_some(Meaning::Wall));
            let by_tileset =
                by_tileset.filter(|it| *it == Meaning::Door || *it == Meaning::Wall && !self.has_collision_grid);
            let given = self.given_by_number(tile).or(self.given(&[class, if is_solid { TILE_COLLISION } else { "" }]));
            let door = self.proposed(by_tileset).filter(|it| *it == Meaning::Door && of_layer == Some(Meaning::Wall));
            let by_layer = of_layer.filter(|it| *it != Meaning::Outline || given.or(by_tileset).is_none());
            return given.or(door).or(by_layer).or(self.proposed(by_tileset));
        };
        let blank = GridValue::default();
        let value = values.iter().find(|value| value.value == tile.id()).unwrap_or(&blank);
        let by_name = if is_wall_value(value) { Some(Meaning::Wall) } else { usual(&value.name) };
        let is_passable = || {
            is_walkable(value)
                || !is_wall_value(value)
                    && (values.iter().any(is_wall_value)
                        || words(&value.name).iter().any(|word| is_one_of(word, PASSABLE)))
        };
        let by_layer = of_layer.filter(|it| *it != Meaning::Wall || !is_passable());
        let given = self.given(&[&value.name, &value.group, &format!("{}:{}", layer.name, tile.id())]);
        given.or(self.proposed(by_name).filter(|_| of_layer != Some(Meaning::Scenery))).or(by_layer)
    }

    fn details(&self, tile: Tile) -> Option<&'a TileDetails> {
        let tileset = &self.map.tilesets[holder(&self.map.tilesets, tile)?];
        tileset.details_of(tile.id() - tileset.first_id)
    }

    /// An object is called by its class or, if it has none, by its name and its stated type; and also by its layer.
    pub fn object(&self, object: &MapObject) -> Meaning {
        let [own, layer, stated] = [called(object), &object.layer, stated_type(object)];
        let fits = |meaning: &Meaning| match meaning {
            Meaning::Outline => object.corners().len() > 2,
            Meaning::Wall => object.shape != Shape::Point,
            Meaning::Open | Meaning::Closed => false,
            _ => true,
        };
        let is_marked = !object.class.is_empty() || object.shape == Shape::Point || singular(&object.layer) == "marker";
        // Among doors that are called so, an enemy or a point of arrival is none for lying on their layer.
        let is_stray = !object.class.is_empty() && self.layers_with_doors.contains(&*object.layer);
        let of_layer = |meaning: Option<Meaning>| meaning.filter(|it| !(is_stray && *it == Meaning::Door));
        let given = self.given(&[own, &object.name, stated]).or_else(|| of_layer(self.given(&[layer]))).filter(fits);
        let fitting = |meaning| self.proposed(meaning).filter(fits);
        let by_name =
            || fitting(usual(own)).or_else(|| fitting(of_layer(usual(layer)))).or_else(|| fitting(usual(stated)));
        given.or_else(by_name).or(self.proposed(is_marked.then_some(Meaning::Marker))).unwrap_or(Meaning::Scenery)
    }

    /// Everything in the map that can be given a meaning, perhaps more than once.
    #[cfg(feature = "import")]
    pub fn parts(&self) -> Vec<Part> {
        let part = |name: &str, kind, meaning: Option<Meaning>| Part {
            name: name.into(),
            kind,
            meaning: meaning.unwrap_or(Meaning::Scenery),
        };
        let mut parts = Vec::new();
        for layer in self.map.layers.iter().filter(|layer| !layer.tiles.is_empty()) {
            let of_layer = self.layer(layer);
            let ids: std::collections::BTreeSet<_> = layer.tiles.iter().map(|tile| tile.tile.id()).collect();
            if layer.values.is_none() {
                let is_twin = self.map.layers.iter().any(|other| other.values.is_some() && other.name == layer.name);
                parts.extend((!is_twin).then(|| part(&layer.name, PartKind::Tiles, of_layer)));
            } else if self.marks_the_floor(layer, of_layer) {
                parts.push(part(&layer.name, PartKind::Tiles, of_layer));
            }
            for tile in ids.into_iter().map(Tile) {
                let meaning = self.tile(layer, of_layer, tile);
                if let Some(values) = &layer.values {
                    let name = values.iter().find(|it| it.value == tile.id() && !it.name.is_empty());
                    let name = name.map_or_else(|| format!("{}:{}", layer.name, tile.id()), |it| it.name.clone());
                    parts.push(part(&name, PartKind::Tiles, meaning));
                } else if let Some(given) = self.given_by_number(tile) {
                    parts.push(part(&numbered(self.map, tile), PartKind::Tiles, Some(given)));
                } else if let Some(details) = self.details(tile) {
                    let names = [class_of(details), if is_solid(details) { TILE_COLLISION } else { "" }];
                    parts.extend(names.map(|name| part(name, PartKind::Tiles, self.tile(layer, None, tile))));
                }
            }
        }
        for object in &self.map.objects {
            // A name that only one object has would crowd the list, unless it is what gives the meaning.
            let has_meaning = |name: &&str| self.given(&[name]).or(usual(name)).is_some();
            let own = || [&object.name, stated_type(object)].into_iter().find(has_meaning);
            let name = if object.class.is_empty() { own().unwrap_or(&object.layer) } else { &object.class };
            parts.push(part(name, PartKind::Objects, Some(self.object(object))));
        }
        parts.retain(|part| !part.name.is_empty());
        parts
    }
}

pub(crate) fn called(object: &MapObject) -> &str {
    if object.class.is_empty() { &object.name } else { &object.class }
}

/// Many games give an object no class, and a property `type` or a flag such as `solid` in its place. Empty
/// if it has a class, or neither.
pub(crate) fn stated_type(object: &MapObject) -> &str {
    const NAMES: [&str; 7] = ["type", "kind", "tipo", "objectType", "entityType", "eventType", "triggerType"];
    let is_type = |field: &&Field| NAMES.iter().any(|name| field.name.eq_ignore_ascii_case(name));
    let mut fields = object.fields.iter().filter(|_| object.class.is_empty()).filter(is_type);
    match fields.next().map(|field| &field.value) {
        Some(FieldValue::Plain(crate::Value::String(name))) => name,
        _ => solid_flag(&object.fields).filter(|_| object.class.is_empty()).unwrap_or_default(),
    }
}
