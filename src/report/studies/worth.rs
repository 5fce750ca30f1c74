//! What each maneuver or modifier is worth.

use super::{method, some_of};
use crate::Error;
use crate::report::charts::{Chart, Plot, ScatterPlot, ScatterPoint};
use crate::report::figures::{self, counted, points, short_rate, so_many_points};
use crate::report::{Cell, Page, Report, Table};
use crate::stats::{Columns, Estimate, sort_descending};
use crate::studies::peers::{AmongPeers, Mend, PeerVerdict};
use crate::studies::worth::{PriceVerdict, Worth, Worths};

/// The report of `maneuvers`. `noun` is what one entry is called.
pub fn worths(worths: &Worths, noun: &str) -> Result<Report, Error> {
    let mut page = Page::default();
    let cost_unit = worths.header.setup.terms.cost_unit;
    page.heading(format!("What each {noun} is worth"));
    page.findings(findings(worths));
    page.setup(&worths.header.setup);
    page.table(price_table(&worths.maneuvers));
    page.paragraph(format!(
        "Each is tried on {}, who scores {}, with whatever it requires. A gain is against the same fighter without it. A verdict sets it against the best other use of its CPs. {}",
        worths.build,
        short_rate(worths.score),
        method(&worths.header)
    ));

    show_peers(&mut page, worths, noun);

    page.heading(format!("Damage per {cost_unit}"));
    let mut by_damage: Vec<&Worth> = worths.maneuvers.iter().collect();
    by_damage.retain(|it| it.ap.is_some() || it.damage_per_ap.is_some());
    sort_descending(&mut by_damage, &|it| measured_damage(it).map_or(-1.0, |it| it.value));
    let damages = by_damage.iter().map(|it| {
        let paper = it.paper_damage_per_ap;
        let exact = |figure: f64| Cell::figure(format!("{figure:.3}"), figure);
        [
            Cell::text(&it.name),
            Cell::text(&it.category),
            Cell::or_undefined(it.ap, Cell::number),
            Cell::or_undefined(paper, |paper| exact(paper.undefended)),
            Cell::or_undefined(paper, |paper| exact(paper.defended)),
            Cell::or_undefined(it.damage_per_ap_interval, Cell::measured),
        ]
    });
    match by_damage.is_empty() {
        true => {
            page.paragraph(format!("None of these is an attack, so it is {}.", figures::UNDEFINED))
        }
        false => page.table(Table::new(
            ["Name", "Category", cost_unit, "On paper", "Defended", "When favoured"],
            damages,
        )),
    }

    page.heading("What else CPs buy");
    let alternatives = worths
        .alternatives
        .iter()
        .map(|it| [Cell::text(&it.name), Cell::number(it.cp), Cell::points(it.win_rate_gain)]);
    page.table(Table::new(["Purchase", "CP", "Gain"], alternatives));
    let alternatives = Columns::of(&worths.alternatives)
        .text("name", |it| &it.name)
        .number("cp", |it| it.cp)
        .estimate("win_rate_gain", |it| it.win_rate_gain);
    let gains = worths.maneuvers.iter().filter_map(|it| it.win_rate_gain).collect();

    Ok(Report::new(page, worths)?
        .precision(worths.header.precision, gains)
        .table("worth", worth_columns(&worths.maneuvers).frame()?)
        .table("alternatives", alternatives.frame()?)
        .chart("gain-by-cp", gain_chart(worths, noun))
        .chart("damage-by-ap", damage_chart(worths, noun)))
}

fn worth_columns(worths: &[Worth]) -> Columns<'_, Worth> {
    Columns::of(worths)
        .text("name", |it| &it.name)
        .text("category", |it| &it.category)
        .whole("cp", |it| it.cp)
        .whole("ap", |it| it.ap)
        .text("given", |it| it.given.join("; "))
        .number("paper_damage_per_ap_undefended", |it| {
            it.paper_damage_per_ap.map(|paper| paper.undefended)
        })
        .number("paper_damage_per_ap_defended", |it| {
            it.paper_damage_per_ap.map(|paper| paper.defended)
        })
        .number("damage_per_ap", |it| it.damage_per_ap)
        .estimate("damage_per_ap_interval", |it| it.damage_per_ap_interval)
        .estimate("win_rate_gain", |it| it.win_rate_gain)
        .estimate("gain_per_cp", |it| it.gain_per_cp)
        .number("fair_cp_low", |it| it.fair_cp.map(|fair| fair.low))
        .number("fair_cp_high", |it| it.fair_cp.map(|fair| fair.high))
        .estimate("pick_rate", |it| it.pick_rate)
        .estimate("uses_per_fight", |it| it.uses_per_fight)
        .text("verdict", |it| it.verdict)
        .text("dominated_by", |it| &it.dominated_by)
        .settled(|it| it.win_rate_gain)
        .whole("rank_among_peers", |it| it.among_peers.as_ref().map(|it| it.rank))
        .whole("peers", |it| it.among_peers.as_ref().map(|it| it.peers.len()))
        .text("verdict_among_peers", |it| it.among_peers.as_ref().map(|it| it.verdict))
}

