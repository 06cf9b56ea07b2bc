//! How a table of waves was imported.

use serde::{Deserialize, Serialize};

use crate::Named;
use crate::defaults::is_default;

/// The choices that were made in importing a table of waves, which its next import makes again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WaveImport {
    /// The table's path, relative to the project file.
    pub file: String,
    /// The mission or encounter that it was imported into.
    pub into: String,
    /// The sheet of a workbook, or the list of a JSON object.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheet: Option<String>,
    /// Of a table with several levels, the one that is read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<String>,
    /// Whether each of its levels becomes a mission.
    #[serde(default, skip_serializing_if = "is_default")]
    pub all_levels: bool,
    /// What columns mean, by their headings, such as `"spacing"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub columns: Named<String>,
    /// What the times of columns are in: `"ms"`, `"s"`, `"min"`, `"h"`, or frames such as `"60fps"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub units: Named<String>,
    /// The value that every row has for a meaning that the table lacks, such as `"spacing": "0.5"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Named<String>,
    /// What its times count from: `"start"`, or `"wave"` for the moment when the wave before is cleared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: Option<String>,
    /// Whether the groups of a wave come `"together"` or `"in-turn"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub groups: Option<String>,
    /// Whether columns that have no meaning become properties.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: bool,
    /// The project's name for each enemy that the table calls otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemies: Named<String>,
}
