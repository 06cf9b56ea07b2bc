//! What validation finds: where, what, and how to fix it.

mod names;
mod path;

use std::fmt;
use std::ops::{Bound, Deref, RangeBounds};

#[doc(hidden)]
pub use names::{nearest, suggest};
pub use path::{Path, Segment};

use crate::Named;

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// What it concerns cannot be used until it is fixed.
    Error,
    /// It works, but probably not as its author meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// Something wrong in a project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// Where it is.
    pub path: Path,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}; {}", self.path, self.message, self.remedy)
    }
}

/// Every problem that a check found. It derefs to a slice.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// The problems that stop something from being used.
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter().filter(|problem| problem.severity == Severity::Error)
    }

    /// Whether any problem is an error.
    pub fn has_errors(&self) -> bool {
        self.has_errors_since(0)
    }

    /// Whether there is an error among the problems found since there were `count`.
    pub(crate) fn has_errors_since(&self, count: usize) -> bool {
        self.0[count..].iter().any(|problem| problem.severity == Severity::Error)
    }

    /// The errors alone, as an `Err`, if there are any.
    pub(crate) fn into_result(mut self) -> Result<(), Self> {
        self.0.retain(|problem| problem.severity == Severity::Error);
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }

    pub(crate) fn error(&mut self, path: Path, message: impl Into<String>, remedy: impl Into<String>) {
        self.add(Severity::Error, path, message.into(), remedy.into());
    }

    pub(crate) fn warning(&mut self, path: Path, message: impl Into<String>, remedy: impl Into<String>) {
        self.add(Severity::Warning, path, message.into(), remedy.into());
    }

    fn add(&mut self, severity: Severity, path: Path, message: String, remedy: String) {
        self.0.push(Problem { severity, path, message, remedy });
    }

    /// Whether `value` is finite and within `range`. Reports it if not.
    pub(crate) fn check_number(&mut self, path: Path, value: f64, range: impl RangeBounds<f64>) -> bool {
        let valid = value.is_finite() && range.contains(&value);
        if !valid {
            let low = match range.start_bound() {
                Bound::Included(low) => format!(" from {low}"),
                Bound::Excluded(low) => format!(" above {low}"),
                Bound::Unbounded => String::new(),
            };
            let high = match range.end_bound() {
                Bound::Included(high) => format!(" up to {high}"),
                Bound::Excluded(high) => format!(" below {high}"),
                Bound::Unbounded => String::new(),
            };
            let shown = if value.abs() < 1e16 { format!("{value}") } else { format!("{value:e}") };
            self.error(path, format!("{shown} is not allowed here"), format!("use a finite number{low}{high}"));
        }
        valid
    }

    /// The entry of `known` called `name`. Reports it if there is none; `kind` is what they are, such as "room type".
    pub(crate) fn check_name<'a, T>(
        &mut self,
        path: Path,
        kind: &str,
        name: &str,
        known: &'a Named<T>,
    ) -> Option<&'a T> {
        let found = known.get(name);
        if found.is_none() {
            // Each suggestion reads every name, so a file with very many mistakes gets only the first few.
            let remedy = if self.0.len() < 100 { suggest(name, known.names()) } else { None };
            self.error(
                path,
                format!("there is no {kind} `{name}`"),
                remedy.unwrap_or_else(|| format!("add that {kind}")),
            );
        }
        found
    }
}

impl Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// Makes a type an error whose `Debug` is its message, because that is what `?` in `main` and `unwrap` print.
macro_rules! readable_error {
    ($error:ty) => {
        impl std::fmt::Debug for $error {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl std::error::Error for $error {}
    };
}

pub(crate) use readable_error;

readable_error!(Problems);
