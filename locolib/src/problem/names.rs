//! What was meant by a name that is not known.

/// The known name most like `name`, if any is close.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(likeness, _)| likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
        .map(|(_, candidate)| candidate)
}

/// A remedy for an unknown `name`: the nearest known one, or else the first few of them.
///
/// ```
/// let suggest = |name| locolib::problem::suggest(name, ["höhle"].into_iter()).unwrap();
/// assert_eq!(suggest("höhl"), "did you mean `höhle`?");
/// assert!(suggest("ho\u{308}hle").contains("accent")); // It looks the same.
/// ```
pub fn suggest<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    const SHOWN: usize = 8;
    if let Some(nearest) = nearest(name, known.clone()) {
        let has_loose_accent =
            |text: &str| text.contains(|mark| matches!(mark, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}'));
        let why = match has_loose_accent(name) != has_loose_accent(nearest) {
            true => " One of the two has an accent as a character of its own, so copy the name",
            false => "",
        };
        return Some(format!("did you mean `{nearest}`?{why}"));
    }
    let more = if known.clone().nth(SHOWN).is_some() { ", …" } else { "" };
    let shown: Vec<_> = known.take(SHOWN).map(|name| format!("`{name}`")).collect();
    (!shown.is_empty()).then(|| format!("add it, or use one of {}{more}", shown.join(", ")))
}
