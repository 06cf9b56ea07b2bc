//! The headings that designers give their columns.

use super::meaning::Meaning;
use super::unit::Unit;
use crate::import::words::{is_one_of, key, plain};

/// What a heading says by itself.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Hint {
    /// It has one meaning.
    Sure(Meaning),
    /// It has this meaning in our own tables, and others elsewhere.
    Ours(Meaning),
    /// It has this meaning if the other columns agree.
    Maybe(Meaning),
    /// `type`: the enemy, unless another column is.
    Type,
    /// `name` or `id`: of the row, or of its enemy.
    Name,
    /// A number that designers keep beside their waves, such as health or gold.
    Stat,
    /// For people to read.
    Aside,
    Unknown,
}

/// Headings as their keys. A heading may also put [`PREFIXES`] before these, and some a number after.
const KNOWN: &[(Hint, &str)] = {
    use Hint::*;
    use Meaning::*;
    &[
        (
            Sure(Time),
            "time at t start starttime startsat startat when timestamp timing arrival arrivaltime arrives triggertime \
             timefromstart timesincestart timeelapsed elapsed elapsedtime missiontime gametime timeoffset timecode clock \
             timestart attime begin begintime appeartime zeit startzeit zeitpunkt temps tiempo tempo czas время 時間 时间 시간",
        ),
        (Sure(Gap), "gap delayafterprevious timesinceprevious timesincelast timesincelastwave timesincepreviouswave"),
        (Sure(Side), "side sides trainside flank lr leftright seite côté cote lado lato strona сторона"),
        (
            Sure(Lane),
            "lane lanes laneid laneindex path paths pathid pathindex pathname route routes routeid track gate gates \
             entrance entry portal point points pointid pointindex spawner spawnerid direction dir edge",
        ),
        (Sure(Marker), "marker markers markertag"),
        (
            Sure(Enemy),
            "enemy enemies spawns enemiestospawn enemylist monster monsters mob mobs creature creatures creep creeps \
             entity entities unit units zombie zombies composition gegner gegnertyp feind ennemi ennemis ennemies enemigo enemigos inimigo \
             inimigos nemico nemici wróg враг враги 敵 敌人 怪物 적 몬스터",
        ),
        (
            Sure(Count),
            "count counts quantity qty amount amt cnt howmany numberofenemies numenemies numtospawn \
             anzahl menge nombre quantité quantite cantidad quantidade quantità liczba количество 数 数量 수량",
        ),
        (
            Sure(Wave),
            "wave waveno wavenr wavenum wavenumber waveid waveidx waveindex wavename round roundno roundnumber roundid \
             night welle vague oleada onda ondata fala волна 波次 웨이브",
        ),
        (Sure(After), "after countsfrom relativeto"),
        (Sure(Spacing), "spacing stagger interval cadence spawngap intervalo intervalle intervall 间隔"),
        (Sure(Repeats), "repeats repeat repeatcount"),
        (Sure(Every), "every repeatevery repeatinterval period"),
        (Sure(Properties), "properties"),
        (Sure(Mission), "mission missionname missionid"),
        (Sure(UpTo), "upto"),
        (Sure(WaitFor), "waitfor"),
        (Sure(Endless), "endless"),
        (Sure(Quicken), "quicken"),
        (Sure(MinEvery), "minevery"),
        (Sure(StrengthGrowth), "strengthgrowth"),
        (Sure(TotalCap), "totalcap"),
        (Ours(PerPlayer), "perplayer"),
        (Ours(Growth), "growth"),
        (Ours(Strength), "strength"),
        (Ours(Event), "event"),
        (Ours(Cap), "cap"),
        (Ours(Boss), "boss"),
        (Ours(Pool), "pool"),
        (Ours(Unlock), "unlock"),
        (Ours(Meaning::Name), "label"),
        (Maybe(Budget), "budget threatbudget minbudget pointbudget"),
        (Maybe(Chance), "chance probability prob odds"),
        (Maybe(Weight), "weight weights w ratio share percent"),
        (Maybe(Rate), "rate frequency freq persecond persec spawnspeed"),
        (Maybe(Until), "end endtime timeend endat endsat until stop stoptime"),
        (Maybe(Duration), "duration length timelimit timespan dur"),
        (Maybe(Factor), "rows numrows rowcount times"),
        (Maybe(Count), "number num no n nr total size"),
        (
            Maybe(Mission),
            "level levelid levelno levelnum levelnumber levelname levelindex stage stageid stageno stagenum \
             stagenumber stagename stageindex map mapid mapname world chapter chapterid area encounter encounterid difficulty 关卡 스테이지",
        ),
        (Type, "type types typeid typename kind class prefab prefabname scene archetype species tipo typ"),
        (Hint::Name, "name names id ids key rowname tagname"),
        (
            Aside,
            "note notes comment comments remark remarks description desc row index totals sum \
             notiz notizen kommentar bemerkung commentaire notas",
        ),
    ]
};

