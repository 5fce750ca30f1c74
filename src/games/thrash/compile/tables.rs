//! A side's rows, sorted into the columns that the kernel reads.

use super::chains::{ACTIONS, ChainLink, RowSpec, Trigger};
use super::qualities::quality;
use super::{SeatCompiler, SharedTables};
use crate::ai::DecisionPoint;
use crate::engine::{Attribution, RowCost, RowKind};
use crate::games::Menus;
use crate::games::common::formula::{Formula, Live};
use crate::games::common::notation::Roll;
use crate::games::thrash::catalogue::{Effect, Kind, Onset, Role};
use crate::games::thrash::fight::body::{
    AttackTables, CheckDie, DamageDice, DamageSplit, LinkTables, RowDetails, RowTables, rare_tag,
    tag,
};
use crate::games::thrash::fight::compiled::CompiledOutcome;
use crate::games::thrash::fight::state::{Stat, ahead};
use crate::games::thrash::tactics::{AttackFact, Fact, List, Play};
use crate::games::thrash::technique::{MAX_SMALL, Names, SizedEffect, Technique};
use crate::input::MAX_NUMBER;
use crate::simd::{Divisor, MAX_OUTCOMES, Table};
use crate::tactics::Predicate;

const MAX_HITS: i16 = 99;

/// A function that gives the damage roll of an attack's first hit, or of its later ones.
type DamageOf = fn(&Technique) -> Option<&Roll>;

fn bits(flags: impl IntoIterator<Item = (i16, bool)>) -> i16 {
    flags.into_iter().filter(|&(_, is_set)| is_set).fold(0, |all, (bit, _)| all | bit)
}

pub fn tags_of(spec: &RowSpec) -> i16 {
    let technique = &spec.technique;
    let kinds = spec.technique.kinds();
    match spec.keyword {
        Some(Play::Approach) => tag::APPROACH,
        Some(Play::Retreat) => tag::RETREAT,
        Some(Play::Switch(_)) => tag::SWITCH,
        _ if technique.role != Role::Attack => {
            bits([(tag::PARRY, technique.has(Effect::Parry)), (tag::RETREAT, spec.moves_away)])
        }
        _ => bits([
            (tag::ATTACK, true),
            (tag::DAMAGING, kinds.has(Kind::Damaging)),
            (tag::KNOCKDOWN, kinds.has(Kind::Knockdown)),
            (tag::GRAPPLE, kinds.has(Kind::Grapple)),
            (tag::RANGED, kinds.has(Kind::Ranged)),
            (tag::AREA, kinds.has(Kind::Area) || spec.trigger == Trigger::Sustained),
            (tag::UNPARRIABLE, technique.has(Effect::Unparriable)),
            (tag::UNDEFENDABLE, technique.has(Effect::Undefendable)),
            (tag::UNSOAKABLE, technique.has(Effect::Unsoakable)),
            (tag::RETURNED, matches!(spec.trigger, Trigger::Reply | Trigger::FollowUp)),
        ]),
    }
}

pub fn rare_tags_of(details: &RowDetails) -> i16 {
    let technique = &details.technique;
    let has = |effect| details.technique.has(effect);
    let outcomes = [&details.always, &details.on_success, &details.on_miss];
    let has_outcomes = outcomes.iter().any(|list| !list.is_empty())
        || details.check.is_some()
        || details.reply.is_some();
    let of_any = bits([
        (rare_tag::AERIAL, has(Effect::Aerial)),
        (rare_tag::CROUCHING, has(Effect::Crouching) && !has(Effect::Aerial)),
        (rare_tag::SUPER, technique.is(Kind::Super)),
        (rare_tag::VENTS, technique.is(Kind::Super) && !has(Effect::KeepsRage)),
        (rare_tag::ALL_APS, has(Effect::AllAps)),
        (rare_tag::HAS_OUTCOMES, has_outcomes),
    ]);
    of_any
        | match technique.role {
            Role::Attack => bits([
                (rare_tag::STUN, has(Effect::Stun) && !has(Effect::Lethal)),
                (rare_tag::SPIRIT, has(Effect::Spirit)),
                (rare_tag::MELEE, technique.is(Kind::Melee)),
                (rare_tag::PAIRED, has(Effect::Paired)),
                (rare_tag::SPLIT, details.split.is_some()),
                (rare_tag::SCALED, details.percent < 100),
                (rare_tag::RELAYED, details.relay.is_some()),
            ]),
            _ => bits([
                (rare_tag::BLOCK, has(Effect::Block)),
                (rare_tag::CLASH, has(Effect::Clash)),
                (rare_tag::UNFAILING, has(Effect::Unfailing)),
                (rare_tag::COMMITTED, has(Effect::Committed)),
                (rare_tag::HALVE, has(Effect::Halve)),
            ]),
        }
}

