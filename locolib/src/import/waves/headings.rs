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
             timestart fromtime timefrom attime begin begintime appeartime zeit startzeit zeitpunkt temps tiempo tempo czas время",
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
            "enemy enemies spawns enemiestospawn enemylist monster monsters mon mob mobs creature creatures creep creeps \
             entity entities unit units zombie zombies foe foes opponent opponents rival rivals attackers composition \
             gegner gegnertyp feind ennemi ennemies enemigo inimigo nemico wróg враг",
        ),
        (
            Sure(Count),
            "count counts quantity qty amount amt cnt howmany numberofenemies numenemies numtospawn \
             anzahl menge nombre quantité quantite cantidad quantidade quantità liczba количество",
        ),
        (Sure(Wave), "wave round night welle vague oleada onda ondata fala волна"),
        (Sure(After), "after countsfrom relativeto"),
        (Sure(Spacing), "spacing stagger interval cadence spawngap spawnterm spawnevery"),
        (Sure(Repeats), "repeats repeat repeatcount"),
        (Sure(Every), "every repeatevery repeatinterval period"),
        (Sure(Properties), "properties"),
        (Sure(Mission), "mission"),
        (Sure(UpTo), "upto"),
        (Sure(WaitFor), "waitfor"),
        (Sure(Endless), "endless"),
        (Sure(Enabled), "enabled isenabled enable"),
        (Sure(Disabled), "disabled isdisabled"),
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
        (Maybe(Weight), "weight weights w ratio share percent pct"),
        (Maybe(Spacing), "spawntimer"),
        (Maybe(Rate), "rate frequency freq persecond persec spawnspeed"),
        (Maybe(Until), "end endtime timeend endat endsat to until stop stoptime"),
        (
            Maybe(Duration),
            "duration length timelimit limittime timer window timespan dur remainstime remaintime playtime wavetime \
             spread",
        ),
        (Maybe(Factor), "rows numrows rowcount times swarms packs squads"),
        (Maybe(Lane), "from origin source location zone zones where row col column entrypoint origen aparicion"),
        (Maybe(Count), "number num no n nr total size"),
        (Maybe(Mission), "level stage map world chapter area encounter difficulty battle scenario dungeon"),
        (Type, "type types typeid typename kind class prefab prefabname scene archetype species spawn tipo typ"),
        (Hint::Name, "name names id ids key rowname tagname nom nome"),
        (
            Aside,
            "note notes comment comments remark remarks description desc index totals sum \
             notiz notizen kommentar bemerkung commentaire notas schema",
        ),
    ]
};

const PREFIXES: &str = "spawn wave enemy enemies monster mon mob unit creep zombie group";
/// What may follow the heading of a wave or a level.
const SUFFIXES: &str = "no nr num number id idx index key code name";
const ENEMIES: &str = "enemy monster mon mob unit creep creature zombie entity";
const COUNTING: &str =
    "count cnt amount num number of to spawn spawns enemy enemies monster monsters mob mobs unit units";
/// What has no bearing on who comes, how many or when, whatever words stand beside it.
const OTHER_MATTERS: &str = "hp health life lives damage dmg atk attack def defense defence reward rewards gold coin \
    coins credits money cash bounty loot drop drops xp exp score experience price income fire shoot shot bullet bullets projectile \
    color colour sprite icon image music bgm sound sfx background theme text title message hint tip tips label caption \
    dialog dialogue announcement banner note notes comment comments description desc preview briefing flavor flavour intro lore story warning telegraph bonus display version author designer \
    meta metadata shop x y z posx posy posz pos position rot rotation angle radius margin distance width height";
/// What has none by itself. `spawn_speed` and `count_scale` do.
const MEASURES: &str = "speed spd armor armour shield range scale level lv lvl tier threat power strength cost seed \
    difficulty name id key stats movement behavior behaviour ai";
const FILLERS: &str = "enemy enemies monster mob unit zombie boss wave stage map base move max min mult mul multiplier \
    multi scale scaling factor modifier bonus per increase growth";
