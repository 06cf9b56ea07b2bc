//! Assets that are glTF files.

/// The file that an asset such as `gate.glb` or `kit.gltf#gate` names, and the model in it. `None` for other assets.
pub(crate) fn model_asset(asset: &str) -> Option<(&str, &str)> {
    let cuts = asset.match_indices('#').map(|(at, _)| (&asset[..at], &asset[at + 1..]));
    cuts.chain([(asset, "")]).find(|(file, _)| {
        file.rsplit_once('.').is_some_and(|(_, end)| ["gltf", "glb"].iter().any(|it| end.eq_ignore_ascii_case(it)))
    })
}
