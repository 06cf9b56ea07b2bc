//! `locogen refresh`.

use anyhow::Context;
use locolib::level::Change;

use crate::console::note;
use crate::project::ProjectPath;

/// Bring frozen levels up to date with their templates. If one cannot be, the project stays as it is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  locogen refresh game.ron --frozen intro")]
pub struct Refresh {
    #[command(flatten)]
    project: ProjectPath,
    /// A level that is frozen in the project [default: each whose templates have changed]
    #[arg(long, value_name = "NAME")]
    frozen: Option<String>,
}

impl Refresh {
    pub fn run(self) -> anyhow::Result<()> {
        let (file, mut lines) = (self.project.open()?, Vec::new());
        self.frozen.iter().try_for_each(|name| file.frozen(name).map(drop))?;
        file.edit(|project| {
            let due = project.frozen.iter().filter(|(name, frozen)| match &self.frozen {
                Some(asked) => asked == *name,
                None => !frozen.outdated(project.kit()).is_empty(),
            });
            lines.clear();
            for (name, level) in Vec::from_iter(due.map(|(name, frozen)| (name.clone(), frozen.layout.clone()))) {
                let refreshed = project.rework(&level, &Change::Refresh, level.seed);
                let refreshed =
                    refreshed.with_context(|| format!("`{name}` cannot be refreshed, and nothing was written"))?;
                lines.push(format!("{}.", [vec![format!("Refreshed `{name}`")], refreshed.notes].concat().join("; ")));
                project.freeze(name, refreshed.level);
            }
            Ok(())
        })?;
        note(format_args!(
            "{}",
            if lines.is_empty() { "Every frozen level is up to date.".into() } else { lines.join("\n") }
        ));
        Ok(())
    }
}
