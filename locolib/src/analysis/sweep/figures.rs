//! A sweep's asked and delivered figures in words, for any interface to list.

use super::report::{Amount, Odds, Sweep};
use crate::level::Recipe;
use crate::problem::Path;

/// One thing that a recipe asks for, beside what its levels have.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Figure {
    /// What is counted, in a few words.
    pub label: String,
    /// The field that asks for it. See [`FlatRecipe::written_at`](crate::project::FlatRecipe::written_at).
    pub place: Path,
    /// What was asked and delivered.
    pub measure: Measure,
    /// Whether the two are further apart than chance and the recipe's other rules explain.
    pub is_skewed: bool,
}

/// How a [`Figure`] is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Measure {
    /// As a share of draws.
    Odds(Odds),
    /// As a number within a range.
    Amount(Amount),
}

impl Measure {
    /// How often it applied.
    pub fn draws(&self) -> u64 {
        match self {
            Self::Odds(odds) => odds.draws,
            Self::Amount(amount) => amount.draws,
        }
    }

    /// Such as "60.0%" or "2 to 4".
    pub fn asked(&self) -> String {
        match self {
            Self::Odds(odds) => format!("{:.1}%", 100.0 * odds.asked),
            Self::Amount(amount) => range(amount.asked.map(u64::from)),
        }
    }

    /// Such as "59.2%" or "2 to 4, mean 3.01".
    pub fn delivered(&self) -> String {
        match *self {
            Self::Odds(odds) => format!("{:.1}%", 100.0 * odds.delivered),
            Self::Amount(Amount { delivered: [min, max], .. }) if min == max => min.to_string(),
            Self::Amount(amount) => format!("{}, mean {:.2}", range(amount.delivered), amount.mean),
        }
    }
}

fn range([min, max]: [u64; 2]) -> String {
    if min == max { min.to_string() } else { format!("{min} to {max}") }
}

fn of_odds(label: String, place: Path, odds: Odds) -> Figure {
    Figure { label, place, measure: Measure::Odds(odds), is_skewed: odds.is_skewed() }
}

fn of_amount(label: String, place: Path, amount: Amount) -> Figure {
    Figure { label, place, measure: Measure::Amount(amount), is_skewed: amount.is_skewed() }
}

impl Sweep {
    /// The figures of optional nodes and links, branches, joins, special rooms and props that applied at least once.
    /// `recipe` is [that of the generator](crate::level::Generator::recipe).
    #[doc(hidden)]
    pub fn figures(&self, recipe: &Recipe) -> Vec<Figure> {
        let (at, mut figures) = (Path::section("levels").key(&self.level), Vec::new());
        for node in &self.nodes {
            let (label, field) = match node.choice.as_str() {
                "" => (format!("node {}", node.node), "chance"),
                choice => (format!("{} as the {choice}", node.node), "weight"),
            };
            figures.push(of_odds(label, at.field("nodes").key(&node.node).field(field), node.odds));
        }
        for odds in &self.links {
            let (link, place) = (&recipe.links[odds.link], at.field("links").index(odds.link).field("chance"));
            figures.push(of_odds(format!("link from {} to {}", link.from, link.to), place, odds.odds));
        }
        for (index, (amounts, rule)) in self.branches.iter().zip(&recipe.branches).enumerate() {
            let (at, number) = (at.field("branches").index(index), index + 1);
            let [many, one] = if rule.rejoin.is_some() { ["shortcuts", "shortcut"] } else { ["branches", "branch"] };
            figures.push(of_amount(format!("{many}, rule {number}"), at.field("count"), amounts.count));
            figures.push(of_amount(format!("rooms in a {one}, rule {number}"), at.field("length"), amounts.length));
        }
        figures.extend(self.joins.map(|odds| of_odds("doors that meet, joined".into(), at.field("joins"), odds)));
        let further = (0..recipe.specials.len()).map(|index| at.field("specials").index(index));
        let places = recipe.special.iter().map(|_| at.field("special")).chain(further);
        for ((special, rule), place) in
            self.special.iter().chain(&self.specials).zip(recipe.special_rules()).zip(places)
        {
            let types = rule.types.names().collect::<Vec<_>>().join(" or ");
            let of_exits = of_odds(format!("special {types}, at an unused exit"), place.clone(), special.odds);
            figures.push(Figure { is_skewed: special.is_skewed(), ..of_exits });
            let label = format!("special {types}, in a level");
            figures.extend(special.level_odds.map(|odds| of_odds(label, place.field("level_chance"), odds)));
        }
        for (prop, rule) in self.props.iter().zip(recipe.props.values()) {
            let (name, at) = (&prop.prop, at.field("props").key(&prop.prop));
            figures.extend(prop.count.map(|count| of_amount(format!("prop {name}"), at.field("count"), count)));
            figures.extend(prop.odds.map(|odds| Figure {
                is_skewed: odds.is_skewed() && rule.per_room.is_none() && rule.by_depth.0.is_empty(),
                ..of_odds(format!("prop {name}, on a free marker"), at.field("chance"), odds)
            }));
        }
        figures.retain(|figure| figure.measure.draws() > 0);
        figures
    }
}
