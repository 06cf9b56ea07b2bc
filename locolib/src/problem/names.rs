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
pub fn suggest<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    const SHOWN: usize = 8;
    if let Some(nearest) = nearest(name, known.clone()) {
        return Some(format!("did you mean `{nearest}`?"));
    }
    let more = if known.clone().nth(SHOWN).is_some() { ", …" } else { "" };
    let shown: Vec<_> = known.take(SHOWN).map(|name| format!("`{name}`")).collect();
    (!shown.is_empty()).then(|| format!("add it, or use one of {}{more}", shown.join(", ")))
}
