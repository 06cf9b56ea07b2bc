//! Locks on links and branches.

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;

/// A lock on a link or a branch. Keys are not used up, so several locks may share one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lock {
    /// The name of the key that opens it.
    pub key: String,
    /// The node that holds the key. Without it, each seed picks a room from which the level can always be finished.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key_in: Option<String>,
}
