//! The files that the manual shows are legal.

use walkdir::WalkDir;

use crate::{Workspace, project};

/// The keys at the top of a file that show what kind of file it is.
fn has_key(table: &toml::Table, keys: &[&str]) -> bool {
    keys.iter().any(|&key| table.contains_key(key))
}

#[test]
fn every_whole_build_and_every_set_of_rules_in_the_manual_is_legal() {
    let workspace = Workspace::new();
    let pages = WalkDir::new(project("docs")).into_iter().flatten().map(|entry| entry.into_path());
    let pages = pages
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([project("README.md")]);
    let mut checked = 0;
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        for sample in text.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            let table: toml::Table =
                sample.parse().unwrap_or_else(|fault| panic!("{}: {fault}", page.display()));
            // A sample without `format` is a fragment, and a team or a project names files that are not here.
            if !has_key(&table, &["format"]) || has_key(&table, &["members", "fuzion", "roster"]) {
                continue;
            }
            workspace.write("sample.toml", sample);
            let output = workspace.run(if has_key(&table, &["name"]) {
                "check --strict sample.toml"
            } else {
                "list dials --rules sample.toml"
            });
            assert_eq!(output.code, 0, "{}:\n{sample}\n{}", page.display(), output.stderr);
            checked += 1;
        }
    }
    assert!(checked >= 8, "only {checked} samples were found");
}

#[test]
fn the_example_patch_keeps_the_shipped_builds_legal() {
    let workspace = Workspace::new();
    workspace.copy_in("builds/thrash", "builds");
    workspace.copy_in("docs/examples/thrash-patch/patched-builds", "builds");
    workspace.copy_in("docs/examples/thrash-patch", "patch");
    workspace.ok("check --strict builds --rules patch/patch.toml");
}
