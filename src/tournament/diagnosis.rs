//! Why a build wins or loses. `docs/statistics.md` has the method.
//!
//! A fight is a race to take the other's Health, and each side's speed is a product of five rates. The
//! ratio of each rate to the foe's is one [`Factor`] of the edge.

use serde::Serialize;

use super::conduct::{Appearance, Conduct, main_attack};
use crate::character::{Character, Lever};
use crate::games::Factor;
use crate::stats::{sort_by_key, sort_descending};
use crate::tuning::{OF_BUILDS, VariedKey};

const FACTORS: [Factor; 5] = [
    Factor::ActsMore,
    Factor::HitsMoreOften,
    Factor::HitsHarder,
    Factor::TakesMore,
    Factor::StaysInTheFight,
];
/// A factor is a cause from this ratio on. One that the sheets account for needs only the second.
const MIN_RATIO: f64 = 1.08;
const MIN_RATIO_BY_SHEET: f64 = 1.02;
/// A sweep that tests a mend has about so many steps.
const SWEEP_STEPS: i64 = 3;

/// Where one build's edge comes from, or its weakness.
#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    pub name: String,
    /// Its only foe. Without one, it is set against the mean of the field.
    pub against: Option<String>,
    pub is_ahead: bool,
    /// The largest first, but any that the sheets do not account for after those that they do.
    pub causes: Vec<Cause>,
    pub own: Conduct,
    pub foes: Conduct,
    pub figures: Vec<FigurePair>,
}

/// One factor in which the build differs from its foes, in the way in which its score does.
#[derive(Clone, Debug, Serialize)]
pub struct Cause {
    pub factor: Factor,
    /// How many times as well off the stronger side is.
    pub ratio: f64,
    /// The level behind the difference, if one is higher on the stronger side's sheet.
    pub level: Option<FigurePair>,
    /// The key and the values that would test a mend.
    pub vary: Option<VariedKey>,
}

/// One figure of the build's sheet, beside the mean of its foes'.
#[derive(Clone, Debug, Serialize)]
pub struct FigurePair {
    pub factor: Factor,
    pub name: String,
    pub own: f64,
    pub foes: f64,
}

/// A build, and what it played.
pub struct Subject<'a> {
    pub name: &'a str,
    pub played: &'a [Appearance<'a>],
    pub characters: &'a [Character],
    pub is_ahead: bool,
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values = Vec::from_iter(values);
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

impl Diagnosis {
    /// Whether a figure is better on the stronger side's sheet.
    pub fn supports(&self, figure: &FigurePair) -> bool {
        if self.is_ahead { figure.own > figure.foes } else { figure.own < figure.foes }
    }

    fn is_supported(&self, factor: Factor) -> bool {
        self.figures.iter().any(|it| it.factor == factor && self.supports(it))
    }
}