/// This is 1 if the higher of two dice counts, -1 if the lower does, and else 0.
fn keeps(technique: &Technique) -> i16 {
    i16::from(technique.has(Effect::KeepHigher)) - i16::from(technique.has(Effect::KeepLower))
}

/// The lowest face that makes a critical hit.
fn critical_from(technique: &Technique) -> Option<i16> {
    let face =
        |effect: &Effect| if let Effect::Critical(face) = *effect { Some(face) } else { None };
    technique.effects().filter_map(face).min()
}

impl SeatCompiler<'_> {
    /// Compiles one list's tables, and adds its menu and its attributions to the layout.
    pub(super) fn rows(&self, list: List, shared: &mut SharedTables) -> RowTables {
        let context = self.context;
        let specs = &self.own.rows[list as usize];
        let needs: Vec<Predicate> = specs.iter().map(|spec| context.needs(spec)).collect();
        let attributions: Vec<Attribution> =
            specs.iter().map(|spec| self.attribution(spec, shared)).collect();
        let details = |((spec, needs), attribution): ((&RowSpec, &Predicate), &Attribution)| {
            self.details(spec, needs, attribution.main.row, shared)
        };
        let details: Vec<RowDetails> =
            specs.iter().zip(&needs).zip(&attributions).map(details).collect();
        // What the AI observes is set later, once every body is compiled.
        shared.layout.points.push(DecisionPoint::new(self.menu(list, &needs), Default::default()));
        shared.layout.attributions.push(attributions);

        let column = |figure: &dyn Fn(&Technique) -> i16| {
            specs.iter().map(|spec| figure(&spec.technique)).collect::<Table>()
        };
        let rolls_in = |stance: usize| {
            column(&|technique| {
                let penalty =
                    if technique.barred[stance] { context.rules().barred_penalty } else { 0 };
                let skill = technique.skill.as_ref().unwrap_or(&context.fighter().stances[stance]);
                skill.skill + technique.figures.accuracy - penalty
            })
        };
        RowTables {
            menu: shared.layout.points.len() - 1,
            tags: specs.iter().map(tags_of).collect(),
            any_tags: specs.iter().fold(0, |any, spec| any | tags_of(spec)),
            rare_tags: details.iter().map(rare_tags_of).collect(),
            has_special_rolls: specs
                .iter()
                .any(|it| keeps(&it.technique) != 0 || critical_from(&it.technique).is_some()),
            keeps: column(&keeps),
            critical_from: (details.iter())
                .map(|it| {
                    critical_from(&it.technique).filter(|_| it.check_die.is_none()).unwrap_or(0)
                })
                .collect(),
            details,
            ap: column(&|technique| technique.figures.ap),
            chi: column(&|technique| technique.figures.chi),
            hexes: column(&|technique| technique.figures.hexes),
            roll: rolls_in(0),
            other_rolls: (1..context.fighter().stances.len()).map(rolls_in).collect(),
            modifiers: self.modifiers(specs),
            when_used: self.hooks(|condition| &condition.when_using, specs, shared),
        }
    }

    fn attribution(&self, spec: &RowSpec, shared: &mut SharedTables) -> Attribution {
        if spec.keyword == Some(Play::Pass) {
            return Attribution::default();
        }
        let mut row = |names: &Names| shared.row(self.context.me, &names.own, RowKind::Other);
        let Technique { names, figures, riders, .. } = &spec.technique;
        Attribution {
            main: RowCost { row: row(names), ap: figures.ap, chi: figures.chi },
            is_sequel: spec.trigger.is_paid() && spec.trigger != Trigger::PartnerStrike,
            riders: riders.iter().map(row).collect(),
        }
    }

    fn details(
        &self,
        spec: &RowSpec,
        needs: &Predicate,
        tally_row: usize,
        shared: &mut SharedTables,
    ) -> RowDetails {
        let context = self.context;
        let technique = &spec.technique;
        let can_start =
            (!spec.trigger.is_paid()).then_some(Predicate::AtLeast(context.me.slot(Stat::Ap), 1));
        let mut details = RowDetails {
            technique: technique.clone(),
            tally_row,
            usable: Predicate::all(can_start.into_iter().chain([needs.clone()])),
            check: None,
            check_die: None,
            always: self.teamwork(spec, shared),
            on_success: Vec::new(),
            on_miss: Vec::new(),
            reply: spec.reply.clone(),
            relay: self.relay(spec),
            clash: None,
            percent: 100,
            split: None,
        };
        let mut outcomes = context.outcomes(&technique.names.own, shared);
        for SizedEffect { effect, size } in &technique.figures.effects {
            outcomes.viewpoint = context.viewpoint(technique, *size);
            // What a rider adds to a psychic power is not psychic.
            outcomes.viewpoint.stands_in &= technique.riders.is_empty()
                || technique.alone.iter().flat_map(|it| &it.effects).any(|it| it.effect == *effect);
            match effect {
                // An attack knocks down through its tag, which a plain duel can read.
                Effect::Knockdown if technique.role == Role::Attack => {}
                Effect::Check(check) => {
                    let mut roll = outcomes.opposed_roll(&check.roll, &check.beats);
                    let critical_from = critical_from(technique);
                    let die = roll.roll.amount.live.iter_mut().find(|(_, live)| *live == Live::Die);
                    if let Some((_, die)) =
                        die.filter(|_| keeps(technique) != 0 || critical_from.is_some())
                    {
                        // The kernel rolls this die first, to see its face, and hands it to the formula.
                        *die = Live::Rolled;
                        details.check_die = Some(CheckDie { critical_from });
                    }
                    details.check = Some(roll);
                }
                Effect::Always(effects) => details.always.extend(outcomes.of(effects)),
                Effect::OnMiss(effects) => details.on_miss.extend(outcomes.of(effects)),
                Effect::DamagePercent(percent) => details.percent = details.percent * percent / 100,
                Effect::Split(split) => {
                    let parts = split.into.value(outcomes.viewpoint).min(MAX_HITS);
                    details.split = (parts > 1)
                        .then(|| DamageSplit { parts: Divisor::new(parts), each: split.each });
                }
                Effect::Clash => {
                    let roll = technique.figures.damage.clone().unwrap_or_default();
                    details.clash = Some(outcomes.roll(&Roll {
                        flat: (roll.flat + technique.damage_bonus).min(MAX_NUMBER),
                        ..roll
                    }));
                }
                Effect::Sustain(sustain) => {
                    let binds = !sustain.conditions.is_empty();
                    let grip = |link| CompiledOutcome::Grip { link: link as i16, binds };
                    details.on_success.extend(spec.sustained_by.map(grip));
                    for condition in sustain.conditions.iter().cloned() {
                        let onset = Onset { condition, turns: None, stacks: None };
                        details.on_success.extend(outcomes.begin(context.me.foe(), &onset));
                    }
                }
                Effect::Knockdown
                | Effect::Fall
                | Effect::Rise
                | Effect::Push(_)
                | Effect::Withdraw(_)
                | Effect::Advance(_)
                | Effect::Blink(_)
                | Effect::Harm(_)
                | Effect::Gain(_)
                | Effect::FoeLoses(_)
                | Effect::Drain(_)
                | Effect::Enter(_)
                | Effect::Inflict(_)
                | Effect::End(_)
                | Effect::Spend(_)
                | Effect::Escape
                | Effect::Vent
                | Effect::Test(_)
                | Effect::FoeDoes(_)
                | Effect::EachFoe(_)
                | Effect::CompanionDoes(_)
                | Effect::Heed
                | Effect::ShareLife
                | Effect::Duplicate(_)
                | Effect::Mend(_)
                | Effect::Revive => details.on_success.extend(outcomes.compile(effect)),
                // A reply is a row of its own, and a companion's delivery changes only the range.
                Effect::Counter(_) | Effect::Counterattack(_) | Effect::ThroughCompanion => {}
                quality!() => {}
            }
        }
        if spec.keyword == Some(Play::Release) {
            details.on_success.push(CompiledOutcome::LetGo);
        }
        details
    }

    /// For each row of a list, the sum of one figure of its effects.
    fn effect_column(
        &self,
        list: List,
        figure: impl Fn(&Effect, &dyn Fn(&Formula) -> i16) -> i16,
    ) -> Vec<i16> {
        let of_spec = |spec: &RowSpec| {
            let of_effect = |it: &SizedEffect| {
                figure(&it.effect, &|formula| {
                    formula.value(self.context.viewpoint(&spec.technique, it.size))
                })
            };
            spec.technique
                .figures
                .effects
                .iter()
                .map(of_effect)
                .fold(0, i16::saturating_add)
                .clamp(-MAX_SMALL, MAX_SMALL)
        };
        self.own.rows[list as usize].iter().map(of_spec).collect()
    }

    fn more_hits(&self) -> Vec<i16> {
        let more = self.effect_column(List::Attack, |effect, value| match effect {
            Effect::Hits(hits) => (value(hits) - 1).max(0),
            Effect::Split(split) => (value(&split.into) - 1).max(0),
            _ => 0,
        });
        more.into_iter().map(|more| more.min(MAX_HITS - 1)).collect()
    }

    fn defense_penalties(&self) -> Vec<i16> {
        self.effect_column(List::Attack, |effect, _| {
            if let Effect::DefensePenalty(penalty) = *effect { penalty } else { 0 }
        })
    }

    fn parry_penalties(&self) -> Vec<i16> {
        self.effect_column(List::Attack, |effect, _| {
            if let Effect::ParryPenalty(penalty) = *effect { penalty } else { 0 }
        })
    }

    fn attacks(&self) -> impl Iterator<Item = Option<&Technique>> + Clone {
        self.own
            .actions()
            .iter()
            .map(|spec| Some(&spec.technique).filter(|it| it.role == Role::Attack))
    }

    /// Gives one figure of each row's damage roll, with the damage bonus added.
    fn damage(&self, roll: DamageOf, of: fn(&Roll) -> i16) -> impl Iterator<Item = i16> {
        let figure = move |attack: &Technique| Some(of(roll(attack)?) + attack.damage_bonus);
        self.attacks().map(move |attack| attack.and_then(figure).unwrap_or(0))
    }

    fn damage_dice(&self, roll: DamageOf) -> DamageDice {
        let die = |nth: usize| -> Table {
            let sides = |attack: &Technique| roll(attack)?.each_die().nth(nth);
            self.attacks().map(|attack| attack.and_then(sides).unwrap_or(0)).collect()
        };
        DamageDice {
            first_die: die(0),
            more_dice: (1..).map(die).take_while(|sides| sides.most() > 0).collect(),
            flat: self.damage(roll, |roll| roll.flat).collect(),
        }
    }

    /// The names of the maneuvers that it can attack with.
    pub(super) fn attack_names(specs: &[RowSpec]) -> Vec<&String> {
        let attacks = specs.iter().map(|spec| &spec.technique).filter(|it| it.role == Role::Attack);
        let mut names: Vec<_> = attacks.map(|attack| &attack.names.own).collect();
        names.sort();
        names.dedup();
        names
    }

    pub(super) fn attack_tables(&self) -> AttackTables {
        let context = self.context;
        let mut foe_lines =
            context.foe().tactics.iter().flat_map(|tactics| tactics.lists.iter().flatten());
        let damage = Fact::Incoming(AttackFact::Damage);
        let foe_looks_at_damage = context.analysis.menus != Menus::Scripted
            || foe_lines.any(|it| it.condition.mentions(damage))
            || context
                .foe()
                .techniques
                .iter()
                .flat_map(|it| &it.needs)
                .any(|it| it.mentions(damage));
        let first_hit = self.damage_dice(Technique::first_damage);
        let leaves_a_die = (first_hit.more_dice.iter().chain([&first_hit.first_die]))
            .all(|sides| sides.most() * context.rules().die <= MAX_OUTCOMES);
        let more_hits = self.more_hits();
        let names = Self::attack_names(self.own.actions());
        let means = self.damage(Technique::first_damage, Roll::mean);
        let means = means.zip(self.damage(Technique::later_damage, Roll::mean));
        let means =
            means.zip(&more_hits).zip(self.own.actions()).map(|(((first, later), &more), spec)| {
                let is_split =
                    spec.technique.effects().any(|effect| matches!(effect, Effect::Split(_)));
                if is_split || more == 0 {
                    first
                } else {
                    later.max(1).saturating_mul(more).saturating_add(first.max(1)).min(MAX_NUMBER)
                }
            });
        let threat = |attack: &Technique| names.binary_search(&&attack.names.own).ok();
        // An attack that is made through a companion is always in range for its owner, who need not
        // move.
        let reach = |it: &Technique| {
            if it.has(Effect::ThroughCompanion) { MAX_SMALL } else { it.figures.range }
        };
        AttackTables {
            range: self.attacks().map(|attack| attack.map_or(0, reach)).collect(),
            leaves_a_die,
            first_hit,
            later_hits: self.damage_dice(Technique::later_damage),
            mean_damage: foe_looks_at_damage.then(|| means.collect()),
            more_hits: more_hits.iter().copied().collect(),
            defense_penalty: self.defense_penalties().into_iter().collect(),
            parry_penalty: self.parry_penalties().into_iter().collect(),
            threat: self
                .attacks()
                .map(|attack| 2 * attack.and_then(threat).unwrap_or(0) as i16)
                .collect(),
        }
    }

    pub(super) fn links(&self) -> LinkTables {
        let column = |figure: fn(&ChainLink) -> i16| self.own.links.iter().map(figure).collect();
        LinkTables {
            row: column(|link| link.row as i16),
            next: column(|link| link.next as i16),
            pressure: column(|link| link.pressure),
            abort_ap: column(|link| link.abort_ap),
            ends_super: column(|link| link.ends_super.into()),
            ahead: self.chains_ahead(),
        }
    }

    fn chains_ahead(&self) -> Table {
        let names = Self::attack_names(self.own.actions());
        let field = |bits: i16, value: usize| {
            (value.min((bits >> bits.trailing_zeros()) as usize) as i16) << bits.trailing_zeros()
        };
        // An offer's own link is never waiting to be played.
        let offers = self.own.plays[ACTIONS].len();
        let of_link = |link: usize| {
            let strikes = self.own.chain(link).map(|it| &self.own.actions()[it.row].technique);
            let last =
                strikes.clone().last().and_then(|it| names.binary_search(&&it.names.own).ok());
            field(ahead::STRIKES, strikes.clone().count())
                | field(ahead::APS, strikes.map(|it| it.figures.ap as usize).sum())
                | field(ahead::LAST_STRIKE, last.map_or(0, |at| at + 1))
        };
        (0..self.own.links.len())
            .map(|link| if link < offers { 0 } else { of_link(link) })
            .collect()
    }

    pub(super) fn stances(&self) -> Table {
        let stance =
            |spec: &RowSpec| if let Some(Play::Switch(at)) = spec.keyword { at as i16 } else { 0 };
        self.own.actions().iter().map(stance).collect()
    }

    pub(super) fn braces(&self) -> Table {
        let bonus = |effect: &Effect, value: &dyn Fn(&Formula) -> i16| match effect {
            Effect::Brace(bonus) => value(bonus),
            _ => 0,
        };
        self.effect_column(List::AfterHit, bonus).into_iter().collect()
    }

    /// The most that one action of a plain matchup can add to any count.
    pub(super) fn largest_figure(&self) -> i16 {
        let fighter = self.context.fighter();
        let rules = self.context.rules();
        let hardest_hit = self.damage(Technique::first_damage, Roll::highest).fold(0, i16::max)
            + rules.charged_damage;
        let epic_factor = if rules.epic_battle { rules.epic_damage } else { 1 };
        let hardest_hit = hardest_hit.max(rules.min_damage).saturating_mul(epic_factor);
        let longest_walk = fighter.agility.min(rules.arena) * fighter.step_ap;
        [hardest_hit, rules.soak_floor, longest_walk, rules.min_ap].into_iter().fold(0, i16::max)
    }

    pub(super) fn has_effects(&self, lists: [&RowTables; 3]) -> bool {
        let own = self.own;
        let fighter = self.context.fighter();
        // Crouching does not count here, since it matters only if a rule or a tactic tests for it.
        let has_rare_tags = lists
            .iter()
            .flat_map(|rows| &rows.details)
            .any(|details| rare_tags_of(details) & !rare_tag::CROUCHING != 0);
        let attack_columns = [self.defense_penalties(), self.parry_penalties(), self.more_hits()];
        has_rare_tags
            || lists.iter().any(|rows| rows.has_special_rolls)
            || own.links.len() > own.plays[ACTIONS].len()
            || own.rows[List::AfterHit as usize].len() > 1
            || own.rows.iter().flatten().any(|spec| !spec.technique.riders.is_empty())
            || attack_columns.iter().flatten().any(|&figure| figure != 0)
            || fighter.armor.is_some()
            || fighter.active_chi_stats.is_some()
            || fighter.reserve.is_some()
            || fighter.rage_traits != Default::default()
    }
}
