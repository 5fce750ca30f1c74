//! What one more point buys.

use super::{method, some_of, word};
use crate::Error;
use crate::report::charts::{BarChart, Chart, Plot};
use crate::report::figures::{short_rate, so_many_points};
use crate::report::{Cell, Page, Report, Table};
use crate::stats::Columns;
use crate::studies::DifferenceVerdict;
use crate::studies::weights::StatWeights;

pub fn weights(weights: &StatWeights) -> Result<Report, Error> {
    let mut page = Page::default();
    let title = format!("What one more point buys {}", weights.build);
    page.heading(&title);
    page.findings(findings(weights));
    page.setup(&weights.header.setup);
    let rows = weights.weights.iter().map(|it| {
        [
            Cell::text(&it.name),
            Cell::points(it.win_rate_gain),
            Cell::or_undefined(it.cp, |cp| Cell::number((100.0 * cp).round() / 100.0)),
            Cell::or_undefined(it.gain_per_cp, Cell::points),
            Cell::text(word(it.verdict)),
        ]
    });
    page.table(Table::new(["One more", "Gain", "CP", "For each CP", "Verdict"], rows));
    page.paragraph(format!(
        "{} scores {} as it is. {}",
        weights.build,
        short_rate(weights.score),
        method(&weights.header)
    ));
    let bars =
        BarChart::of_gains(weights.weights.iter().map(|it| (it.name.clone(), it.win_rate_gain)));
    let chart = Chart::new(
        title,
        "Win rate gained against the field, with its 95% interval.",
        Plot::Bars(bars),
    );
    let frame = Columns::of(&weights.weights)
        .text("name", |it| &it.name)
        .text("key", |it| &it.key)
        .estimate("win_rate_gain", |it| it.win_rate_gain)
        .number("cp", |it| it.cp)
        .estimate("gain_per_cp", |it| it.gain_per_cp)
        .text("verdict", |it| it.verdict)
        .settled(|it| it.win_rate_gain)
        .frame()?;
    let gains = weights.weights.iter().map(|it| it.win_rate_gain).collect();
    Ok(Report::new(page, weights)?
        .precision(weights.header.precision, gains)
        .table("weights", frame)
        .chart("weights", chart))
}

fn findings(weights: &StatWeights) -> Vec<String> {
    let clear: Vec<_> =
        weights.weights.iter().filter(|it| it.verdict == DifferenceVerdict::Better).collect();
    let Some(best) = clear.first() else {
        return vec!["No one point brings a clear gain.".to_owned()];
    };
    let mut findings =
        vec![format!("{} buys the most: {}.", best.name, so_many_points(best.win_rate_gain))];
    let rivals =
        clear[1..].iter().filter(|it| best.win_rate_gain.minus(it.win_rate_gain).low <= 0.0);
    let rivals = some_of(rivals.map(|it| it.name.clone()));
    findings.extend(
        (!rivals.is_empty()).then(|| format!("No clear difference between that and {rivals}.")),
    );
    let priced = clear.iter().filter_map(|it| Some((&it.name, it.gain_per_cp?)));
    let cheapest = priced.max_by(|(_, a), (_, b)| a.low.total_cmp(&b.low));
    findings.extend(cheapest.map(|(name, gain)| {
        format!("The surest bargain is {name}: {} for each CP.", so_many_points(gain))
    }));
    findings
}