/// What a column of numbers may be, other than a count of enemies.
const STATS: &str = "speed spd armor armour shield range bonus cost mult mul multiplier multi scale scaling factor modifier \
    modifiers intensity threat power tier lv lvl level phase stage act day turn priority seed limit alive concurrent \
    active difficulty chance weight final is has points cap batch per rate mode id cd left jitter variance move";
/// Scripts that put no spaces between words. The longer of two that begin alike comes first.
const UNSPACED: [(&str, &str); 23] = [
    ("spawn", "生成 刷新 刷怪 出怪 出生 出現 出现 スポーン 스폰 생성 소환 등장 출현"),
    ("enemy", "敌人 敵人 怪物 敵 怪 モンスター 몬스터"),
    ("wave", "波次 波数 波 ウェーブ 웨이브"),
    ("stage", "关卡 關卡 ステージ 스테이지"),
    ("duration", "持续时间 时长 継続時間 지속시간 제한시간"),
    ("interval", "间隔时间 间隔 間隔 간격 주기"),
    ("delay", "延迟 遅延 딜레이 지연 대기시간"),
    ("start", "开始 開始 시작"),
    ("end", "结束 終了 종료"),
    ("time", "时间 時間 時刻 시간"),
    ("count", "数量 數量 个数 数 수량 마리수 개수 마릿수"),
    ("type", "类型 种类 種類 タイプ 종류 타입"),
    ("id", "编号 番号 번호"),
    ("name", "名称 名前 이름"),
    ("multiplier", "倍率 배율"),
    ("weight", "权重 重み 가중치"),
    ("chance", "概率 確率 확률"),
    ("lane", "路径 路线 レーン 경로"),
    ("hp", "血量 生命 体力 체력"),
    ("speed", "速度 속도"),
    ("attack", "攻击 攻撃 공격"),
    ("reward", "奖励 金币 報酬 보상 골드"),
    ("note", "备注 描述 说明 備考 비고 설명"),
];

/// Words of other languages, where one is part of a heading.
const FOREIGN: [(&str, &str); 17] = [
    ("from", "desde depuis"),
    ("until", "hasta até ate"),
    ("every", "cada"),
    ("interval", "intervalo intervalle intervall intervallo интервал"),
    ("enemies", "enemigos inimigos ennemis nemici враги"),
    ("types", "tipos tipi typen типы"),
    ("start", "inicio início début debut inizio beginn начало"),
    ("end", "fin fim fine ende конец"),
    ("delay", "retraso retardo demora espera atraso délai delai ritardo verzögerung opóźnienie задержка"),
    ("duration", "duración duracion duração duracao durée duree durata dauer длительность"),
    ("pause", "pausa descanso пауза"),
    ("waves", "oleadas ondas vagues ondate wellen fale волны"),
    ("groups", "grupos groupes gruppi gruppen grupy группы"),
    ("weight", "peso poids gewicht waga вес"),
    ("hp", "vida vidas salud vie leben здоровье"),
    ("speed", "velocidad velocidade vitesse velocità скорость"),
    ("reward", "recompensa récompense oro ouro belohnung награда"),
];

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
            if is_one_of(&stem.concat(), "spawn from") && last.len() > 1 || stem.is_empty() && last.len() > 2 {
                stem = vec!["time".into()];
            }
            let is_least = last == "min" && stem != ["time"];
            // `BuildPhaseSeconds` is a time by its unit alone.
            let is_fine = !matches!(named, Unit::Minutes | Unit::Hours) && last.len() > 1;
            if is_fine && !stem.is_empty() && !has(&stem, "per") && matches!(hint(&stem), Hint::Unknown | Hint::Stat) {
                stem.push("time".into());
            }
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
        self.has("time") && !is_stat(&self.words)
    }

    /// Whether it is known to say nothing of who comes, how many or when.
    pub fn is_harmless(&self) -> bool {
        self.has(OTHER_MATTERS) && !self.has("budget count counts enemies delay wait")
            || self.consists_of(MEASURES, FILLERS) && !(self.has("boss") && self.has("name id key"))
    }

    /// The words that pass `test`, and the others.
    pub fn split(&self, test: impl Fn(&str) -> bool) -> (String, String) {
        let (passed, others): (Vec<_>, Vec<_>) = self.words.iter().map(String::as_str).partition(|word| test(word));
        (joined(&passed), joined(&others))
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
        // The `2` of `enemy2` is no name, nor is the `B` of `enemyB`.
        let is_suffix = self.words.len() == rest.len() + 1 && self.has("enemy");
        let is_name = rest.iter().any(|word| word.starts_with(char::is_alphabetic) && !(is_suffix && word.len() == 1));
        (is_name && rest.len() < self.words.len()).then(|| joined(&rest))
    }
}

