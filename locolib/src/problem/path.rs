//! Places in a project.

use std::fmt;

use crate::Name;

/// One step of a [`Path`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    /// A field, or a name in a map.
    Key(Name),
    /// A position in a list, from 0.
    Index(usize),
}

/// A place in a project, such as `rooms.hall.doors[2].width`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub Vec<Segment>);

impl Path {
    /// A section of the project, such as `rooms`.
    pub fn section(name: &str) -> Self {
        Self::default().field(name)
    }

    /// The field `name` of what is here.
    pub fn field(&self, name: &str) -> Self {
        self.key(name)
    }

    /// The entry `name` of the map that is here.
    pub fn key(&self, name: &str) -> Self {
        self.then(Segment::Key(name.into()))
    }

    /// An item of the list that is here.
    pub fn index(&self, index: usize) -> Self {
        self.then(Segment::Index(index))
    }

    /// Whether this place is `other` or lies inside it.
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }

    fn then(&self, segment: Segment) -> Self {
        Self(self.0.iter().cloned().chain([segment]).collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Key(key) if position == 0 => write!(f, "{key}")?,
                Segment::Key(key) => write!(f, ".{key}")?,
                Segment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
}
