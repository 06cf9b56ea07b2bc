//! Recordings, against playing the events from the start.

use std::collections::BTreeMap;

use locolib::Project;
use locolib::analysis::{Cancelled, Moment, Progress, Recording};
use locolib::level::{Event, Generator, Piece, Try};

use crate::cramped;

fn record(generator: &Generator, seed: u64) -> Recording {
    Recording::new(generator, seed, &Progress::new()).unwrap()
}

#[test]
fn the_end_is_the_level() {
    let project = Project::sample();
    for name in project.levels.names() {
        let generator = project.generator(name).unwrap();
        for seed in 0..10 {
            let (recording, level) = (record(&generator, seed), generator.generate(seed).unwrap());
            let standing =
                recording.at(usize::MAX).standing.into_iter().map(|piece| (piece.id, &piece.room, piece.pose));
            assert!(standing.eq(level.rooms.iter().map(|room| (room.id, &room.room, room.pose()))), "{name} {seed}");
            assert_eq!((recording.outcome, recording.cut), (Ok(level), None));
        }
    }
}

#[test]
fn every_position_is_what_playing_from_the_start_gives() {
    let recording = record(&cramped().generator("sector").unwrap().with_patience(0.01), 3);
    assert!(recording.end() > 2000 && recording.effort.dead_ends > 0, "the search is too easy to test seeking");
    assert_eq!(recording.at(0), Moment::default());
    let (mut standing, mut row) = (BTreeMap::<usize, Piece>::new(), Vec::<&Try>::new());
    for (index, (event, rooms)) in recording.events().enumerate() {
        let mut row_goes_on = false;
        match event {
            Event::Tried(Try { piece, rejection: None }) => drop(standing.insert(piece.id, piece.clone())),
            Event::Tried(tried) => (row_goes_on, ()) = (true, row.push(tried)),
            Event::Undone(id) => (_, ()) = (standing.remove(id), row.clear()),
            Event::Restarted => (standing, row) = Default::default(),
            Event::Renumbered => {
                standing = (0..).zip(standing.into_values()).map(|(id, piece)| (id, Piece { id, ..piece })).collect();
            }
            Event::Redrawn(_) => row.clear(),
            Event::DeadEnd { .. } | Event::Blocked(_) => {}
        }
        let moment = recording.at(index + 1);
        let expected = Moment { event: Some(event), standing: standing.values().collect(), rejected: row.clone() };
        assert_eq!((&moment, rooms), (&expected, standing.len()), "position {}", index + 1);
        if !row_goes_on {
            row.clear();
        } else if let Some(hit) = row.last().and_then(|tried| tried.rejection.as_ref()?.other_room()) {
            assert_eq!(moment.room(hit).map(|piece| piece.id), Some(hit), "what a piece hit stands");
        }
    }
}

#[test]
fn a_long_failure_keeps_both_ends_and_ends_where_it_stuck() {
    let generator = cramped().generator("sector").unwrap().with_patience(0.2);
    let (mut events, recording) = (0, record(&generator, 1));
    let outcome = generator.start(1).step_traced(u64::MAX, &mut |_| events += 1);
    assert_eq!(outcome.as_ref(), Some(&recording.outcome));

    let cut = recording.cut.expect("the search is long enough to be cut");
    assert_eq!(recording.end() + cut.events, events);
    assert!(cut.after >= Recording::KEPT && recording.end() < 2 * Recording::KEPT + 10_000);
    let (end, stuck) = (recording.at(recording.end()), Moment::from(&**recording.outcome.as_ref().unwrap_err()));
    assert_eq!((end.standing, end.rejected), (stuck.standing, stuck.rejected));
}

#[test]
fn it_can_be_cancelled() {
    let progress = Progress::new();
    progress.cancel();
    assert_eq!(Recording::new(&cramped().generator("sector").unwrap(), 1, &progress).err(), Some(Cancelled));
}