fn show_peers(page: &mut Page, worths: &Worths, noun: &str) {
    let ranked = Vec::from_iter(
        worths.maneuvers.iter().filter_map(|it| Some((it, it.among_peers.as_ref()?))),
    );
    if ranked.is_empty() {
        return;
    }
    page.heading(format!("Beside the book's {noun}s of the same category and price"));
    let row = |&(worth, among): &(&Worth, &AmongPeers)| {
        let mut peers = Vec::from_iter(&among.peers);
        sort_descending(&mut peers, &|peer| peer.win_rate_gain.value);
        let [low, high] = among.usual_gains.map(|gain| (100.0 * gain.value).round() + 0.0);
        [
            Cell::text(&worth.name),
            Cell::figure(format!("{} of {}", among.rank, peers.len() + 1), among.rank as f64),
            Cell::figure(format!("{low:+} to {high:+}"), high),
            Cell::text(format!("{} ({})", peers[0].name, points(peers[0].win_rate_gain))),
            Cell::text(match among.verdict {
                PeerVerdict::Above => "too strong",
                PeerVerdict::Below => "too weak",
                PeerVerdict::InLine => "in line",
                PeerVerdict::Unclear => "unclear",
            }),
        ]
    };
    page.table(Table::new(
        ["Name", "Rank", "Usual gain", "Best of the others", "Verdict"],
        ranked.iter().map(row),
    ));
    let is_out_of_line = |(_, among): &&(_, &AmongPeers)| {
        matches!(among.verdict, PeerVerdict::Above | PeerVerdict::Below)
    };
    let mends = ranked.iter().filter(is_out_of_line).map(|(worth, among)| {
        let change = |Mend { key, from, to, win_rate_gain }: &Mend| {
            let figure = key.rsplit('.').next().unwrap_or_default();
            format!("{figure} from {from} to {to} (it then gains {})", points(*win_rate_gain))
        };
        match Vec::from_iter(among.mends.iter().map(change)).join(", or ") {
            none if none.is_empty() => format!(
                "{}: no small change of one figure brings it into line, so change its price.",
                worth.name
            ),
            changes => format!("{}: change {changes}.", worth.name),
        }
    });
    let mends = Vec::from_iter(mends);
    if !mends.is_empty() {
        page.heading("What would bring them into line");
        page.list(mends);
    }
}

/// An entry's damage per AP, unless it could so seldom be used that the figure says little.
fn measured_damage(worth: &Worth) -> Option<Estimate> {
    worth.damage_per_ap_interval.filter(|it| it.value > 0.0 && it.half_width() < it.value / 2.0)
}

pub fn price_table(worths: &[Worth]) -> Table {
    let gains = worths.iter().map(|it| {
        let fair = Cell::or_undefined(it.fair_cp, |fair| {
            // Only a drawback can have a price below 0.
            let min = if it.cp < 0 { f64::MIN } else { 0.0 };
            let [low, high] = [fair.low, fair.high].map(|end| end.max(min));
            Cell::figure(format!("{} to {}", low.floor() + 0.0, high.ceil() + 0.0), low)
        });
        let picked = Cell::or_undefined(it.pick_rate, |rate| Cell::whole_percent(rate.value));
        [
            Cell::text(&it.name),
            Cell::number(it.cp),
            Cell::or_undefined(it.win_rate_gain, Cell::points),
            Cell::or_undefined(it.gain_per_cp, Cell::points),
            fair,
            picked,
            Cell::text(verdict(it)),
        ]
    });
    Table::new(["Name", "CP", "Gain", "For each CP", "Fair CP", "Picked", "Verdict"], gains)
}

fn verdict(worth: &Worth) -> String {
    match worth.verdict {
        PriceVerdict::Underpriced => "underpriced".to_owned(),
        PriceVerdict::Unpriced => "unpriced".to_owned(),
        PriceVerdict::Unclear => "unclear".to_owned(),
        PriceVerdict::Fair => "fair".to_owned(),
        PriceVerdict::Overpriced => "overpriced".to_owned(),
        PriceVerdict::NeverWorthUsing => "never worth using".to_owned(),
        PriceVerdict::Dominated => {
            format!("dominated by {}", worth.dominated_by.as_deref().unwrap_or_default())
        }
    }
}

