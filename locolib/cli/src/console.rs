//! Standard output, standard error, the progress bar and the exit status.
//!
//! Nothing here uses `println!`, which panics on a closed pipe or a full disk.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use locolib::analysis::{Cancelled, Progress};
use locolib::export::ExportError;
pub use locolib::wording::counted;

const INTERRUPTED: u8 = 130;

/// Buffered standard output. Flush it at the end, so that a failure is seen.
pub fn stdout() -> impl Write + Send {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// Writes a whole result to standard output.
pub fn print(result: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout();
    out.write_all(result.as_ref()).and_then(|()| out.flush())
}

/// Writes `value` as one line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// An error whose lines each name their own place and severity.
#[derive(Debug)]
pub struct Listed(pub String);

impl Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Listed {}

/// Reports how a command ended. A bare `io::Error` comes from standard output: those of files name their file.
pub fn conclude(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    match error.chain().next().and_then(|outermost| outermost.downcast_ref::<io::Error>()) {
        // The reader, such as `head`, has all that it wants.
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Some(error) => note(format_args!("error: cannot write the output: {error}")),
        None if error.chain().any(|cause| cause.is::<Cancelled>()) => {
            note("Interrupted.");
            return ExitCode::from(INTERRUPTED);
        }
        None if matches!(error.downcast_ref(), Some(ExportError::Foreign { .. })) => {
            note(format_args!("error: {error}; write to another place, or replace it with --force"));
        }
        None if error.is::<Listed>() => note(error),
        None => note(format_args!("error: {error:#}")),
    }
    ExitCode::FAILURE
}

/// Runs `work`, once in a process. Ctrl+C cancels it, and a second Ctrl+C ends the process.
/// On a terminal, a bar appears if the work takes a while.
pub fn with_progress<T>(unit: &str, work: impl FnOnce(&Progress) -> T) -> anyhow::Result<T> {
    let progress = Progress::new();
    let interrupted = progress.clone();
    ctrlc::set_handler(move || {
        if interrupted.is_cancelled() {
            std::process::exit(INTERRUPTED.into());
        }
        interrupted.cancel();
    })?;
    if !io::stderr().is_terminal() {
        return Ok(work(&progress));
    }
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"))?;
    Ok(std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let progress = &progress;
        scope.spawn(move || {
            let mut bar = None;
            while finished.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                if progress.total() > 0 {
                    let new_bar = || ProgressBar::new(progress.total()).with_style(style.clone());
                    bar.get_or_insert_with(new_bar).set_position(progress.done());
                }
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        work(progress)
    }))
}
