//! Where a few rooms with fixed doors can lead. It is worked out once for a kit, as loops come to need it.

mod guide;
mod pool;
mod table;

pub(crate) use pool::{Class, Doorway, Fan, Passage, Pool, Stride};
pub(crate) use table::{PoolId, Reach, Table};
