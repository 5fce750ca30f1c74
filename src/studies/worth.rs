//! What each maneuver or modifier is worth, for its APs and its CPs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::candidate::{Candidate, Contrast};
use super::evaluator::{FieldEvaluator, StudyHeader};
use super::peers::{self, AmongPeers, Book, Peer};
use super::prices::{Alternative, PriceRange, fair_price};
use super::runs::{EvaluationRun, RunLength};
use crate::Error;
use crate::games::{Experiment, Paper};
use crate::input::Node;
use crate::practice::Effort;
use crate::stats::{Estimate, SETTLED_REACH, sort_by_key, sort_descending};
use crate::store::Shard;

/// Each alternative use of CPs is tried at roughly these prices.
const ALTERNATIVE_CPS: [f64; 2] = [4.0, 12.0];
/// An entry is hardly picked if it is less than this share of all that the fighter does.
const MIN_PICK_RATE: f64 = 0.02;
/// A study of at most this many entries gives each more runs from the start.
const FEW_ENTRIES: usize = 8;
/// An alternative gets about this many runs over the whole field, and at least two against each foe.
const ALTERNATIVE_RUNS_IN_ALL: usize = 8;
/// A price is called fair only if the fair range is no wider than the price itself, or than this.
const MIN_FAIR_WIDTH: f64 = 4.0;
/// An alternative buys at most this many points of one thing.
const MAX_POINTS: f64 = 24.0;

/// The worth of each maneuver or modifier that was tried on one build.
#[derive(Serialize, Deserialize)]
pub struct Worths {
    #[serde(flatten)]
    pub header: StudyHeader,
    pub build: String,
    /// The build's score against the field, before any change.
    pub score: Estimate,
    pub alternatives: Vec<Alternative>,
    /// The entries. `ranked` puts the largest gain first.
    pub maneuvers: Vec<Worth>,
}

/// What one maneuver or modifier costs, what it gains, and whether its price is fair.
#[derive(Serialize, Deserialize)]
pub struct Worth {
    pub name: String,
    pub category: String,
    pub cp: i16,
    pub ap: Option<i16>,
    pub given: Vec<String>,
    pub paper_damage_per_ap: Option<Paper>,
    /// This is measured in fights where the fighter is made to favour the entry. Stun damage
    /// counts.
    pub damage_per_ap: Option<f64>,
    pub damage_per_ap_interval: Option<Estimate>,
    pub win_rate_gain: Option<Estimate>,
    pub gain_per_cp: Option<Estimate>,
    pub fair_cp: Option<PriceRange>,
    /// Its share of all that the AI does, and its uses in a fight. Both are absent for an entry
    /// that is not an action to choose.
    pub pick_rate: Option<Estimate>,
    pub uses_per_fight: Option<Estimate>,
    pub verdict: PriceVerdict,
    pub dominated_by: Option<String>,
    /// This is absent if the book has too few entries like it.
    #[serde(default)]
    pub among_peers: Option<AmongPeers>,
}

/// How an entry's price compares with its worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PriceVerdict {
    Underpriced,
    Fair,
    Overpriced,
    #[serde(rename = "never worth using")]
    NeverWorthUsing,
    Dominated,
    /// The fighter cannot do without it, or no other use of CPs has a clear gain to compare.
    Unpriced,
    /// Its interval is too wide for any verdict.
    Unclear,
}

/// A build with more points of one thing that CPs buy directly.
struct PlainPurchase {
    name: String,
    cp: f64,
    build: Node,
}

impl Worths {
    pub fn ranked(mut self) -> Worths {
        let gain = |worth: &Worth| worth.win_rate_gain.map_or(f64::MIN, |gain| gain.value);
        sort_descending(&mut self.maneuvers, &gain);
        self
    }

    /// Adds the entries of the other shards.
    pub fn join(mut self, others: impl IntoIterator<Item = Worths>) -> Worths {
        self.maneuvers.extend(others.into_iter().flat_map(|it| it.maneuvers));
        self
    }
}