const PREFIXES: &str = "spawn wave enemy enemies monster mob unit creep zombie group";
const ENEMIES: &str = "enemy monster mob unit creep creature zombie entity";
const COUNTING: &str = "count amount num number of to spawn spawns enemy enemies monster monsters mob mobs unit units";
const STATS: &str = "hp health life lives speed spd damage dmg atk attack def defense defence armor armour shield \
    range reward rewards gold coin coins credits money cash bounty loot drop drops xp exp score bonus cost price income \
    mult mul multiplier multi scale scaling factor modifier modifiers intensity threat power tier lv lvl level phase \
    stage act day turn priority version seed color colour radius x y z angle limit alive concurrent active difficulty \
    chance weight final is has points cap batch per rate mode id radius margin distance pos posx posy posz position rot rotation cd left";

/// A heading, taken apart.
#[derive(Clone, Debug)]
pub(super) struct Heading {
    /// Its words, in lower case, without what it has in brackets and without a unit.
    words: Vec<String>,
    /// Those, joined.
    pub name: String,
    /// What it says its times are in.
    pub unit: Option<Unit>,
    pub hint: Hint,
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let text = plain(without_unreal_suffix(&text[..text.floor_char_boundary(200)]));
        let (name, aside) = text.split_once(['(', '[', ',', '/']).unwrap_or((&text, ""));
        let mut unit =
            Unit::named(&key(aside)).or_else(|| aside.split([' ', ',']).find_map(|word| Unit::named(&key(word))));
        let mut words = words(if name.trim().len() > 1 || unit.is_some() { name } else { &text });
        // `time_ms`, `TimeInSeconds`, `Seconds`, but not `count_min` or `H`.
        if let Some((last, stem)) = words.split_last().filter(|_| unit.is_none() && known(&words.concat()).is_none())
            && let Some(named) = Unit::named(last)
        {
            let mut stem: Vec<_> = stem.iter().filter(|word| *word != "in").cloned().collect();
            if is_one_of(&stem.concat(), " spawn at start") && last.len() > 2 {
                stem = vec!["time".into()];
            }
            let is_least = last == "min" && stem != ["time"];
            if matches!(hint(&stem), Hint::Sure(meaning) | Hint::Maybe(meaning) if meaning.is_seconds() && !is_least) {
                (words, unit) = (stem, Some(named));
            }
        }
        Self { name: words.concat(), unit, hint: hint(&words), words }
    }

    pub fn is_phrase(&self) -> bool {
        self.words.iter().filter(|word| word.starts_with(char::is_alphabetic)).count() > 1
    }

    /// Whether one of its words is among `words`.
    pub fn has(&self, words: &str) -> bool {
        has(&self.words, words)
    }

    /// Whether it speaks of a time that is not one of an enemy's stats.
    pub fn is_some_time(&self) -> bool {
        self.has("time") && !self.has(STATS)
    }

    /// Whether it has one of `words`, and no others but `fillers`.
    pub fn consists_of(&self, words: &str, fillers: &str) -> bool {
        self.has(words) && self.words.iter().all(|word| is_one_of(word, words) || is_one_of(word, fillers))
    }

    /// What it counts, if it is like `Tank count` or `NumTanks`.
    pub fn counted(&self) -> Option<String> {
        let is_counting =
            |word: &&String| is_one_of(word, "count qty quantity amount number num no of n spawn enemy total enemies");
        let rest: Vec<_> = self.words.iter().filter(|word| !is_counting(word)).map(String::as_str).collect();
        (!rest.is_empty() && rest.len() < self.words.len()).then(|| rest.join("_"))
    }
}

fn has(own: &[String], words: &str) -> bool {
    own.iter().any(|word| is_one_of(word, words))
}

/// The words of `spawnInterval`, `spawn_interval` or `Spawn interval 2`.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for letter in text.chars() {
        let is_new = !before.is_alphanumeric()
            || before.is_lowercase() && letter.is_uppercase()
            || before.is_numeric() != letter.is_numeric();
        match words.last_mut().filter(|_| !is_new) {
            _ if !letter.is_alphanumeric() => {}
            Some(word) => word.extend(letter.to_lowercase()),
            None => words.push(letter.to_lowercase().collect()),
        }
        before = letter;
    }
    words
}

