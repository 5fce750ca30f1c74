//! The HTML report, in a headless browser.

use std::process::Command;

use serde_json::{Value, json};

use crate::Workspace;

/// Uses the page as a reader would, and leaves only a comment with what it saw.
const READER: &str = r#"<script>
const seen = {};
const names = (table) => [...table.tBodies[0].rows].map((row) => row.cells[1].textContent);
const standings = document.querySelector(".sortable");
const clickOn = (text) => [...standings.querySelectorAll("button")].find((it) => it.textContent === text).click();
seen.first = document.querySelector("h1 + *").className;
seen.ranked = names(standings);
clickOn("Losses");
seen.byLosses = names(standings);
clickOn("Losses");
seen.byLossesAgain = names(standings);
seen.overflows = document.documentElement.scrollWidth > innerWidth;
seen.isDark = parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128;
seen.charts = document.querySelectorAll("figure svg").length;
document.querySelector(".matrix tbody tr:last-child button").click();
seen.matchup = [...document.querySelectorAll("dialog[open] h3")].map((it) => it.textContent.split(":")[0]);
seen.tellsAFight = document.querySelector("dialog").textContent.includes("Turn 1, at distance");
document.querySelector("dialog form button").click();
seen.closes = !document.querySelector("dialog").open;
seen.fetched = performance.getEntriesByType("resource").length;
document.documentElement.replaceChildren(document.createComment(JSON.stringify(seen)));
</script>"#;

fn read_in_browser(workspace: &Workspace, width: u32, is_dark: bool) -> Value {
    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    browser.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    browser
        .arg(format!("--user-data-dir={}", workspace.path(&format!("profile-{width}")).display()));
    browser.arg(format!("--window-size={width},900"));
    browser.arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!is_dark)));
    // Chromium will not start its sandbox as root.
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    browser.args(is_root.then_some("--no-sandbox"));
    let output = browser
        .arg(workspace.path("alone.html"))
        .output()
        .expect("install Chromium, or set CHROMIUM");
    let page = String::from_utf8(output.stdout).unwrap();
    let seen = page.split_once("<!--").and_then(|(_, rest)| rest.rsplit_once("-->"));
    let (seen, _) = seen.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    serde_json::from_str(seen).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_sorts_and_opens_matchups_wide_and_narrow_light_and_dark() {
    let (workspace, idler) = (Workspace::new(), "</template><script>Idler");
    workspace.fighter("idler.toml", idler, Some("attack = []\ndefend = []"));
    workspace.ok("tournament . --fights 2000 --out report");
    workspace.write(
        "alone.html",
        workspace.read("report/index.html").replace("</body>", &format!("{READER}</body>")),
    );
    for (width, is_dark) in [(1280, false), (500, true)] {
        let expected = json!({
            "first": "findings",
            "ranked": ["Judoka", "Karateka", idler],
            "byLosses": [idler, "Karateka", "Judoka"],
            "byLossesAgain": ["Judoka", "Karateka", idler],
            "overflows": false,
            "isDark": is_dark,
            "charts": 5,
            "matchup": [format!("{idler} against Judoka"), format!("What {idler} did"), "What Judoka did", "How the turns were spent", "A typical fight"],
            "tellsAFight": true,
            "closes": true,
            "fetched": 0,
        });
        assert_eq!(read_in_browser(&workspace, width, is_dark), expected);
    }
}
