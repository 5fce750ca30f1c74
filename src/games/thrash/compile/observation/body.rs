//! The axes along which the AI observes one body.

use super::Observer;
use crate::ai::{Axis, Quantity};
use crate::games::thrash::catalogue::{Effect, Stock, TurnOrder};
use crate::games::thrash::compile::analysis::MatchupAnalysis;
use crate::games::thrash::compile::tables::rare_tags_of;
use crate::games::thrash::fight::MAX_POOL;
use crate::games::thrash::fight::body::rare_tag;
use crate::games::thrash::fight::participants::BodyKind;
use crate::games::thrash::fight::state::{Seat, Stat, mark, status};
use crate::games::thrash::fighter::{Fighter, Stats};
use crate::games::thrash::team::Mode;
use crate::input::MAX_NUMBER;
use crate::tactics::Slot;

/// The AI does not tell apart numbers of stacks above this.
const MAX_STACKS_SEEN: i16 = 4;
/// The AI does not tell apart debts of more than this many APs.
const MAX_DEBT_SEEN: i16 = 6;
/// The marks that only a rule's condition can test.
pub(super) const TESTED_MARKS: [(i16, &str); 4] = [
    (mark::ACTED, "acted"),
    (mark::MOVED, "moved"),
    (mark::PARRIED, "parried"),
    (mark::ATTACKED, "attacked"),
];

/// One body, under the name that it has from the chooser's point of view.
pub(super) struct BodyAxes<'a> {
    observer: &'a Observer<'a>,
    /// The body, facing the chooser if it is a foe.
    pub seat: Seat,
    whose: String,
    fighter: &'a Fighter,
    /// The tops of the scales of its APs and its Health.
    max_ap: i16,
    max_health: i16,
}

