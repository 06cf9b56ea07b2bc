//! Changes to a project that hold only what they change, and are their own inverse.

use std::any::TypeId;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::mem;
use std::sync::Arc;

use locolib::{Named, Project};

/// What can be put into a project on any thread.
pub trait Data: Clone + PartialEq + Send + Sync + 'static {}

impl<T: Clone + PartialEq + Send + Sync + 'static> Data for T {}

/// Finds a `T` in an `R`.
pub type Lens<R, T> = Arc<dyn Fn(&mut R) -> Option<&mut T> + Send + Sync>;

pub fn lens<R, T: ?Sized>(find: impl Fn(&mut R) -> Option<&mut T> + Send + Sync + 'static) -> Lens<R, T> {
    Arc::new(find)
}

/// Holds some part of a project as it is on the other side of a change.
pub trait Patch: Send {
    /// Exchanges what it holds with what the project has, so that a second call takes the first back.
    fn swap(&mut self, project: &mut Project);
    /// Whether a swap would change nothing.
    fn is_idle(&self, project: &mut Project) -> bool;
    fn copy(&self) -> Box<dyn Patch>;
    /// Equal for two patches that overwrite the same part. One that adds or removes entries has none.
    fn target(&self) -> Option<u64> {
        None
    }
}

pub(super) fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Puts a value where `find` leads. `key` tells apart the places that one such closure can lead to.
pub fn value<T: Data, F>(key: impl Hash, find: F, value: T) -> Box<dyn Patch>
where
    F: Fn(&mut Project) -> Option<&mut T> + Send + Sync + 'static,
{
    Box::new(Value { target: digest((key, TypeId::of::<F>())), find: lens(find), value })
}

#[derive(Clone)]
struct Value<T> {
    find: Lens<Project, T>,
    value: T,
    target: u64,
}

impl<T: Data> Patch for Value<T> {
    fn swap(&mut self, project: &mut Project) {
        if let Some(own) = (self.find)(project) {
            mem::swap(own, &mut self.value);
        }
    }

    fn is_idle(&self, project: &mut Project) -> bool {
        (self.find)(project).is_none_or(|own| *own == self.value)
    }

    fn copy(&self) -> Box<dyn Patch> {
        Box::new(self.clone())
    }

    fn target(&self) -> Option<u64> {
        Some(self.target)
    }
}

/// Another project altogether. It counts even if it differs only in the order of names, which `==` overlooks.
#[derive(Clone)]
pub(super) struct Whole(pub Project);

impl Patch for Whole {
    fn swap(&mut self, project: &mut Project) {
        mem::swap(project, &mut self.0);
    }

    fn is_idle(&self, _: &mut Project) -> bool {
        false
    }

    fn copy(&self) -> Box<dyn Patch> {
        Box::new(self.clone())
    }
}

/// A section of named things.
pub type Map<T> = fn(&mut Project) -> &mut Named<T>;

/// Replaces an item, or adds it at the end.
pub fn item<T: Data>(map: Map<T>, name: &str, item: T) -> Box<dyn Patch> {
    Box::new(Item { map, name: name.to_owned(), item: Some(item) })
}

#[derive(Clone)]
struct Item<T> {
    map: Map<T>,
    name: String,
    item: Option<T>,
}

impl<T: Data> Patch for Item<T> {
    fn swap(&mut self, project: &mut Project) {
        self.item = match self.item.take() {
            Some(item) => (self.map)(project).insert(self.name.clone(), item),
            None => (self.map)(project).shift_remove(&self.name),
        };
    }

    fn is_idle(&self, project: &mut Project) -> bool {
        (self.map)(project).get(&self.name) == self.item.as_ref()
    }

    fn copy(&self) -> Box<dyn Patch> {
        Box::new(self.clone())
    }

    fn target(&self) -> Option<u64> {
        Some(digest((TypeId::of::<T>(), &self.name)))
    }
}

/// Puts other items in place of a stretch of a map.
#[derive(Clone)]
pub(super) struct Splice<T> {
    pub map: Map<T>,
    pub range: std::ops::Range<usize>,
    pub items: Vec<(String, T)>,
}

impl<T: Data> Patch for Splice<T> {
    fn swap(&mut self, project: &mut Project) {
        let range = self.range.start..self.range.start + self.items.len();
        let replaced = (self.map)(project).splice(mem::replace(&mut self.range, range), mem::take(&mut self.items));
        self.items = replaced.collect();
    }

    fn is_idle(&self, _: &mut Project) -> bool {
        false
    }

    fn copy(&self) -> Box<dyn Patch> {
        Box::new(self.clone())
    }
}

/// Entries by their index.
pub trait List<R> {
    fn entry_at(&mut self, index: usize) -> Option<&mut R>;
}

impl<R> List<R> for Vec<R> {
    fn entry_at(&mut self, index: usize) -> Option<&mut R> {
        self.get_mut(index)
    }
}