/// Prices a shard's share of the experiments. With a `book`, each is also set beside its peers there.
pub fn run(
    mut evaluator: FieldEvaluator,
    build: &Node,
    mut experiments: Vec<Experiment>,
    book: Option<&Book>,
    shard: Shard,
) -> Result<Worths, Error> {
    let is_few = experiments.len() <= FEW_ENTRIES;
    // Neighbours in this order have the same peers, so a shard plays few beyond its own entries.
    sort_by_key(&mut experiments, &|it| (it.category.clone(), it.cp));
    let experiments = shard.stretch(experiments);
    evaluator.anchor_on(build, None)?;
    let mut candidates = Vec::new();
    let base = evaluator.add(&mut candidates, build)?;
    let purchases = alternatives(&evaluator, build);
    // The alternatives add no choice to learn, and there are many of them.
    evaluator.run_length = RunLength::Fixed(evaluator.settings.ai.warm_fights());
    let purchase_indices: Vec<usize> = purchases
        .iter()
        .map(|purchase| evaluator.add(&mut candidates, &purchase.build))
        .collect::<Result<_, _>>()?;
    evaluator.run_length = RunLength::Adapting;
    let alternatives_end = candidates.len();
    let mut contrasts = Vec::new();
    for experiment in &experiments {
        let with = evaluator.add(&mut candidates, &experiment.with)?;
        candidates[with].favoured.push(experiment.row.clone());
        let without = experiment
            .without
            .as_ref()
            .map_or(Ok(with), |it| evaluator.add(&mut candidates, it))?;
        contrasts.push(Contrast { with, without });
    }
    let entries_end = candidates.len();
    let mut peer_contrasts = BTreeMap::new();
    let peers_of = |entry: &Experiment| book.map_or(Vec::new(), |book| book.peers_of(entry));
    for peer in experiments.iter().flat_map(peers_of) {
        if let (false, Some(without)) = (peer_contrasts.contains_key(&peer.name), &peer.without) {
            let with = evaluator.add(&mut candidates, &peer.with)?;
            let without = evaluator.add(&mut candidates, without)?;
            peer_contrasts.insert(&peer.name, Contrast { with, without });
        }
    }

    let peer_runs = peers::runs_per_foe(&evaluator);
    let is_quick = evaluator.settings.ai == Effort::Quick;
    let first = if is_few { 4 } else { 2 };
    let max_runs = if is_quick && !is_few { 4 } else { 8 };
    let alternative_runs = ALTERNATIVE_RUNS_IN_ALL.div_ceil(evaluator.field.len()).max(2);
    let runs = |candidate: usize| match candidate {
        _ if candidate == base => first.max(alternative_runs),
        _ if candidate < alternatives_end => alternative_runs,
        _ if candidate < entries_end => first,
        _ => 0,
    };
    let of_peers = Vec::from_iter(peer_contrasts.values().flat_map(|contrast| contrast.both()));
    let as_peer = |candidate: usize| if of_peers.contains(&candidate) { peer_runs } else { 0 };
    evaluator.play(&mut candidates, &|candidate, _| runs(candidate).max(as_peer(candidate)));
    // Entries can share a candidate. Each entry sees only the runs that it asked for, so that its
    // result does not depend on the other entries.
    let truncated = |candidates: &[Candidate], candidate: usize, runs_per_foe: usize| {
        candidates[candidate].first(runs_per_foe.max(runs(candidate)))
    };
    let mut run_counts = vec![first; contrasts.len()];
    loop {
        let mut wanted = vec![0; candidates.len()];
        for ((experiment, contrast), runs_per_foe) in
            experiments.iter().zip(&contrasts).zip(&mut run_counts)
        {
            let both =
                contrast.both().map(|candidate| truncated(&candidates, candidate, *runs_per_foe));
            if *runs_per_foe < max_runs
                && contrast.with != contrast.without
                && is_open(&evaluator, &both, &experiment.row)
            {
                *runs_per_foe *= 2;
                for candidate in contrast.both() {
                    wanted[candidate] = wanted[candidate].max(*runs_per_foe);
                }
            }
        }
        if wanted.iter().all(|&runs_per_foe| runs_per_foe == 0) {
            break;
        }
        evaluator.play(&mut candidates, &|candidate, _| wanted[candidate]);
    }

    let plain = truncated(&candidates, base, 0);
    let alternative =
        |(PlainPurchase { name, cp, .. }, candidate): (PlainPurchase, usize)| Alternative {
            name,
            cp,
            win_rate_gain: truncated(&candidates, candidate, 0).gain_over(&plain),
        };
    let alternatives: Vec<Alternative> =
        purchases.into_iter().zip(purchase_indices).map(alternative).collect();
    let peer = |peer: &Experiment| {
        let [with, without] =
            peer_contrasts[&peer.name].both().map(|it| candidates[it].first(peer_runs));
        Peer { name: peer.name.clone(), cp: peer.cp, win_rate_gain: with.gain_over(&without) }
    };
    let judged = |((experiment, contrast), runs_per_foe): ((&Experiment, Contrast), usize)| {
        let both = contrast.both().map(|candidate| truncated(&candidates, candidate, runs_per_foe));
        let worth = judge(experiment.clone(), &both, &alternatives);
        let peers = peers_of(experiment).into_iter().map(peer).collect();
        let among_peers = (book.zip(worth.win_rate_gain))
            .and_then(|(book, gain)| book.judge(&evaluator, experiment, gain, &both[1], peers));
        Worth { among_peers, ..worth }
    };
    let maneuvers = experiments.iter().zip(contrasts).zip(run_counts).map(judged).collect();
    Ok(Worths {
        header: evaluator.header(),
        build: evaluator.sheet(candidates[base].entrant).name.value.clone(),
        score: plain.score().estimate().as_rate(),
        alternatives,
        maneuvers,
    })
}

