//! A character sheet as a page.

use serde_json::Value;

use super::figures::counted;
use super::{Cell, Page, Table};
use crate::character::Character;
use crate::games::{Advancement, Budget};
use crate::text::text_of;

/// A table of more attributes than this is too wide for a terminal.
const MAX_ATTRIBUTE_COLUMNS: usize = 9;
/// The keys of a maneuver that share the last column.
const NOTES: [&str; 2] = ["effects", "kinds"];
/// The key that says that a maneuver takes all of a turn's APs, whatever its `ap` is.
const TAKES_ALL: &str = "all_aps";

pub fn sheet_page(character: &Character) -> Page {
    let mut page = Page::default();
    describe(character, &mut page);
    page
}

fn total(Budget { spent, budget }: Budget) -> [Cell; 3] {
    [Cell::text(format!("Spent, of a budget of {budget}")), Cell::blank(), Cell::number(spent)]
}

fn describe(sheet: &Character, page: &mut Page) {
    let verdict = match sheet.warnings.len() {
        0 => "legal".to_owned(),
        count if !sheet.is_legal => {
            format!("illegal, with {}", counted(count as u64, "warning"))
        }
        count => counted(count as u64, "warning"),
    };
    page.heading(format!("{}: {verdict}", sheet.name));
    page.fields(sheet.about.labelled());

    for figures in sheet
        .attributes
        .chunks(MAX_ATTRIBUTE_COLUMNS)
        .chain([&sheet.stats[..]])
        .filter(|it| !it.is_empty())
    {
        let values: Vec<Cell> = figures.iter().map(|figure| Cell::number(figure.value)).collect();
        page.table(Table::new(figures.iter().map(|figure| &figure.label), [values]));
    }
    let costs = sheet
        .costs
        .iter()
        .map(|it| [Cell::text(&it.name), Cell::text(&it.working), Cell::number(it.cp)]);
    if sheet.cp.budget > 0 || !sheet.costs.is_empty() {
        page.table(Table::new(["Bought", "Price", "CPs"], costs.chain([total(sheet.cp)])));
    }
    if let Some(Advancement { experience, steps }) = &sheet.advancement {
        let steps =
            steps.iter().map(|step| [Cell::text(&step.name), Cell::number(step.experience)]);
        let [label, _, spent] = total(*experience);
        page.table(Table::new(["Bought since", "Experience"], steps.chain([[label, spent]])));
    }
    if !sheet.equipment.is_empty() {
        page.paragraph(format!("Equipment: {}.", sheet.equipment.join(", ")));
    }
    if !sheet.maneuvers.is_empty() {
        page.table(maneuver_table(&sheet.maneuvers));
    }
    if !sheet.always_on.is_empty() {
        let rows = sheet.always_on.iter().map(|it| [Cell::text(&it.name), Cell::text(&it.effect)]);
        page.table(Table::new(["Always on", "What it does"], rows));
    }
    if !sheet.idle.is_empty() {
        page.paragraph(format!("These make no difference in a fight: {}.", sheet.idle.join(", ")));
    }
    if !sheet.warnings.is_empty() {
        page.list(sheet.warnings.iter().map(|warning| format!("Warning: {warning}.")).collect());
    }
    sheet.members.iter().for_each(|member| describe(member, page));
}

fn maneuver_table(maneuvers: &[Value]) -> Table {
    let keys = maneuvers[0].as_object().into_iter().flat_map(|it| it.keys()).map(String::as_str);
    let is_filled = |key: &&str| maneuvers.iter().any(|it| !it[*key].is_null());
    // The roll holds the Accuracy, and the table has no room for both.
    let is_repeated = |key: &str| key == "accuracy" && is_filled(&"roll");
    let has_column = |key: &&str| !NOTES.contains(key) && *key != TAKES_ALL && !is_repeated(key);
    let columns = Vec::from_iter(keys.filter(has_column).filter(is_filled));
    let row = |maneuver: &Value| {
        let cell = |&key: &&str| match key {
            "ap" if maneuver[TAKES_ALL] == true => {
                Cell::figure("all".to_owned(), f64::from(i16::MAX))
            }
            _ => Cell::of_json(key, &maneuver[key]),
        };
        let mut notes: Vec<String> = Vec::new();
        for note in NOTES.iter().filter_map(|key| maneuver[key].as_array()).flatten().map(text_of) {
            notes.extend((!notes.contains(&note)).then_some(note));
        }
        Vec::from_iter(columns.iter().map(cell).chain([Cell::text(notes.join(", "))]))
    };
    Table::new(columns.iter().copied().chain(["effects and kinds"]), maneuvers.iter().map(row))
}