fn hint(words: &[String]) -> Hint {
    use Meaning::*;
    let (name, has) = (words.concat(), |some| has(words, some));
    let (is_wait, is_timed) = (has("delay wait cooldown timer timeout"), has("time gap interval"));
    // `Enemy 2` and `Enemy 2 Count`, but not `Wave 2`.
    let unnumbered = || known(&name.replace(|c: char| c.is_ascii_digit(), ""));
    let numbered = || unnumbered().filter(|hint| matches!(hint, Hint::Sure(Enemy | Count) | Hint::Type));
    if is_one_of(&name, "waveinterval wavedelay wavegap wavecooldown") {
        Hint::Maybe(Pause)
    } else if let Some(hint) = known(&name).or_else(numbered) {
        hint
    } else if has(ENEMIES)
        && has("prefab scene type kind class groups list composition")
        && !has(STATS)
        && !has("count amount num number max min")
        || has(ENEMIES)
            && has("id ids name key")
            && words.iter().all(|word| is_one_of(word, ENEMIES) || is_one_of(word, "spawn data id ids name key"))
    {
        Hint::Sure(Enemy)
    } else if has("count amount num number") && words.iter().all(|word| is_one_of(word, COUNTING)) {
        Hint::Sure(Count)
    } else if has("max cap limit")
        && has("alive active concurrent simultaneous screen enemies monsters mobs")
        && !has("base per")
    {
        Hint::Maybe(Cap)
    } else if has("per") && has("second sec") && has("spawn spawns enemies") {
        Hint::Maybe(Rate)
    } else if has("lane path route road track spawner gate portal") && has("id index idx no number name") {
        Hint::Sure(Lane)
    } else if has("per") && has("count amount num number enemies spawns") && has("wave spawn interval batch row tick")
        || is_one_of(&name, "batch batchsize groupsize packsize cols columns")
    {
        Hint::Maybe(Count)
    } else if is_wait && has("prev previous") && has("group") {
        Hint::Sure(Delay)
    } else if has("group groups") && (has("between pause") || (is_wait || is_timed) && !has("start")) {
        Hint::Maybe(GroupPause)
    } else if has("between") && !has("wave waves round rounds") {
        Hint::Sure(Spacing)
    } else if is_one_of(&name, "offset startoffset spawnoffset")
        || has("prep preparation warmup countdown")
        || is_wait && has("start initial before pre first")
        || is_timed && has("build before")
    {
        Hint::Sure(Delay)
    } else if has("break rest pause intermission between") || (is_wait || is_timed) && has("after next post end") {
        Hint::Maybe(Pause)
    } else if has("count amount quantity qty num number")
        && (has(ENEMIES) || has("speed armor armour shield range"))
        && !has("max mult multiplier scale scaling factor bonus per level")
    {
        Hint::Maybe(Count)
    } else if has(STATS)
        || name.ends_with("speed")
        || has("freq")
        || has("max") && !has("count amount quantity qty num number")
    {
        Hint::Stat
    } else if is_wait || is_one_of(&name, "spawndelay d dt") {
        Hint::Maybe(Delay)
    } else if has("interval spacing") {
        Hint::Maybe(Spacing)
    } else if has("count amount quantity qty num number total") {
        Hint::Maybe(Count)
    } else if has("duration") && has("wave spawn") {
        Hint::Maybe(Duration)
    } else if has("time duration offset") {
        Hint::Stat
    } else {
        Hint::Unknown
    }
}

fn known(name: &str) -> Option<Hint> {
    let find = |name: &str| KNOWN.iter().find(|(_, words)| is_one_of(name, words)).map(|(hint, _)| hint.clone());
    let prefixed = |prefix| {
        Some(match find(name.strip_prefix(prefix)?)? {
            Hint::Type | Hint::Name if is_one_of(prefix, ENEMIES) => Hint::Sure(Meaning::Enemy),
            Hint::Maybe(Meaning::Mission) if is_one_of(prefix, ENEMIES) => Hint::Stat,
            Hint::Type | Hint::Name | Hint::Sure(Meaning::Count) if is_one_of(prefix, "wave group") => Hint::Unknown,
            Hint::Sure(Meaning::Lane) if prefix == "wave" => Hint::Unknown,
            hint => hint,
        })
    };
    let twice = || PREFIXES.split(' ').find_map(|prefix| find(name.strip_prefix(prefix)?.strip_prefix("spawn")?));
    let prefixes = PREFIXES.split(' ').chain(["creature", "entity"]);
    // Points are spawn points only when they are called so.
    find(name).filter(|_| name != "points").or_else(|| { prefixes }.find_map(prefixed)).or_else(twice)
}

/// Whether `text` is a heading that says something, whatever the project's enemies are.
pub(in crate::import) fn is_known_heading(text: &str) -> bool {
    text.len() < 100 && !text.contains([',', ';', '\t', '|']) && Heading::new(text).hint != Hint::Unknown
}

/// Unreal writes the field `Count` of a Blueprint struct as `Count_5_` and 32 hexadecimal digits.
pub(super) fn without_unreal_suffix(name: &str) -> &str {
    let mut parts = name.rsplitn(3, '_');
    match (parts.next(), parts.nth(1)) {
        (Some(guid), Some(stem)) if guid.len() == 32 && guid.bytes().all(|byte| byte.is_ascii_hexdigit()) => stem,
        _ => name,
    }
}