fn findings(worths: &Worths) -> Vec<String> {
    let Some(best) = worths.maneuvers.first() else { return Vec::new() };
    let mut findings = vec![match best.win_rate_gain {
        Some(gain) if gain.low > 0.0 => format!(
            "{} gains {}{} for {} CP. The verdict on its price: {}.",
            best.name,
            if worths.maneuvers.len() > 1 { "the most: " } else { "" },
            so_many_points(gain),
            best.cp,
            verdict(best)
        ),
        Some(gain) => {
            let does = if gain.high < 0.0 { "is a loss" } else { "makes no clear difference" };
            format!(
                "{} {does} ({}). The verdict on its price: {}.",
                best.name,
                points(gain),
                verdict(best)
            )
        }
        None => format!(
            "{} has no price here, since {} or its tactics cannot do without it.",
            best.name, worths.build
        ),
    }];
    for (judgement, title) in [(PeerVerdict::Above, "Stronger"), (PeerVerdict::Below, "Weaker")] {
        let judged = worths
            .maneuvers
            .iter()
            .filter(|it| it.among_peers.as_ref().is_some_and(|it| it.verdict == judgement));
        let names = some_of(judged.map(|it| it.name.clone()));
        findings.extend(
            (!names.is_empty()).then(|| {
                format!("{title} than the book's own of that category and price: {names}.")
            }),
        );
    }
    for (judgement, title) in [
        (PriceVerdict::Underpriced, "Underpriced"),
        (PriceVerdict::Overpriced, "Overpriced, beside the best other use of the CPs"),
        (PriceVerdict::NeverWorthUsing, "Never worth using"),
        (PriceVerdict::Dominated, "Dominated"),
    ] {
        let judged = worths
            .maneuvers
            .iter()
            .filter(|it| it.verdict == judgement && worths.maneuvers.len() > 1);
        let names = some_of(judged.map(|it| it.name.clone()));
        findings.extend((!names.is_empty()).then(|| format!("{title}: {names}.")));
    }
    findings
}

fn point(entry: &Worth, cost: i16, worth: Estimate, figures: String) -> ScatterPoint {
    let label = entry.name.clone() + if worth.is_unsettled { " (unsettled)" } else { "" };
    ScatterPoint { label, category: entry.category.clone(), cost, worth, figures }
}

/// A chart of these points, whose caption explains the frontier if there is one.
fn scatter(
    title: String,
    caption: &str,
    points: Vec<ScatterPoint>,
    [cost, worth]: [&str; 2],
) -> Chart {
    let categories = Vec::from_iter(points.iter().map(|it| it.category.clone()));
    let frontier = " The grey line joins the best at each cost.";
    let caption = if points.is_empty() { "There is nothing to draw." } else { caption };
    let plot = ScatterPlot::new(points, &Vec::from_iter(&categories), cost, worth);
    Chart::new(
        title,
        caption.to_owned() + if plot.has_frontier() { frontier } else { "" },
        Plot::Scatter(plot),
    )
}

fn gain_chart(worths: &Worths, noun: &str) -> Chart {
    let gains = worths.maneuvers.iter().filter_map(|it| {
        let gain = it.win_rate_gain?;
        let figures = format!("{} CP, {}, {}", it.cp, so_many_points(gain), verdict(it));
        Some(point(it, it.cp, gain.per(0.01)?, figures))
    });
    scatter(
        format!("What each {noun} wins, for its CPs"),
        "Win rate gained by owning it, with its 95% interval.",
        gains.collect(),
        ["CP cost", "Points of win rate gained"],
    )
}

fn damage_chart(worths: &Worths, noun: &str) -> Chart {
    let cost_unit = worths.header.setup.terms.cost_unit;
    let damages = worths.maneuvers.iter().filter_map(|it| {
        let (cost, damage) = (it.ap.filter(|&ap| ap > 0)?, measured_damage(it)?);
        let figures = format!(
            "{}, {} damage for each",
            counted(cost as u64, cost_unit),
            figures::measured(damage)
        );
        Some(point(it, cost, damage, figures))
    });
    let damage = format!("Damage per {cost_unit}");
    scatter(
        format!("{damage} of each {noun}"),
        "In fights where it is used whenever it can be, with its 95% interval.",
        damages.collect(),
        [&format!("{cost_unit} cost"), &damage],
    )
}
