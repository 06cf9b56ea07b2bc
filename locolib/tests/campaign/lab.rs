//! The balance lab's measurements.

use locolib::Project;
use locolib::analysis::{Balance, CampaignOdds, Interval, LabError, Progress, Spread, Tuning, sensible_loadouts};
use locolib::mission::{Arena, Cart, Mission, Skill};
use locolib::waves::{Wave, WaveSide};

fn names(carts: &[&str]) -> Vec<String> {
    carts.iter().map(|&cart| cart.into()).collect()
}

/// A short mission that one machine gun wins only some of the time.
fn skirmish(seekers: u32) -> Arena {
    let wave = |at, count| Wave::new(at, WaveSide::Both).with("seeker", count);
    let mission = Mission { reward: 11, ..Mission::new([wave(0.0, 2), wave(10.0, seekers)]) };
    Arena::new(Project::sample().roster(), "skirmish", &mission).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn sensible_loadouts_are_armed_and_full() {
    let mut project = Project::sample();
    let loadouts = sensible_loadouts(project.roster()).unwrap();
    assert_eq!(loadouts.len(), 7 * 2, "any of three weapons, with or without the shield");
    assert!(loadouts.iter().all(|carts| carts.len() == 5 && project.carts[&carts[0]].weapon.is_some()));

    project.train.slots = 1;
    assert_eq!(sensible_loadouts(project.roster()).unwrap(), [["machine_gun"], ["missile_launcher"], ["rail_gun"]]);

    project.train.slots = 30;
    project.carts.extend((0..60).map(|index| (index.to_string(), Cart::default())));
    assert!(matches!(sensible_loadouts(project.roster()), Err(LabError::TooManyLoadouts(_))));
    project.carts.retain(|name, _| name == "cargo");
    assert_eq!(sensible_loadouts(project.roster()), Err(LabError::NoWeapon));
}

#[test]
fn the_interval_is_wilsons() {
    let rounded = |wins, runs| {
        let Interval { low, high } = Interval::of(wins, runs);
        [low, high].map(|end| (end * 1e4).round() / 1e4)
    };
    assert_eq!([rounded(50, 100), rounded(0, 10), rounded(0, 0)], [[0.4038, 0.5962], [0.0, 0.2775], [0.0, 1.0]]);
}

#[test]
fn balance_sums_up_the_games_that_play_gives() {
    let (arena, loadout, progress) = (skirmish(19), names(&["machine_gun", "cargo"]), Progress::new());
    let mut runs_so_far = Vec::new();
    let watch = |so_far: &Balance| runs_so_far.push(so_far.loadouts[0].runs);
    let balance =
        Balance::measure(&arena, std::slice::from_ref(&loadout), Skill::Average, 5..105, &progress, watch).unwrap();
    assert_eq!((runs_so_far, progress.done(), progress.total()), (vec![64, 100], 100, 100));

    let games: Vec<_> = (5..105).map(|seed| arena.play(&loadout, Skill::Average, seed).unwrap()).collect();
    let wins = games.iter().filter(|game| game.won()).count() as u64;
    let destroyed = [0, 1].map(|slot| games.iter().filter(|game| !game.intact[slot]).count() as u64);
    let (gun, cargo) = (&arena.roster().carts["machine_gun"], &arena.roster().carts["cargo"]);
    let earned = wins * 11 + (100 - destroyed[1]) * u64::from(cargo.reward);
    let spent = 100 * u64::from(cargo.price) + destroyed[0] * u64::from(gun.price);

    let result = &balance.loadouts[0];
    assert!((5..95).contains(&wins), "{wins}");
    assert_eq!((result.wins, result.win_rate, &result.destroyed[..]), (wins, wins as f64 / 100.0, &destroyed[..]));
    assert_eq!(result.profit, (earned as f64 - spent as f64) / 100.0);
    assert_eq!(balance.simulated_seconds, games.iter().map(|game| game.seconds).sum::<f64>());
    let losses = result.deadliest_wave().unwrap();
    assert_eq!((losses.wave, losses.runs), (1, 100 - wins));
    assert!(!arena.play(&loadout, Skill::Average, losses.seed).unwrap().won());
}

#[test]
fn results_are_the_same_at_any_thread_count() {
    let mut project = Project::sample();
    project.campaign.stages.truncate(2);
    let (arena, economy, progress) = (skirmish(20), project.economy().unwrap(), Progress::new());
    let loadouts = sensible_loadouts(arena.roster()).unwrap();
    let measure = || {
        (
            Balance::measure(&arena, &loadouts, Skill::Novice, u64::MAX - 12..u64::MAX, &progress, |_| {}).unwrap(),
            Spread::measure(&arena, &loadouts[0], Skill::Novice, 0..12, &progress).unwrap(),
            Tuning::find(&arena, &loadouts[0], Skill::Novice, 0.5, 0..12, &progress).unwrap(),
            CampaignOdds::measure(&economy, Skill::Novice, 0..12, &progress).unwrap(),
        )
    };
    assert_eq!(on_threads(1, measure), on_threads(5, measure));
}

#[test]
fn endless_work_can_be_cancelled() {
    let (loadouts, progress) = ([names(&["machine_gun"])], Progress::new());
    let result =
        Balance::measure(&skirmish(1), &loadouts, Skill::Novice, 0..u64::MAX, &progress, |_| progress.cancel());
    assert!(matches!(result, Err(LabError::Cancelled(_))));
}

#[test]
fn the_spread_follows_the_fight() {
    let arena = skirmish(14);
    let spread =
        Spread::measure(&arena, &names(&["machine_gun", "cargo"]), Skill::Average, 0..40, &Progress::new()).unwrap();
    assert_eq!([0, 1].map(|second| spread.living[second].high), [0.0, 2.0]);
    assert!(spread.living[11].median >= 13.0);
    let last = spread.train_health.last().unwrap();
    assert!(spread.train_health[0].low == 1.0 && last.low < last.high && last.high < 1.0);
    assert!(spread.heat.len() == 2 * arena.grid().cells().count() && spread.heat.iter().sum::<f64>() > 30.0);
}

#[test]
fn the_tuners_table_gives_the_wanted_rate_on_fresh_seeds() {
    let loadout = names(&["machine_gun", "cargo", "cargo", "cargo", "cargo"]);
    for (seekers, wanted) in [(6, 0.7), (90, 0.3)] {
        let arena = skirmish(seekers);
        let tuning = Tuning::find(&arena, &loadout, Skill::Average, wanted, 0..150, &Progress::new()).unwrap();
        assert!(tuning.reached && (tuning.scale > 1.0) == (tuning.win_rate_before > wanted), "{tuning:?}");

        let tuned = Arena::new(arena.roster(), "tuned", &Mission::new(tuning.waves)).unwrap();
        let wins = (1000..1300).filter(|&seed| tuned.play(&loadout, Skill::Average, seed).unwrap().won()).count();
        assert!((wins as f64 / 300.0 - wanted).abs() < 0.15, "{wins} of 300, for {wanted}");
    }
}

#[test]
fn the_tuner_says_when_no_scale_will_do() {
    let mission = Mission { time_limit: Some(0.1), ..skirmish(4).mission().clone() };
    let arena = Arena::new(Project::sample().roster(), "hopeless", &mission).unwrap();
    let find = |wanted| Tuning::find(&arena, &names(&["machine_gun"]), Skill::Expert, wanted, 0..20, &Progress::new());
    assert!(matches!(find(0.9), Ok(Tuning { reached: false, scale: 1.0, .. })));
    assert_eq!(find(80.0), Err(LabError::WinRate(80.0)));
}

#[test]
fn campaign_odds_show_where_players_go_broke() {
    let mut project = Project::sample();
    project.campaign.stages.truncate(3);
    let measure =
        |project: &Project| CampaignOdds::measure(&project.economy().unwrap(), Skill::Expert, 0..6, &Progress::new());

    project.missions["static_fields"] = Mission::new([Wave::new(0.0, WaveSide::Both).with("seeker", 200)]);
    let odds = measure(&project).unwrap();
    let stages: Vec<_> = odds.stages.iter().map(|stage| (stage.reached, stage.broke)).collect();
    assert_eq!((odds.finished, stages), (0, vec![(6, 0), (6, 6), (0, 0)]));
    assert!(odds.stages[1].credits.median > odds.stages[0].credits.median);

    project.missions["static_fields"].time_limit = Some(0.0);
    assert_eq!(measure(&project).unwrap().stages[1].gave_up, 6);
}

#[test]
fn a_campaign_with_too_many_loadouts_to_play_finds_the_weapon_that_wins() {
    let mut project = Project::sample();
    let mut dud = project.carts["machine_gun"].clone();
    dud.weapon.as_mut().unwrap().damage.amount = 1e-6;
    project.carts.retain(|name, _| name == "machine_gun");
    (0..15).for_each(|number| project.carts.set(format!("dud_{number}"), dud.clone()));
    project.enemies["seeker"].explosion = None;
    project.missions.retain(|name, _| name == "first_run");
    project.missions["first_run"] = Mission {
        time_limit: Some(40.0),
        reward: 100,
        ..Mission::new([Wave::new(0.0, WaveSide::Left).with("seeker", 1)])
    };
    project.campaign.stages.truncate(1);
    project.campaign.credits = 10_000;
    assert_eq!(sensible_loadouts(project.roster()), Err(LabError::TooManyLoadouts(5000)));
    let odds = CampaignOdds::measure(&project.economy().unwrap(), Skill::Expert, 0..2, &Progress::new()).unwrap();
    assert!(odds.finished == 2 && odds.stages[0].loadout.contains(&"machine_gun".into()), "{odds:?}");
}