impl<'a> BodyAxes<'a> {
    pub fn new(observer: &'a Observer<'a>, seat: Seat, whose: String) -> BodyAxes<'a> {
        let context = observer.compiler.context;
        let rules = context.rules();
        // All the other bodies of a side are seen on one scale, so that the seats which share a
        // policy also share these axes.
        let is_chooser = seat.number() == context.me.number();
        let peers = context.participants().of_side(seat.side());
        let peers = peers.filter(|it| !is_chooser || it.number() == seat.number());
        let most = |figure: fn(&Stats) -> i16| {
            let of_peer = |peer: Seat| figure(&context.analysis.fighters[peer.number()].stats);
            peers.clone().map(of_peer).max().unwrap_or(0)
        };
        let pools = if rules.epic_battle { rules.epic_ap } else { 1 };
        BodyAxes {
            observer,
            seat,
            whose,
            fighter: context.analysis.fighters[seat.number()],
            max_ap: ((most(|it| it.base_ap) + rules.die) * pools).min(MAX_POOL),
            max_health: most(|it| it.health),
        }
    }

    pub fn ap(&self) -> Axis {
        Axis::new(self.stat(Stat::Ap), -MAX_DEBT_SEEN..=self.max_ap, 40)
    }

    pub fn health(&self) -> Axis {
        Axis::new(self.stat(Stat::Health), 1..=self.max_health, 32)
    }

    /// The coarse axes are for bystanders, and for tilings that cross many axes.
    pub fn coarse_ap(&self) -> Axis {
        Axis::new(self.stat(Stat::Ap), 0..=self.max_ap * 3 / 4, 6)
    }

    pub fn coarse_health(&self) -> Axis {
        Axis::new(self.stat(Stat::Health), 0..=self.max_health, 7)
    }

    pub fn status(&self) -> Axis {
        Axis::of_kinds(self.stat(Stat::Status), 0..=status::DIZZY | status::DOWN, 6)
    }

    /// Its distance from the foe that its seat faces.
    pub fn distance(&self) -> Axis {
        let arena = self.observer.compiler.context.rules().arena;
        Axis::new(self.named(self.seat.distance(), "distance"), 0..=arena, 7)
    }

    /// Which body of its side it is, since bodies that share a policy need not be alike.
    pub fn place(&self) -> Axis {
        let side = self.analysis().participants.of_side(self.seat.side());
        let place = side.clone().filter(|it| it.number() < self.seat.number()).count() as i16;
        let bodies = side.count() as i16;
        let quantity = Quantity::constant(place, &format!("{} place", self.whose));
        Axis::of_kinds(quantity, 0..=bodies - 1, bodies)
    }

    /// The few axes of a body that is neither the chooser nor its foe.
    pub fn summary(&self) -> [Axis; 3] {
        let mode = self.analysis().participants.modes[self.seat.side() as usize];
        // A brawler is in the ring for just as long as it has Health.
        let in_ring = Axis::of_flag(self.stat(Stat::InRing)).only_if(mode != Mode::Brawl);
        [self.coarse_health(), self.coarse_ap(), in_ring]
    }

    /// All that is observed of the chooser or its foe, at every menu.
    pub fn inputs(&self) -> Vec<Axis> {
        let groups =
            [self.figures(), self.marks(), self.powers(), self.conditions(), self.in_crowd()];
        groups.concat()
    }

    fn figures(&self) -> Vec<Axis> {
        let BodyAxes { fighter, seat, .. } = *self;
        let compiler = self.observer.compiler;
        let rules = compiler.context.rules();
        let takes_postures = self.can(|it| matches!(it, Effect::Aerial | Effect::Crouching));
        vec![
            self.ap(),
            self.health(),
            self.status(),
            // This tells whether it was knocked down last turn, or else wins ties.
            Axis::of_kinds(self.stat(Stat::Initiative), -1..=1, 3),
            Axis::new(self.stat(Stat::HexesLeft), 0..=fighter.agility, 13).only_if(rules.arena > 0),
            self.chi(),
            self.rage(),
            self.hurt(),
            Axis::new(self.named(seat.room(), "room"), 0..=rules.arena, 13)
                .only_if(rules.arena_edges),
            Axis::of_kinds(self.stat(Stat::Stance), 0..=fighter.stances.len() as i16 - 1, 8),
            Axis::of_kinds(self.stat(Stat::Posture), 0..=2, 3)
                .only_if(self.observer.bodies[seat.place()].has_effects && takes_postures),
            Axis::new(self.stat(Stat::Stun), 0..=fighter.stats.health, 6)
                .only_if(compiler.can_be_stunned(seat)),
            Axis::new(self.stat(Stat::RageClock), 0..=fighter.focus + 1, 4)
                .only_if(self.can_charge()),
            Axis::of_flag(self.stat(Stat::Grip)).only_if(self.can_hold()),
        ]
    }

    /// Amounts that pay for nothing are not told apart.
    pub fn chi(&self) -> Axis {
        let is_free = self.observer.compiler.context.rules().epic_battle;
        let prices = self.fighter.techniques.iter().map(|technique| technique.figures.chi);
        let mut upkeeps = self.analysis().borne_by(self.seat).filter_map(|(_, it)| it.entry.upkeep);
        let has_other_use = self.fighter.reserve.is_some() || upkeeps.any(|it| it.chi > 0);
        let cheapest = prices.filter(|&chi| chi > 0 && !is_free).min();
        let cheapest = cheapest.or(has_other_use.then_some(1)).unwrap_or(MAX_NUMBER + 1);
        Axis::new(self.stat(Stat::Chi), cheapest - 1..=self.fighter.stats.chi, 7)
    }

    pub fn rage(&self) -> Axis {
        Axis::upwards(self.stat(Stat::Rage), 0..=self.fighter.stats.rage_threshold, 9)
            .only_if(self.can_charge())
    }

    pub fn hurt(&self) -> Axis {
        let stats = self.fighter.stats;
        let can_be_dizzied = stats.dizzy_threshold < stats.health - 1;
        Axis::upwards(self.stat(Stat::Hurt), 0..=stats.dizzy_threshold + 1, 7)
            .only_if(can_be_dizzied || self.has_courage())
    }

    fn marks(&self) -> Vec<Axis> {
        let flag = |bits, what| Axis::of_flag(self.in_bits(Stat::Marks, bits, what));
        let tested = TESTED_MARKS.map(|(bit, what)| flag(bit, what).only_if(self.is_tested(bit)));
        let others = [
            flag(mark::ACTED | mark::PAID_TO_ANSWER, "spent").only_if(self.can_spend_all()),
            flag(mark::GRIP_DUE, "hold due").only_if(self.can_hold()),
        ];
        [&others[..], &tested].concat()
    }

    /// What powers can take beyond the sheet's figures.
    fn powers(&self) -> Vec<Axis> {
        let BodyAxes { fighter, seat, .. } = *self;
        let analysis = self.analysis();
        let rules = self.observer.compiler.context.rules();
        let base_chi = fighter.base_chi();
        let active_chi = |stat| {
            Axis::new(self.stat(stat), 0..=base_chi, 24).only_if(fighter.active_chi_stats.is_some())
        };
        let mut each_turn = analysis.borne_by(seat).flat_map(|(_, it)| &it.entry.each_turn);
        let goes_further = each_turn.any(|effect| {
            matches!(effect, Effect::Gain(it) if it.each().any(|it| it.0 == Stock::HexesLeft))
        });
        let extra_hexes = self.named(seat.slot(Stat::HexesLeft), "extra hexes");
        let lead = self.named(seat.slot(Stat::Initiative), "lead");
        let lead_varies =
            rules.turn_order == TurnOrder::WholeTurn || analysis.changes(seat, Stock::Initiative);
        vec![
            active_chi(Stat::ActiveChi),
            active_chi(Stat::ReadyChi),
            Axis::new(extra_hexes, fighter.agility..=rules.arena, 7).only_if(goes_further),
            Axis::new(self.stat(Stat::Wounds), 0..=2 * fighter.stats.health, 16)
                .only_if(self.full_health_varies()),
            Axis::upwards(self.stat(Stat::MoreChi), -base_chi / 2..=base_chi, 7)
                .only_if(self.has_courage() || analysis.changes(seat, Stock::BaseChi)),
            // Initiative is stored doubled.
            Axis::new(lead, -self.max_ap..=2 * self.max_ap, 13).only_if(lead_varies),
            Axis::of_flag(self.stat(Stat::Reserve)).only_if(fighter.reserve.is_some()),
        ]
    }

    fn conditions(&self) -> Vec<Axis> {
        let analysis = self.analysis();
        let is_crowd = analysis.participants.is_crowd();
        let of_condition = |(_, it)| {
            let slots = analysis.slots_of(it);
            let of = |slot, what| self.named(slot, &format!("{} {what}", it.entry.name.value));
            // In a crowd, what a foe inflicts when they meet can come late.
            let varies = it.varies || is_crowd && !it.causes.is_empty();
            [
                Axis::new(of(slots.timer, "timer"), 0..=5, 6).only_if(varies),
                Axis::new(of(slots.stacks, "stacks"), 0..=MAX_STACKS_SEEN, MAX_STACKS_SEEN + 1)
                    .only_if(it.entry.stacks_a_step.is_some()),
                self.is_its_foe(of(slots.cause, "cause")).only_if(it.causes.len() > 1),
            ]
        };
        analysis.borne_by(self.seat).flat_map(of_condition).collect()
    }

    fn in_crowd(&self) -> Vec<Axis> {
        let participants = &self.analysis().participants;
        let own = participants.get(self.seat);
        let companion = participants.party_of(self.seat, BodyKind::Companion).next();
        let can_share = self.can_share_life();
        let shares_life = companion.map(|it| {
            Axis::of_flag(self.named(it.slot(Stat::SharedHealth), "shared life")).only_if(can_share)
        });
        let axes = [
            self.place(),
            self.is_its_foe(self.stat(Stat::Target)).only_if(own.seats.len() > 1),
            Axis::of_flag(self.in_bits(Stat::Status, status::WAITING, "waiting"))
                .only_if(self.fighter.needs_orders),
            Axis::of_flag(self.stat(Stat::Divided)).only_if(self.can_divide()),
            Axis::upwards(self.stat(Stat::LevelsLost), 0..=7, 8).only_if(self.can_divide()),
        ];
        axes.into_iter().chain(shares_life).collect()
    }

    /// What the body has under way, which is observed only while an attack is being answered.
    /// The chooser's own chain goes on through a defence against a reply, or a reaction to a fall.
    pub fn under_way(&self, is_reaction: bool) -> [Axis; 4] {
        let body = &self.observer.bodies[self.seat.place()];
        let penalty = self.observer.compiler.context.rules().combo_defense_penalty;
        let vents = body.actions.details.iter().any(|it| rare_tags_of(it) & rare_tag::VENTS != 0);
        let sweeps = self.can(|it| matches!(it, Effect::Sweeping | Effect::Explodes(_)));
        let may_wait =
            self.observer.can_reply(self.seat) || sweeps && self.analysis().participants.is_crowd();
        let is_answering = self.seat == self.observer.compiler.context.me;
        let is_interrupted = is_reaction || self.observer.can_reply(self.seat.foe());
        let is_in_chain = self.has_chains() && (!is_answering || is_interrupted);
        [
            Axis::of_flag(self.in_bits(Stat::Marks, mark::VENTING, "venting"))
                .only_if(vents && (!is_answering || is_interrupted)),
            Axis::of_flag(self.named(self.seat.reply(), "reply")).only_if(may_wait),
            Axis::of_flag(self.stat(Stat::Link)).only_if(is_answering && is_in_chain),
            Axis::upwards(self.stat(Stat::Pressure), 0..=penalty + 1, 3)
                .only_if(is_in_chain && (is_answering || self.has_unusual_pressure())),
        ]
    }

    /// Whether a body's number is that of this body's foe. Two other buckets take the rest.
    fn is_its_foe(&self, number: Quantity) -> Axis {
        Axis::of_kinds(number.less(self.seat.foe().number() as i16), -1..=1, 3)
    }

    pub fn has_chains(&self) -> bool {
        self.observer.compiler.move_sets[self.seat.place()].links.iter().any(|it| it.next > 0)
    }

    /// Whether a chain can take more or less off a defence than the rule for combos does.
    pub fn has_unusual_pressure(&self) -> bool {
        let compiler = self.observer.compiler;
        let usual = [0, compiler.context.rules().combo_defense_penalty];
        compiler.move_sets[self.seat.place()].links.iter().any(|it| !usual.contains(&it.pressure))
    }

    pub fn can_charge(&self) -> bool {
        let rules = self.observer.compiler.context.rules();
        let stats = self.fighter.stats;
        let foe = self.analysis().fighters[self.seat.foe().number()];
        // A parried blow can add its whole roll to Rage while it takes only one point of Health.
        let rolls = (foe.techniques.iter()).filter_map(|attack| {
            Some(attack.figures.damage.as_ref()?.highest() + attack.damage_bonus)
        });
        let max_rage = || {
            i32::from(rolls.max().unwrap_or(0) + rules.charged_damage) * i32::from(stats.health - 1)
        };
        self.observer.bodies[self.seat.place()].has_effects
            || rules.epic_battle
            || rules.soak_floor == 0
            || max_rage() >= stats.rage_threshold.into()
    }

    pub fn full_health_varies(&self) -> bool {
        self.can_divide()
            || self.can_share_life()
            || self.analysis().changes(self.seat, Stock::FullHealth)
    }

    pub fn can_divide(&self) -> bool {
        let participants = &self.analysis().participants;
        participants.get(self.seat).kind != BodyKind::Companion
            && participants.party_of(self.seat, BodyKind::Replica).next().is_some()
    }

    fn can_share_life(&self) -> bool {
        let analysis = self.analysis();
        let mut party = analysis.participants.party(self.seat);
        party.any(|body| analysis.can(body, |it| *it == Effect::ShareLife))
    }

    pub fn can_spend_all(&self) -> bool {
        self.can(|it| *it == Effect::AllAps)
    }

    /// Whether any rule or tactic of the matchup tests this mark of the body's.
    pub fn is_tested(&self, mark: i16) -> bool {
        self.observer.tested_marks[self.seat.number()] & mark != 0
    }

    fn can_hold(&self) -> bool {
        self.can(|it| matches!(it, Effect::Sustain(_)))
    }

    fn has_courage(&self) -> bool {
        self.fighter.active_chi_stats.is_some_and(|it| it.has_courage)
    }

    fn can(&self, is_wanted: impl Fn(&Effect) -> bool) -> bool {
        self.analysis().can(self.seat, is_wanted)
    }

    fn analysis(&self) -> &'a MatchupAnalysis<'a> {
        self.observer.compiler.context.analysis
    }

    pub fn stat(&self, stat: Stat) -> Quantity {
        self.named(self.seat.slot(stat), &format!("{stat:?}"))
    }

    fn named(&self, slot: Slot, what: &str) -> Quantity {
        Quantity::new(slot, &format!("{} {what}", self.whose))
    }

    fn in_bits(&self, stat: Stat, bits: i16, what: &str) -> Quantity {
        Quantity::in_bits(self.seat.slot(stat), bits, &format!("{} {what}", self.whose))
    }
}
