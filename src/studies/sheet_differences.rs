//! What differs between two sheets, with each difference listed once.

use serde::Serialize;
use serde_json::Value;

use crate::games::{Sheet, Topic};
use crate::input::Key;
use crate::stats::sort_by_key;

/// The keys of a maneuver's row that would only repeat a difference which is listed elsewhere.
const DERIVED_KEYS: [&str; 3] = ["name", "roll", "kinds"];

/// One thing in which two sheets differ. A side is `None` if that sheet lacks the thing.
#[derive(Serialize)]
pub struct SheetDifference {
    pub name: String,
    pub base: Option<String>,
    pub other: Option<String>,
}

/// All that one sheet says of one thing.
struct SheetItem {
    topic: Topic,
    name: String,
    key: Key,
    values: Vec<String>,
    /// The figures of a maneuver. They are shown only if both sheets have the maneuver.
    figures: Vec<String>,
}

/// All the items of one sheet.
#[derive(Default)]
struct SheetItems(Vec<SheetItem>);

/// Lists how two sheets differ. Tactics are left out unless the builds play by them.
pub fn sheet_differences(sheets: [&Sheet; 2], with_tactics: bool) -> Vec<SheetDifference> {
    let [base, other] = sheets.map(|sheet| SheetItems::of(sheet, with_tactics));
    if !sheets.iter().any(|sheet| is_team(sheet)) {
        let mut differences = base.differences(&other);
        if let ([base], [other]) = (&*sheets[0].members, &*sheets[1].members) {
            differences.extend(of_members([base, other], with_tactics));
        }
        return differences;
    }

    // Beside a team, a lone build counts as a team of one.
    let members = sheets
        .map(|sheet| if is_team(sheet) { &sheet.members } else { std::slice::from_ref(sheet) });
    let with_members = |sheet: &Sheet, members: &[Sheet], items: SheetItems| {
        let mut items = if is_team(sheet) { items } else { SheetItems::default() };
        members.iter().for_each(|it| items.add(Topic::Team, "Members", &it.name.value));
        items
    };
    let base = with_members(sheets[0], members[0], base);
    let other = with_members(sheets[1], members[1], other);
    let mut differences = base.differences(&other);
    for pair in paired(members) {
        differences.extend(of_members(pair, with_tactics));
    }
    differences
}

fn is_team(sheet: &Sheet) -> bool {
    sheet.stats.is_empty()
}

/// Pairs the members of two teams by name, and then the rest in order.
fn paired([base, other]: [&[Sheet]; 2]) -> Vec<[&Sheet; 2]> {
    let are_namesakes = |a: &Sheet, b: &Sheet| Key::new(&a.name).matches(&b.name);
    let mut rest = other.iter().filter(|it| !base.iter().any(|own| are_namesakes(own, it)));
    let with_partner = |own| {
        let namesake = other.iter().find(|it| are_namesakes(own, it));
        Some([own, namesake.or_else(|| rest.next())?])
    };
    base.iter().filter_map(with_partner).collect()
}

/// The differences between two members or companions, each under its owner's name.
fn of_members(pair: [&Sheet; 2], with_tactics: bool) -> Vec<SheetDifference> {
    let owner = match pair.map(|sheet| sheet.name.as_str()) {
        [base, other] if Key::new(base).matches(other) => base.to_owned(),
        [base, other] => format!("{base} / {other}"),
    };
    let mut differences = sheet_differences(pair, with_tactics);
    differences.iter_mut().for_each(|it| it.name = format!("{owner}: {}", it.name));
    differences
}

impl SheetItems {
    fn of(sheet: &Sheet, with_tactics: bool) -> SheetItems {
        let mut items = SheetItems::default();
        for (topic, figures) in [(Topic::Attribute, &sheet.attributes), (Topic::Stat, &sheet.stats)]
        {
            figures.iter().for_each(|figure| items.add(topic, &figure.label, figure.value));
        }
        for detail in sheet.details.iter().filter(|it| with_tactics || it.topic != Topic::Tactics) {
            items.add(detail.topic, &detail.name, &detail.value);
        }
        items.add_figures(&sheet.maneuvers);
        // A team's totals would repeat those of its members.
        if !is_team(sheet) {
            items.add(Topic::Budget, "CPs spent", sheet.cp.spent);
            items.add(Topic::Budget, "CP budget", sheet.cp.budget);
        }
        if let Some(advancement) = &sheet.advancement {
            items.add(Topic::Budget, "Experience spent", advancement.experience.spent);
            items.add(Topic::Budget, "Experience earned", advancement.experience.budget);
        }
        items
    }