/// Such as `big_rat` or `ak47`.
fn joined(words: &[&str]) -> String {
    let runs = words.chunk_by(|a, b| a.starts_with(char::is_numeric) || b.starts_with(char::is_numeric));
    runs.map(<[_]>::concat).collect::<Vec<_>>().join("_")
}

fn has(own: &[String], words: &str) -> bool {
    own.iter().any(|word| is_one_of(word, words))
}

fn is_stat(words: &[String]) -> bool {
    has(words, STATS) || has(words, OTHER_MATTERS)
}

/// The words of `spawnInterval`, `spawn_interval`, `Spawn interval 2` or `生成间隔`.
fn words(text: &str) -> Vec<String> {
    let mut text = text.to_owned();
    for (english, others) in UNSPACED {
        for other in others.split(' ').take_while(|_| !text.is_ascii()).collect::<Vec<_>>() {
            text = text.replace(other, &format!(" {english} "));
        }
    }
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    let is_unspaced = |letter: char| letter >= '\u{3000}';
    for letter in text.chars() {
        let is_new = !before.is_alphanumeric()
            || before.is_lowercase() && letter.is_uppercase()
            || before.is_numeric() != letter.is_numeric()
            || is_unspaced(before) != is_unspaced(letter);
        match words.last_mut().filter(|_| !is_new) {
            _ if !letter.is_alphanumeric() => {}
            Some(word) => word.extend(letter.to_lowercase()),
            None => words.push(letter.to_lowercase().collect()),
        }
        before = letter;
    }
    let english = |word: &str| FOREIGN.iter().find(|(_, others)| is_one_of(word, others)).map(|own| own.0.into());
    // `MonsterArr` is `Monster`, and `START_T` or `t_end` a time.
    if words.len() > 1 {
        words.pop_if(|last| is_one_of(last, "arr array"));
    }
    if words.len() > 1 && has(&words, "start end spawn") {
        words.iter_mut().filter(|word| *word == "t").for_each(|word| *word = "time".into());
    }
    words.into_iter().map(|word| english(&word).unwrap_or(word)).collect()
}

