//! The sample campaign is fair, and no walkover.

use std::collections::BTreeSet;

use locolib::Project;
use locolib::analysis::{Balance, CampaignOdds, Progress, sensible_loadouts};
use locolib::mission::{Arena, Skill};

fn balance(arena: &Arena, loadouts: &[Vec<String>], skill: Skill, seeds: std::ops::Range<u64>) -> Balance {
    Balance::measure(arena, loadouts, skill, seeds, &Progress::new(), |_| {}).unwrap()
}

#[test]
fn an_expert_can_deliver_cargo_in_every_mission_and_a_novice_struggles_in_the_last() {
    let project = Project::sample();
    let economy = project.economy().unwrap();
    let stages = economy.arenas().len();
    assert!(stages >= 8 && stages == project.missions.values().filter(|mission| mission.has_train()).count());

    let mut favourites = BTreeSet::new();
    for (stage, arena) in economy.arenas().iter().enumerate() {
        let mut loadouts = sensible_loadouts(project.roster()).unwrap();
        loadouts.retain(|carts| carts.iter().all(|cart| project.campaign.unlocks_at(cart) <= stage));
        // A skilled player needs fewer weapons than the train can take.
        loadouts.retain(|carts| carts.iter().filter(|cart| project.carts[*cart].is_cargo()).count() >= 2);
        let best = [balance(arena, &loadouts, Skill::Expert, 0..8).best().unwrap().carts.clone()];

        let win_rate = |skill| balance(arena, &best, skill, 100..150).loadouts[0].win_rate;
        let expert = win_rate(Skill::Expert);
        assert!(expert >= 0.8, "{}: {expert} with {best:?}", arena.name());
        if stage >= stages - 3 {
            let novice = win_rate(Skill::Novice);
            assert!(novice <= expert - 0.3, "{}: {novice} against {expert}", arena.name());
        }
        if stage >= 3 {
            favourites.insert(best);
        }
    }
    assert!(favourites.len() >= 3, "with every cart unlocked, missions still call for different ones: {favourites:?}");
}

#[test]
fn each_gift_counters_its_missions_dominant_enemy() {
    let project = Project::sample();
    let economy = project.economy().unwrap();
    for (stage, (gift, enemy)) in
        [("machine_gun", "seeker"), ("rail_gun", "disruptor"), ("missile_launcher", "obelisk")].into_iter().enumerate()
    {
        let briefing = economy.briefing(&locolib::campaign::CampaignState { stage, ..economy.start(0) }).unwrap();
        assert_eq!(briefing.dominant().collect::<Vec<_>>(), [enemy]);
        assert_eq!(project.campaign.stages[stage].gift.as_deref(), Some(gift));
    }
}

#[test]
fn cargo_earns_more_than_it_costs_and_a_weapon_costs_more_than_two_deliveries() {
    let carts = Project::sample().carts;
    let margin = carts["cargo"].reward.checked_sub(carts["cargo"].price).filter(|&margin| margin > 0).unwrap();
    assert!(carts["cargo"].weapon.is_none() && carts["cargo"].shield_generator.is_none());
    assert!(carts.values().all(|cart| cart.is_cargo() || cart.price > 2 * margin));
}

#[test]
fn experts_finish_the_campaign_and_novices_go_broke() {
    let economy = Project::sample().economy().unwrap();
    let [novice, expert] = [Skill::Novice, Skill::Expert]
        .map(|skill| CampaignOdds::measure(&economy, skill, 0..20, &Progress::new()).unwrap());
    assert!(expert.finish_rate >= 0.8 && novice.finish_rate <= 0.5, "{expert:?} {novice:?}");
    assert_eq!(novice.finished + novice.stages.iter().map(|stage| stage.broke + stage.gave_up).sum::<u64>(), 20);
}
