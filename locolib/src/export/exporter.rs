//! The one interface that the writers of missions share.

use super::options::Options;
use crate::project::Scenario;

/// Writes a mission or an encounter in one format. What it is given has been checked.
pub(super) trait Exporter {
    fn write(&self, scenario: &Scenario, options: &Options) -> String;
}
