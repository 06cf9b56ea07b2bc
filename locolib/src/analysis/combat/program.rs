//! A combat in another process, which answers trials as lines of JSON.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Combat, Trial, Verdict};
use crate::analysis::{LabError, ProgramError, ProgramFault, Progress};
use crate::file::Syntax;
use crate::rounding::rounded;
use crate::waves::Rehearsal;
use crate::{Name, Project};

/// The longest answer, in bytes.
const LONGEST_LINE: u64 = 16 << 20;

/// The most enemies that one trial lists.
const MOST_SPAWNS: usize = 1_000_000;

/// How often a wait looks for a reason to stop.
const POLL: Duration = Duration::from_millis(10);

/// How long a program has to end by itself, once its input or its output is closed.
const GRACE: Duration = Duration::from_secs(1);

/// A program that is started once. For each line on its standard input it prints one line: a [`Verdict`] as JSON.
///
/// It is asked one trial at a time. When this is dropped its input ends, and if it does not then stop, it is killed.
#[derive(Debug)]
pub struct Program {
    name: String,
    timeout: Duration,
    process: Mutex<Process>,
}

#[derive(Debug)]
struct Process {
    child: Child,
    /// A thread writes and reads, so that a program which does neither cannot hold the lab up.
    questions: Option<Sender<String>>,
    answers: Receiver<io::Result<Vec<u8>>>,
    /// Once one answer is missing, a later one could be taken for another trial's.
    failure: Option<LabError>,
}

#[derive(Serialize)]
struct Question<'a> {
    seed: String,
    players: u32,
    mission: &'a str,
    lanes: Vec<&'a str>,
    /// 0 for none.
    time_limit: f64,
    survival: bool,
    spawns: Vec<Listed>,
    project: Project,
}

#[derive(Serialize)]
struct Listed {
    t: f64,
    delay: f64,
    wave: usize,
    enemy: Name,
    lane: Name,
    health: f64,
    shield: f64,
    speed: f64,
    strength: f64,
    boss: bool,
}

impl Program {
    /// Starts `command`. It has `timeout` for each answer, and its standard error is left as `command` has it.
    pub fn start(mut command: Command, timeout: Duration) -> Result<Self, LabError> {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let name = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let failed =
            |error: io::Error| ProgramError { program: name.clone(), fault: ProgramFault::Start(error.to_string()) };
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(failed)?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let ((questions, asked), (answered, answers)) = (mpsc::channel::<String>(), mpsc::channel());
        std::thread::spawn(move || {
            let mut output = BufReader::new(output);
            for question in asked {
                let mut line = Vec::new();
                let written = input.write_all(question.as_bytes());
                let read = written.and_then(|()| (&mut output).take(LONGEST_LINE).read_until(b'\n', &mut line));
                if answered.send(read.map(|_| line)).is_err() {
                    break;
                }
            }
        });
        Ok(Self {
            name,
            timeout,
            process: Process { child, questions: Some(questions), answers, failure: None }.into(),
        })
    }

    fn ask(&self, process: &mut Process, question: String, trial: &Trial<'_>) -> Result<Verdict, LabError> {
        let failed = |fault| LabError::from(ProgramError { program: self.name.clone(), fault });
        let line = match process.exchange(question, self.timeout, trial.progress)? {
            Some(Ok(line)) if !line.is_empty() => line,
            Some(_) => {
                let status = process.end().map_or("it closed its input or output".into(), |status| status.to_string());
                return Err(failed(ProgramFault::Ended { seed: trial.seed, status }));
            }
            None => return Err(failed(ProgramFault::Silent { seed: trial.seed, seconds: self.timeout.as_secs_f64() })),
        };
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_start_matches('\u{feff}').trim();
        serde_json::from_str(text).map_err(|error| {
            failed(ProgramFault::Answer { line: text.chars().take(80).collect(), reason: error.to_string() })
        })
    }
}

impl Combat for Program {
    fn play(&self, trial: Trial<'_>) -> Result<Verdict, LabError> {
        let question = question(&trial)?;
        let mut process = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(failure) = &process.failure {
            return Err(failure.clone());
        }
        self.ask(&mut process, question, &trial).inspect_err(|failure| process.failure = Some(failure.clone()))
    }
}

impl Process {
    /// The answer, or `None` if it did not come in time.
    fn exchange(
        &mut self,
        question: String,
        timeout: Duration,
        progress: &Progress,
    ) -> Result<Option<io::Result<Vec<u8>>>, LabError> {
        // If the thread is gone, so is the other end of `answers`.
        let _ = self.questions.as_ref().map(|questions| questions.send(question));
        let asked = Instant::now();
        loop {
            let answer = self.answers.recv_timeout(POLL);
            // Ctrl+C reaches the program too, and that it ends is then no fault of its own.
            progress.check()?;
            match answer {
                Ok(answer) => return Ok(Some(answer)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Some(Ok(Vec::new()))),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() >= timeout => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Closes its input, and gives its status if it then ends by itself.
    fn end(&mut self) -> Option<ExitStatus> {
        self.questions = None;
        let closed = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if closed.elapsed() < GRACE => std::thread::sleep(POLL),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.end().is_none() && self.child.kill().is_ok() {
            // This only frees its entry in the table of processes.
            let _ = self.child.wait();
        }
    }
}

/// The line that asks for a trial.
fn question(&Trial { scenario, ref spawner, seed, players, .. }: &Trial<'_>) -> Result<String, LabError> {
    let mut spawner = spawner.clone();
    spawner.report_all();
    let mut rehearsal = Rehearsal::new(spawner, 0.0).until(scenario.ends_at().unwrap_or(f64::INFINITY));
    let mut spawns = Vec::new();
    while let Some((time, spawned)) = rehearsal.next() {
        if spawns.len() == MOST_SPAWNS {
            return Err(LabError::TooManyEnemies(MOST_SPAWNS));
        }
        let (kind, wave, strength) = (&scenario.enemies[spawned.kind], spawned.wave, spawned.strength);
        let since = rehearsal.spawner().start_of(wave).map_or(0.0, |start| start - scenario.table.waves[wave].at);
        spawns.push(Listed {
            t: rounded(time),
            delay: rounded(time - since),
            wave,
            enemy: spawned.enemy,
            lane: spawned.point,
            health: rounded(kind.durability.health * strength),
            shield: rounded(kind.durability.shield * strength),
            speed: kind.movement.speed,
            strength: rounded(strength),
            boss: spawned.boss,
        });
    }
    let question = Question {
        seed: seed.to_string(),
        players,
        mission: &scenario.name,
        lanes: scenario.table.all_lanes(),
        time_limit: scenario.ends_at().unwrap_or(0.0),
        survival: scenario.is_survival(),
        spawns,
        project: scenario.to_project(),
    };
    Ok(Syntax::Json.compact(&question) + "\n")
}