fn is_open(evaluator: &FieldEvaluator, [with, without]: &[Candidate; 2], row: &str) -> bool {
    let gain = with.gain_over(without);
    // The verdict is not in doubt if the entry goes unused, or if its gain is far beyond its error.
    let is_settled = is_hardly_picked(with, row) || gain.half_width() < gain.value.abs() / 4.0;
    gain.half_width() > evaluator.precision()
        && (!is_settled || evaluator.settings.precision.is_some())
}

/// Each thing that CPs buy directly, at a low price and a high one.
fn alternatives(evaluator: &FieldEvaluator, build: &Node) -> Vec<PlainPurchase> {
    let upgrades = |points| evaluator.roster.game.variants().upgrades(build, points);
    let mut purchases = Vec::new();
    for single in upgrades(1).into_iter().filter(|it| it.is_for_sale) {
        let Some(cp) = single.cp.filter(|&cp| cp > 0.0) else { continue };
        // A thing that costs one CP or less can be bought only a few times, so it gets only the low
        // price.
        for target_cp in ALTERNATIVE_CPS.into_iter().take(if cp > 1.0 { 2 } else { 1 }) {
            let points = (target_cp / cp).round().clamp(1.0, MAX_POINTS) as i16;
            let upgrade = upgrades(points).into_iter().find(|it| it.key == single.key);
            purchases.extend(upgrade.map(|it| PlainPurchase {
                name: format!("{} +{points}", it.label),
                cp: cp * f64::from(points),
                build: it.build,
            }));
        }
    }
    purchases.dedup_by(|a, b| a.name == b.name);
    purchases
}

fn pick_rate(candidate: &Candidate, row: &str) -> Option<Estimate> {
    let is_counted = candidate.all_runs().any(|run| run.rows.iter().any(|(name, _)| name == row));
    let all = |run: &EvaluationRun| run.rows.iter().map(|(_, counts)| counts.uses as f64).sum();
    candidate
        .ratio(|run| run.counts(row).uses as f64, all)
        .filter(|_| is_counted)
        .map(Estimate::as_rate)
}

fn is_hardly_picked(candidate: &Candidate, row: &str) -> bool {
    pick_rate(candidate, row).is_some_and(|rate| rate.value < MIN_PICK_RATE)
}

fn judge(
    experiment: Experiment,
    [with, without]: &[Candidate; 2],
    alternatives: &[Alternative],
) -> Worth {
    let Experiment { name, category, cp, ap, row, given, paper, dominated_by, .. } = experiment;
    let gain = experiment.without.map(|_| with.gain_over(without));
    let fair_cp = gain.and_then(|gain| fair_price(gain, alternatives));
    let at = with.favoured.iter().position(|favoured| *favoured == row).unwrap_or(0);
    let dealt = |run: &EvaluationRun| (run.favoured[at].damage + run.favoured[at].stun) as f64;
    let damage_per_ap = with.ratio(dealt, |run| run.favoured[at].ap as f64);
    let damage_per_ap = damage_per_ap.filter(|rate| ap.is_some() || rate.value > 0.0);
    let pick_rate = pick_rate(with, &row);

    let price = f64::from(cp);
    let is_no_gain = gain.is_some_and(|gain| gain.low <= 0.0);
    let is_wide = gain.is_some_and(|gain| gain.is_unsettled || gain.half_width() > SETTLED_REACH);
    let verdict = match fair_cp {
        _ if is_no_gain && dominated_by.is_some() => PriceVerdict::Dominated,
        _ if is_no_gain && cp >= 0 && is_hardly_picked(with, &row) && !is_wide => {
            PriceVerdict::NeverWorthUsing
        }
        Some(fair) if price < fair.low => PriceVerdict::Underpriced,
        _ if dominated_by.is_some() => PriceVerdict::Dominated,
        Some(fair) if price > fair.high => PriceVerdict::Overpriced,
        Some(fair) if fair.high - fair.low > price.abs().max(MIN_FAIR_WIDTH) => {
            PriceVerdict::Unclear
        }
        Some(_) => PriceVerdict::Fair,
        None => PriceVerdict::Unpriced,
    };
    let uses = with.mean_of(|run| run.counts(&row).uses as f64 / run.fights as f64);
    Worth {
        name,
        category,
        cp,
        ap,
        given,
        paper_damage_per_ap: paper,
        damage_per_ap: damage_per_ap.map(|rate| rate.value),
        damage_per_ap_interval: damage_per_ap,
        win_rate_gain: gain,
        gain_per_cp: gain.and_then(|gain| gain.per(price)),
        fair_cp,
        uses_per_fight: pick_rate.map(|_| uses.estimate().at_least(0.0)),
        pick_rate,
        dominated_by: dominated_by.filter(|_| verdict == PriceVerdict::Dominated),
        verdict,
        among_peers: None,
    }
}
