//! The one interface that the writers of text formats share.

use super::options::Options;

/// Writes one kind of thing in one format. What it is given has been checked.
pub(super) trait Exporter<T> {
    fn write(&self, subject: &T, options: &Options) -> String;
}
