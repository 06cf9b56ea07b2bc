//! Finding seeds by what their levels hold.
#![cfg(feature = "analysis")]

use locolib::analysis::{Progress, SeedFilter};
use locolib::level::Level;

use crate::support::*;

fn of_type(level: &Level, name: &str) -> usize {
    level.rooms.iter().filter(|room| room.room_type == name).count()
}

#[test]
fn words_mean_what_they_say() {
    let (generator, levels) = (facility().generator("heist").unwrap(), many(&facility(), "heist", 60));
    let key = levels[0].keys[0].name.clone();
    let depths = |level: &Level| Vec::from_iter(level.keys.iter().map(|key| level.rooms[key.room].depth));
    type Test<'a> = &'a dyn Fn(&Level) -> bool;
    let cases: [(&str, Test); 9] = [
        ("has a shop, and the key at depth 5 or more", &|it| {
            of_type(it, "shop") > 0 && depths(it).iter().all(|&it| it >= 5)
        }),
        ("No Shop.", &|it| of_type(it, "shop") == 0),
        ("a forge or a shop, and a key at depth 2 to 4", &|it| {
            of_type(it, "forge") + of_type(it, "shop") > 0 && depths(it).iter().any(|it| (2..=4).contains(it))
        }),
        ("4+ halls and at most 45 rooms", &|it| of_type(it, "hall") >= 4 && it.rooms.len() <= 45),
        ("exactly one template 'atrium'", &|it| uses(it, "atrium") == 1),
        ("the goal is at depth over 16", &|it| it.rooms[it.goal].depth > 16),
        ("two or fewer hall rooms off the main path", &|it| {
            it.rooms.iter().filter(|room| room.room_type == "hall" && !room.main_path).count() <= 2
        }),
        (&format!("the {key} key in a corridor"), &|it| it.rooms[it.key(&key).unwrap().room].room_type == "corridor"),
        ("a shrine on floor -1 or lower", &|it| it.node("shrine").is_some_and(|room| room.elevation < -1.0)),
    ];
    for (words, holds) in cases {
        let filter = SeedFilter::parse(words, &generator).unwrap_or_else(|error| panic!("{words}: {error}"));
        let wanted: Vec<_> = levels.iter().filter(|level| holds(level)).map(|level| level.seed).collect();
        assert!((1..60).contains(&wanted.len()), "`{words}` holds for {} seeds, and tests nothing", wanted.len());
        assert!(levels.iter().all(|level| filter.matches(level) == holds(level)), "{words}");
        let found = filter.search(&generator, 0..60, 3, &Progress::new()).unwrap();
        assert_eq!(found.seeds, wanted[..wanted.len().min(3)]);
        assert_eq!(found.tried, wanted.get(2).map_or(60, |last| last + 1));
    }
}

#[test]
fn what_is_not_understood_is_refused_with_its_place() {
    let generator = facility().generator("heist").unwrap();
    let cases = [
        ("has a shoop", "did you mean `shop`?"),
        ("", "found the end"),
        ("a shop and", "found the end"),
        ("a key at depth five-ish", "found `five-ish`"),
        ("a shop near the start", "found `near`"),
        ("5 to 3 rooms", "from 5 up"),
        ("a \"shop", "must end with"),
        ("no shop or forge", "two ways"),
        ("a shop, or a forge", "a comma means"),
        ("2 loops at depth 3", "only be counted"),
        ("99999999999999999999 rooms", "99999999999999999999"),
    ];
    for (words, cause) in cases {
        let error = SeedFilter::parse(words, &generator).unwrap_err().to_string();
        assert!(error.contains(cause), "{words}: {error}");
    }
    let (all, progress) = (SeedFilter::parse("rooms", &generator).unwrap(), Progress::new());
    assert_eq!(all.search(&generator, u64::MAX - 1..u64::MAX, 9, &progress).unwrap().seeds, [u64::MAX - 1]);
    progress.cancel();
    assert!(all.search(&generator, 0..9, 9, &progress).is_err());
}