impl<R> List<R> for Named<R> {
    fn entry_at(&mut self, index: usize) -> Option<&mut R> {
        self.get_index_mut(index).map(|(_, entry)| entry)
    }
}

/// Some entries of a list or a map of the project.
pub struct Entries<R> {
    list: Lens<Project, dyn List<R>>,
    rows: Arc<[usize]>,
    target: u64,
}

impl<R> Clone for Entries<R> {
    fn clone(&self) -> Self {
        Self { list: Arc::clone(&self.list), rows: Arc::clone(&self.rows), target: self.target }
    }
}

impl<R: 'static> Entries<R> {
    /// `key` tells the list from others of its type.
    pub(super) fn new(key: impl Hash, list: Lens<Project, dyn List<R>>, rows: Arc<[usize]>) -> Self {
        Self { target: digest((key, TypeId::of::<R>(), &rows)), list, rows }
    }

    /// Items of a section, by their indices.
    pub fn of_map(map: Map<R>, indices: impl IntoIterator<Item = usize>) -> Self {
        Self::new((), lens(move |project| Some(map(project) as &mut dyn List<R>)), indices.into_iter().collect())
    }

    /// Gives one field of each entry its own value.
    pub fn set<T: Data, F>(&self, field: F, values: Vec<T>) -> Box<dyn Patch>
    where
        F: Fn(&mut R) -> &mut T + Send + Sync + 'static,
    {
        self.column(TypeId::of::<F>(), lens(move |entry| Some(field(entry))), Values::Each(values))
    }

    /// Gives one field of each entry the same value.
    pub fn fill<T: Data, F>(&self, field: F, value: T) -> Box<dyn Patch>
    where
        F: Fn(&mut R) -> &mut T + Send + Sync + 'static,
    {
        self.derive(field, move |_| value.clone())
    }

    /// Gives one field of each entry a value that follows from the one that it has.
    pub fn derive<T: Data, F>(&self, field: F, derive: impl Fn(&T) -> T + Send + Sync + 'static) -> Box<dyn Patch>
    where
        F: Fn(&mut R) -> &mut T + Send + Sync + 'static,
    {
        self.column(TypeId::of::<F>(), lens(move |entry| Some(field(entry))), Values::Derived(Arc::new(derive)))
    }

    pub(super) fn column<T: Data>(&self, key: impl Hash, field: Lens<R, T>, values: Values<T>) -> Box<dyn Patch> {
        Box::new(Column { entries: Self { target: digest((self.target, key)), ..self.clone() }, field, values })
    }
}

#[derive(Clone)]
pub(super) enum Values<T> {
    /// One for each entry that has the field.
    Each(Vec<T>),
    /// Each from the one that it replaces.
    Derived(Arc<dyn Fn(&T) -> T + Send + Sync>),
}

/// One field of many entries.
struct Column<R, T> {
    entries: Entries<R>,
    field: Lens<R, T>,
    values: Values<T>,
}

impl<R, T> Column<R, T> {
    /// Visits each field with its number, for as long as `visit` says so. Returns whether it always did.
    fn all(
        entries: &Entries<R>,
        field: &Lens<R, T>,
        project: &mut Project,
        mut visit: impl FnMut(usize, &mut T) -> bool,
    ) -> bool {
        let (Some(list), mut numbers) = ((entries.list)(project), 0..) else { return true };
        entries.rows.iter().all(|&row| {
            let own = list.entry_at(row).and_then(|entry| field(entry));
            own.is_none_or(|own| visit(numbers.next().unwrap_or_default(), own))
        })
    }
}

impl<R: 'static, T: Data> Patch for Column<R, T> {
    fn swap(&mut self, project: &mut Project) {
        let Self { entries, field, values } = self;
        match values {
            Values::Each(values) => {
                Self::all(entries, field, project, |at, own| values.get_mut(at).map(|it| mem::swap(own, it)).is_some());
            }
            Values::Derived(derive) => {
                let mut replaced = Vec::with_capacity(entries.rows.len());
                Self::all(entries, field, project, |_, own| {
                    let new = derive(own);
                    replaced.push(mem::replace(own, new));
                    true
                });
                *values = Values::Each(replaced);
            }
        }
    }

    fn is_idle(&self, project: &mut Project) -> bool {
        Self::all(&self.entries, &self.field, project, |at, own| match &self.values {
            Values::Each(values) => values.get(at).is_none_or(|value| value == own),
            Values::Derived(derive) => derive(own) == *own,
        })
    }

    fn copy(&self) -> Box<dyn Patch> {
        Box::new(Self { entries: self.entries.clone(), field: Arc::clone(&self.field), values: self.values.clone() })
    }

    fn target(&self) -> Option<u64> {
        Some(self.entries.target)
    }
}
