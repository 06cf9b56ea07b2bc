//! `locogen check`.

use std::io::Write;

use crate::console::{counted, stdout};
use crate::project::ProjectPath;

/// List every problem in a project, each with its place in the file and what to do about it
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    project: ProjectPath,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub fn run(self) -> anyhow::Result<()> {
        let file = self.project.open()?;
        let problems = file.project().validate();
        let errors = problems.errors().count();
        let summary = format!("{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning"));
        let mut out = stdout();
        let listed = file.describe(&problems).iter().try_for_each(|line| writeln!(out, "{line}"));
        let listed = listed.and_then(|()| out.flush());
        // The verdict stands even if nobody read the list to its end.
        anyhow::ensure!(errors == 0 && (!self.strict || problems.is_empty()), "{} has {summary}", self.project);
        listed?;
        writeln!(out, "{}: {}", self.project, if problems.is_empty() { "no problems" } else { &summary })?;
        Ok(out.flush()?)
    }
}
