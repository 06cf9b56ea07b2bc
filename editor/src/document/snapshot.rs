//! The project as it was at one moment, for other threads.
//!
//! The document changes its project in place, so jobs cannot share that one. They share a second, which whichever job
//! first needs it brings up to date with the same patches. It is copied only if an older job still reads it.

use std::ops::Deref;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use locolib::Project;

use super::patch::Patch;

/// The second project's copy of a patch. It is swapped in, and back, in the same order as the document's own.
pub(super) type Twin = Arc<Mutex<Box<dyn Patch>>>;

/// A patch for each of the two projects, so that undo and redo copy nothing.
pub struct Twins {
    pub(super) own: Box<dyn Patch>,
    pub(super) twin: Twin,
}

impl Twins {
    pub fn of(own: Box<dyn Patch>) -> Self {
        Self { twin: Arc::new(own.copy().into()), own }
    }
}

/// It derefs to the project. The first deref may copy that, so it is for jobs.
pub struct Snapshot {
    version: Arc<Version>,
    project: OnceLock<Arc<Project>>,
}

struct Version(Mutex<State>);

enum State {
    Whole(Arc<Project>),
    After(Arc<Version>, Vec<Twin>),
}

impl Snapshot {
    pub(super) fn new(project: Project) -> Self {
        Self::of(State::Whole(project.into()))
    }

    /// That of the project once these patches are swapped in.
    pub(super) fn after(&self, patches: Vec<Twin>) -> Self {
        Self::of(State::After(Arc::clone(&self.version), patches))
    }

    fn of(state: State) -> Self {
        Self { version: Arc::new(Version(Mutex::new(state))), project: OnceLock::new() }
    }
}

impl Version {
    fn project(&self) -> Arc<Project> {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let project = match std::mem::replace(&mut *state, State::Whole(Arc::default())) {
            State::Whole(project) => project,
            State::After(earlier, patches) => {
                let mut project = earlier.project();
                drop(earlier);
                for patch in patches {
                    patch.lock().unwrap_or_else(PoisonError::into_inner).swap(Arc::make_mut(&mut project));
                }
                project
            }
        };
        *state = State::Whole(Arc::clone(&project));
        project
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        Self { version: Arc::clone(&self.version), project: OnceLock::new() }
    }
}

impl Deref for Snapshot {
    type Target = Project;

    fn deref(&self) -> &Project {
        self.project.get_or_init(|| self.version.project())
    }
}