impl Subject<'_> {
    fn character(&self, (matchup, side): Appearance) -> Option<&Character> {
        self.characters.iter().find(|it| it.name == matchup.name(side))
    }

    fn of_foes(&self) -> Vec<Appearance<'_>> {
        self.played.iter().map(|&(matchup, side)| (matchup, side.other())).collect()
    }

    fn foes(&self) -> Vec<&Character> {
        self.of_foes().into_iter().filter_map(|it| self.character(it)).collect()
    }

    fn sign(&self) -> f64 {
        if self.is_ahead { 1.0 } else { -1.0 }
    }

    pub fn diagnose(&self) -> Diagnosis {
        let (own, foes) = (self.character(self.played[0]), self.foes());
        let figures = own.iter().flat_map(|it| &it.deciding).filter_map(|figure| {
            Some(FigurePair {
                factor: figure.factor,
                name: figure.label.clone(),
                own: figure.value.into(),
                foes: mean(foes.iter().filter_map(|foe| foe.deciding_figure(&figure.label)))?,
            })
        });
        let mut diagnosis = Diagnosis {
            name: self.name.to_owned(),
            against: match *self.played {
                [(matchup, side)] => Some(matchup.label(side.other())),
                _ => None,
            },
            is_ahead: self.is_ahead,
            causes: Vec::new(),
            own: Conduct::of(self.played),
            foes: Conduct::of(&self.of_foes()),
            figures: figures.collect(),
        };
        diagnosis.causes = self.causes(&diagnosis);
        diagnosis
    }

    fn causes(&self, diagnosis: &Diagnosis) -> Vec<Cause> {
        let mut ratios = FACTORS.map(|factor| match self.is_ahead {
            true => diagnosis.own.ratio(&diagnosis.foes, factor),
            false => diagnosis.foes.ratio(&diagnosis.own, factor),
        });
        // A better soak shows only in the damage that gets through, so it would pass for hitting harder.
        let [harder, tougher] = [Factor::HitsHarder, Factor::TakesMore].map(|it| it as usize);
        let last = diagnosis.figures.iter().rfind(|it| it.factor == Factor::TakesMore);
        let has_soak = diagnosis.figures.iter().filter(|it| it.factor == Factor::TakesMore).count()
            > 1
            || ratios[tougher] == 1.0;
        if has_soak
            && last.is_some_and(|it| diagnosis.supports(it))
            && !diagnosis.is_supported(Factor::HitsHarder)
            && ratios[harder] > 1.0
        {
            ratios[tougher] *= std::mem::replace(&mut ratios[harder], 1.0);
        }
        let is_by_sheet = |factor| diagnosis.is_supported(factor) || self.has_other_maneuvers();
        let cause = |(factor, ratio): (Factor, f64)| {
            // Damage that the sheets explain less than half of, as a ratio, comes from the attack itself.
            let is_minor =
                |it: &FigurePair| it.own.max(it.foes) < ratio.sqrt() * it.own.min(it.foes);
            let is_by_attack = factor == Factor::HitsHarder
                && self.has_other_maneuvers()
                && diagnosis.figures.iter().filter(|it| it.factor == factor).all(is_minor);
            let lever = self.lever(diagnosis, factor).filter(|_| !is_by_attack);
            let vary = lever.as_ref().map(|(vary, _)| vary.clone()).or_else(|| self.attack_lever());
            let least = if diagnosis.is_supported(factor) { MIN_RATIO_BY_SHEET } else { MIN_RATIO };
            (ratio >= least).then(|| Cause {
                factor,
                ratio,
                level: lever.and_then(|it| it.1),
                vary,
            })
        };
        let mut causes = Vec::from_iter(FACTORS.into_iter().zip(ratios).filter_map(cause));
        sort_descending(&mut causes, &|it| it.ratio);
        sort_by_key(&mut causes, &|it| !is_by_sheet(it.factor));
        causes
    }

    /// Whether some foe has other maneuvers, which could account for a difference in any factor.
    fn has_other_maneuvers(&self) -> bool {
        let names =
            |it: &Character| Vec::from_iter(it.maneuvers.iter().map(|it| it["name"].clone()));
        let own = self.character(self.played[0]).map(names);
        self.foes().into_iter().any(|foe| Some(names(foe)) != own)
    }

    /// The build's level that best accounts for its figures of one factor: the values to sweep, and the
    /// level beside the foes' if it differs from theirs in the same way.
    fn lever(
        &self,
        diagnosis: &Diagnosis,
        factor: Factor,
    ) -> Option<(VariedKey, Option<FigurePair>)> {
        let (own, foes) = (self.character(self.played[0])?, self.foes());
        let judge = |lever: &Lever| {
            let moved = own.deciding.iter().zip(&lever.effects).filter(|&(_, &effect)| effect > 0);
            let (figure, effect) = moved
                .filter_map(|(it, &effect)| {
                    Some((diagnosis.figures.iter().find(|pair| pair.name == it.label)?, effect))
                })
                .find(|(pair, _)| pair.factor == factor && diagnosis.supports(pair))?;
            let same = foes.iter().flat_map(|foe| &foe.levers).filter(|it| it.path == lever.path);
            let level = mean(same.map(|it| it.level as f64))
                .map(|foes| FigurePair {
                    factor,
                    name: lever.label.clone(),
                    own: lever.level as f64,
                    foes,
                })
                .filter(|it| diagnosis.supports(it));
            let needed = (figure.own - figure.foes).abs() / f64::from(effect);
            // The share of the figure's difference that the level's own difference accounts for.
            let share =
                level.as_ref().map_or(0.0, |it| ((it.own - it.foes).abs() / needed).min(1.0));
            Some((share, needed, level))
        };
        let mut levers = Vec::from_iter(own.levers.iter().filter_map(|it| Some((it, judge(it)?))));
        // A stat that is stated outright always accounts for itself, so it is the last resort.
        let worth = |lever: &Lever, share: f64| {
            if lever.path.starts_with("stats.") { share / 2.0 } else { share }
        };
        sort_descending(&mut levers, &|(lever, (share, ..))| worth(lever, *share));
        let (lever, (_, needed, level)) = levers.into_iter().next()?;
        let step = (needed / SWEEP_STEPS as f64).ceil().max(1.0);
        let steps = (needed / step).ceil().max(2.0) as i64;
        let values = (0..=steps).map(|nth| lever.level - nth * (self.sign() * step) as i64);
        let values = Vec::from_iter(values.filter(|&it| it > 0).map(|it| it.to_string()));
        let key = format!("{OF_BUILDS}{}.{}", own.name, lever.path);
        (values.len() > 1).then_some((VariedKey { key, values }, level))
    }

    /// The values to sweep in order to weaken the stronger side's main attack.
    fn attack_lever(&self) -> Option<VariedKey> {
        let stronger = if self.is_ahead { self.played.to_vec() } else { self.of_foes() };
        let (appearance, attack) = main_attack(&stronger)?;
        self.character(appearance)?.attack_lever(attack)
    }
}
