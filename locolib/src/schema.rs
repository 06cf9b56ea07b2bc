//! JSON Schemas for every file, generated from the types.

use schemars::{JsonSchema, schema_for};

/// The name and the text of each schema, such as `project.schema.json`.
pub fn schemas() -> Vec<(String, String)> {
    vec![
        schema::<crate::Project>("project"),
        schema::<crate::level::Level>("level"),
        schema::<crate::waves::WaveTable>("waves"),
        #[cfg(feature = "train")]
        schema::<crate::mission::Event>("event"),
        schema::<crate::mission::Replay>("replay"),
        #[cfg(all(feature = "analysis", feature = "train"))]
        schema::<crate::analysis::Balance>("balance"),
        #[cfg(feature = "analysis")]
        schema::<crate::analysis::Report>("report"),
        #[cfg(feature = "export")]
        schema::<crate::export::Scene>("scene"),
        #[cfg(feature = "export")]
        schema::<crate::export::ExportedMission>("mission"),
        #[cfg(feature = "export")]
        schema::<crate::export::Index>("index"),
        #[cfg(feature = "analysis")]
        schema::<crate::analysis::Sweep>("sweep"),
        #[cfg(feature = "analysis")]
        schema::<crate::analysis::KitReport>("kit-report"),
        schema::<crate::playthrough::Save<crate::playthrough::PlaythroughState>>("save"),
        schema::<crate::playthrough::Save<crate::playthrough::HighScores>>("scores"),
        schema::<crate::playthrough::Save<crate::level::SavedStream>>("stream"),
        // Each kind of file has a line here.
    ]
}

fn schema<T: JsonSchema>(name: &str) -> (String, String) {
    (format!("{name}.schema.json"), crate::file::Syntax::Json.write(&schema_for!(T)))
}
