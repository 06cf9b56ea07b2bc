//! LDtk 1.5.3's records with their usual values. Its loaders want every field.

use serde_json::Value;

/// The record `blank`, with the members of `own` in place of the usual ones.
pub(super) fn filled(blank: &str, own: Value) -> Value {
    let mut record: Value = serde_json::from_str(blank).expect("the blanks are JSON");
    set(&mut record, own);
    record
}

pub(super) fn set(record: &mut Value, members: Value) {
    if let (Value::Object(record), Value::Object(members)) = (record, members) {
        record.extend(members);
    }
}

pub(super) const PROJECT: &str = r##"{
    "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
        "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appAuthor": "locolib", "appVersion": "1.5.3",
        "url": "https://ldtk.io"},
    "jsonVersion": "1.5.3", "appBuildId": 0, "identifierStyle": "Free", "toc": [], "worldLayout": "Free",
    "worldGridWidth": 256, "worldGridHeight": 256, "defaultLevelWidth": 256, "defaultLevelHeight": 256,
    "defaultPivotX": 0, "defaultPivotY": 0, "defaultEntityWidth": 16, "defaultEntityHeight": 16,
    "bgColor": "#14161A", "defaultLevelBgColor": "#14161A", "minifyJson": true, "externalLevels": false,
    "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true,
    "pngFilePattern": null, "backupOnSave": false, "backupLimit": 10, "backupRelPath": null,
    "levelNamePattern": "Level_%idx", "tutorialDesc": null, "customCommands": [], "flags": [], "worlds": []}"##;

pub(super) const DEFINITIONS: &str =
    r#"{"layers": [], "entities": [], "tilesets": [], "enums": [], "externalEnums": [], "levelFields": []}"#;

pub(super) const LEVEL: &str = r##"{
    "worldDepth": 0, "__bgColor": "#14161A", "bgColor": null, "useAutoIdentifier": false, "bgRelPath": null,
    "bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5, "__smartColor": "#A6ADBA", "__bgPos": null,
    "externalRelPath": null, "__neighbours": []}"##;

pub(super) const TILESET: &str = r#"{"embedAtlas": null, "tags": [], "tagsSourceEnumUid": null, "enumTags": [], "customData": [], "savedSelections": []}"#;

pub(super) const LAYER: &str = r#"{
    "doc": null, "uiColor": null, "guideGridWid": 0, "guideGridHei": 0, "inactiveOpacity": 1, "hideInList": false,
    "hideFieldsWhenInactive": true, "canSelectWhenInactive": true, "renderInWorldView": true, "parallaxFactorX": 0,
    "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [], "excludedTags": [], "uiFilterTags": [],
    "autoTilesKilledByOtherLayerUid": null, "useAsyncRender": false, "intGridValues": [], "intGridValuesGroups": [],
    "autoRuleGroups": [], "autoSourceLayerDefUid": null, "tilesetDefUid": null, "tilePivotX": 0, "tilePivotY": 0,
    "biomeFieldUid": null}"#;

pub(super) const LAYER_INSTANCE: &str = r#"{
    "__tilesetDefUid": null, "__tilesetRelPath": null, "pxOffsetX": 0, "pxOffsetY": 0, "optionalRules": [],
    "intGridCsv": [], "autoLayerTiles": [], "seed": 0, "overrideTilesetUid": null, "gridTiles": [],
    "entityInstances": [], "visible": true}"#;

pub(super) const ENTITY: &str = r##"{
    "tags": [], "exportToToc": false, "allowOutOfBounds": true, "doc": null, "width": 16, "height": 16,
    "resizableX": true, "resizableY": true, "minWidth": null, "maxWidth": null, "minHeight": null, "maxHeight": null,
    "keepAspectRatio": false, "tileOpacity": 1, "fillOpacity": 0.1, "lineOpacity": 1, "hollow": true,
    "color": "#F0D94A", "renderMode": "Rectangle", "showName": false, "tilesetId": null, "tileRenderMode": "FitInside",
    "tileRect": null, "uiTileRect": null, "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
    "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 0.5}"##;

pub(super) const FIELD: &str = r#"{
    "doc": null, "isArray": false, "canBeNull": true, "arrayMinLength": null, "arrayMaxLength": null,
    "editorDisplayMode": "Hidden", "editorDisplayScale": 1, "editorDisplayPos": "Above",
    "editorLinkStyle": "StraightArrow", "editorDisplayColor": null, "editorAlwaysShow": false,
    "editorShowInWorld": true, "editorCutLongValues": true, "editorTextSuffix": null, "editorTextPrefix": null,
    "useForSmartColor": false, "exportToToc": false, "searchable": false, "min": null, "max": null, "regex": null,
    "acceptFileTypes": null, "defaultOverride": null, "textLanguageMode": null, "symmetricalRef": false,
    "autoChainRef": false, "allowOutOfLevelRef": false, "allowedRefs": "Any", "allowedRefsEntityUid": null,
    "allowedRefTags": [], "tilesetUid": null}"#;