    fn position(&self, topic: Topic, key: &Key) -> Option<usize> {
        self.0.iter().position(|item| item.topic == topic && item.key == *key)
    }

    fn entry(&mut self, topic: Topic, name: &str) -> &mut SheetItem {
        let key = Key::new(name);
        let at = self.position(topic, &key).unwrap_or(self.0.len());
        if at == self.0.len() {
            self.0.push(SheetItem {
                topic,
                name: name.to_owned(),
                key,
                values: Vec::new(),
                figures: Vec::new(),
            });
        }
        &mut self.0[at]
    }

    fn add(&mut self, topic: Topic, name: &str, value: impl ToString) {
        self.entry(topic, name).values.push(value.to_string());
    }

    /// Adds the figures of the maneuvers. A maneuver has a row for each of its uses, such as an
    /// attack and a defence.
    fn add_figures(&mut self, rows: &[Value]) {
        for row in rows {
            let Some((name, figures)) = row["name"].as_str().zip(row.as_object()) else { continue };
            let has_more_uses = rows.iter().any(|it| it["name"] == name && it["use"] != row["use"]);
            let of_use = row["use"].as_str().filter(|_| has_more_uses);
            let of_use = of_use.map(|it| format!(" as {it}")).unwrap_or_default();
            let item = self.entry(Topic::Maneuver, name);
            if item.values.is_empty() {
                item.values.push("free".to_owned());
            }
            let figures = figures.iter().filter(|(key, _)| !DERIVED_KEYS.contains(&key.as_str()));
            item.figures
                .extend(figures.map(|(key, value)| format!("{key} {}{of_use}", text(value))));
        }
    }

    fn differences(&self, other: &SheetItems) -> Vec<SheetDifference> {
        let added = other.0.iter().filter(|item| self.position(item.topic, &item.key).is_none());
        let mut changed = Vec::new();
        for item in self.0.iter().chain(added) {
            let find = |items: &SheetItems| items.position(item.topic, &item.key);
            let sides = match [self, other].map(|items| find(items).map(|at| &items.0[at])) {
                [Some(base), Some(other)] if base.is_like(other) => continue,
                [Some(base), Some(other)] => [base.apart_from(other), other.apart_from(base)],
                sides => sides.map(|side| side.and_then(|item| item.joined(&item.values))),
            };
            changed.push((item, sides));
        }
        sort_by_key(&mut changed, &|(item, _)| item.topic);
        let difference = |(item, [base, other]): &(&SheetItem, [Option<String>; 2])| {
            let is_shared =
                changed.iter().any(|(it, _)| it.key == item.key && it.topic != item.topic);
            let topic = format!("{:?}", item.topic).to_lowercase();
            let name =
                if is_shared { format!("{} ({topic})", item.name) } else { item.name.clone() };
            SheetDifference { name, base: base.clone(), other: other.clone() }
        };
        changed.iter().map(difference).collect()
    }
}

impl SheetItem {
    fn is_like(&self, other: &SheetItem) -> bool {
        self.values.len() == other.values.len()
            && common_prefix(self.values.iter().zip(&other.values)) == self.values.len()
            && self.figures == other.figures
    }

    /// The text to show for this item beside the other sheet's version of it.
    fn apart_from(&self, other: &SheetItem) -> Option<String> {
        let (own, others) = (&self.values, &other.values);
        match self.topic {
            Topic::Maneuver => {
                let is_shared = |it: &String| others.contains(it) || other.figures.contains(it);
                let all = own.iter().chain(&self.figures);
                self.joined(&all.filter(|it| !is_shared(it)).cloned().collect::<Vec<_>>())
            }
            // The lines that two lists begin and end with are left out.
            Topic::Tactics => {
                let start = common_prefix(own.iter().zip(others));
                let end =
                    common_prefix(own[start..].iter().rev().zip(others[start..].iter().rev()));
                let gap = |lines: usize| vec!["…".to_owned(); lines.min(1)];
                self.joined(&[gap(start), own[start..own.len() - end].to_vec(), gap(end)].concat())
            }
            _ => self.joined(own),
        }
    }

    fn joined(&self, values: &[String]) -> Option<String> {
        let joint =
            if matches!(self.topic, Topic::Maneuver | Topic::Tactics) { "; " } else { ", " };
        (!values.is_empty()).then(|| values.join(joint))
    }
}

/// How many pairs, from the first, differ in nothing but case.
fn common_prefix<'a>(pairs: impl Iterator<Item = (&'a String, &'a String)>) -> usize {
    pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

fn text(figure: &Value) -> String {
    match figure {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        _ => figure.to_string(),
    }
}
