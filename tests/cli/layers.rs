//! The source keeps to the layout in `docs/maintainers/architecture.md`.

use std::fs;

use walkdir::WalkDir;

use crate::project;

/// Each module may import only those before it.
const LAYERS: &[&str] = &[
    "text",
    "error",
    "progress",
    "input",
    "store",
    "simd",
    "tactics",
    "ai",
    "engine",
    "stats",
    "practice",
    "settings",
    "games",
    "setup",
    "roster",
    "tuning",
    "character",
    "tournament",
    "reference",
    "benchmark",
    "studies",
    "promise",
    "regress",
    "balance",
    "report",
    "project",
    "cli",
];
/// These check every game through a whole roster, so they reach upwards.
const TESTS_OF_GAMES: [&str; 4] = ["conformance", "fuzz", "observability", "tests"];

/// The path and the text of each source file in a folder under `src`, or of the one file of that name.
fn sources(module: &str) -> Vec<(String, String)> {
    let roots = [project(&format!("src/{module}")), project(&format!("src/{module}.rs"))];
    let entries = roots.iter().flat_map(WalkDir::new).flatten();
    let files = entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "rs"));
    let sources: Vec<_> = files
        .map(|file| (file.path().display().to_string(), fs::read_to_string(file.path()).unwrap()))
        .collect();
    assert!(!sources.is_empty(), "there is no module {module}");
    sources
}

#[test]
fn imports_run_one_way() {
    for (at, module) in LAYERS.iter().copied().enumerate() {
        for (path, text) in sources(module) {
            let inner = path.rsplit("src").next().unwrap();
            if module == "games" && TESTS_OF_GAMES.iter().any(|name| inner.contains(name)) {
                continue;
            }
            for later in &LAYERS[at + 1..] {
                assert!(!text.contains(&format!("crate::{later}::")), "{path} imports {later}");
            }
            for library in ["clap::", "indicatif::"] {
                assert!(module == "cli" || !text.contains(library), "{path} uses {library}");
            }
        }
    }
}

#[test]
fn thrashs_catalogue_does_not_import_its_tactics() {
    for (path, text) in sources("games/thrash/catalogue") {
        assert!(!text.contains("thrash::tactics") && !text.contains("super::tactics"), "{path}");
    }
}