fn hint(words: &[String]) -> Hint {
    use Meaning::*;
    let (name, has) = (words.concat(), |some| has(words, some));
    let (is_wait, is_timed) = (has("delay wait cooldown timer timeout"), has("time gap interval"));
    // `Enemy 2` and `Enemy 2 Count`, but not `Wave 2`.
    let unnumbered = || known(&name.replace(|c: char| c.is_ascii_digit(), ""));
    let numbered = || unnumbered().filter(|hint| matches!(hint, Hint::Sure(Enemy | Count) | Hint::Type));
    if is_one_of(&name, "waveinterval wavedelay wavegap wavecooldown nextwavein term waveterm") {
        Hint::Maybe(Pause)
    } else if let Some(hint) = known(&name).or_else(numbered) {
        hint
    } else if has(ENEMIES)
        && has("prefab scene type kind class groups list composition")
        && !is_stat(words)
        && !has("count amount num number max min")
        || has(ENEMIES)
            && has("id ids name key")
            && words.iter().all(|word| is_one_of(word, ENEMIES) || is_one_of(word, "spawn data id ids name key"))
    {
        Hint::Sure(Enemy)
    } else if has("count cnt amount num number") && words.iter().all(|word| is_one_of(word, COUNTING)) {
        Hint::Sure(Count)
    } else if has("max cap limit")
        && has("alive active concurrent simultaneous screen enemies monsters mobs")
        && !has("base per")
    {
        Hint::Maybe(Cap)
    } else if has("per") && has("second sec") && has("spawn spawns enemies budget") {
        Hint::Maybe(Rate)
    } else if has("lane path route road track spawner gate portal") && has("id index idx no number name") {
        Hint::Sure(Lane)
    } else if has("per") && has("count amount num number enemies spawns") && has("wave spawn interval batch row tick")
        || is_one_of(&name, "batch batchsize spawnbatch perspawn groupsize packsize cols columns")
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
        || is_wait && has("start initial before pre first") && !has("next")
        || is_timed && has("build before") && !has("next")
        || has("time") && has("first") && has("wave")
    {
        Hint::Sure(Delay)
    } else if has("break rest pause intermission between") || (is_wait || is_timed) && has("after next post end") {
        Hint::Maybe(Pause)
    } else if has("count amount quantity qty num number")
        && (has(ENEMIES) || has("speed armor armour shield range"))
        && !has("max mult multiplier scale scaling factor bonus per level")
    {
        Hint::Maybe(Count)
    } else if is_stat(words)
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
    let exact = |name: &str| KNOWN.iter().find(|(_, words)| is_one_of(name, words)).map(|(hint, _)| hint.clone());
    let is_label =
        |hint: &Hint| matches!(hint, Hint::Sure(Meaning::Wave | Meaning::Mission) | Hint::Maybe(Meaning::Mission));
    let suffixed =
        |name: &str| SUFFIXES.split(' ').find_map(|suffix| exact(name.strip_suffix(suffix)?).filter(is_label));
    let find = |name: &str| exact(name).or_else(|| suffixed(name));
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

/// Whether a title such as `# Wave 2: boss` or `第2波` numbers a wave or a level, and that number.
pub(super) fn numbered(text: &str) -> Option<(Meaning, &str)> {
    let (before, rest) = text.split_at(text.find(|letter: char| letter.is_ascii_digit())?);
    // `Wave 1-2` is a wave of its own.
    let end = rest.find(|letter: char| !letter.is_ascii_digit() && !matches!(letter, '-' | '.'));
    let (number, after) = rest.split_at(end.unwrap_or(rest.len()));
    let word = before.trim_matches(|letter: char| !letter.is_alphabetic() || letter == '第');
    let word = if word.is_empty() { after.split(|letter: char| !letter.is_alphabetic()).next()? } else { word };
    match Heading::new(word.strip_suffix('s').filter(|_| number.contains('-')).unwrap_or(word)).hint {
        Hint::Sure(own @ (Meaning::Wave | Meaning::Mission)) | Hint::Maybe(own @ Meaning::Mission) => {
            Some((own, number.trim_end_matches(['-', '.'])))
        }
        _ => None,
    }
}

/// The `4-6` of `Waves 4-6` or of `4-6 (boss)`. Any other label stays as it is.
pub(super) fn bare_label(text: &str) -> &str {
    let number = text.contains(char::is_alphabetic).then(|| numbered(text)).flatten();
    let number = number.filter(|own| own.0 == Meaning::Wave).map(|own| own.1);
    number
        .or_else(|| Some(text.split_once('(')?.0.trim()).filter(|own| own.starts_with(char::is_numeric)))
        .unwrap_or(text)
}

/// The number in a heading such as `Wave 2`, `W2` or `第2波`.
pub(super) fn wave_number(text: &str) -> Option<&str> {
    let titled = || numbered(text).filter(|own| own.0 == Meaning::Wave && (text.ends_with(own.1) || !text.is_ascii()));
    text.strip_prefix(['W', 'w']).filter(|number| number.parse::<u32>().is_ok()).or_else(|| Some(titled()?.1))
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
