//! Where each variable of the tactics is found in the fight's state.

use super::Compiler;
use crate::systems::thrash::fight::body::tag;
use crate::systems::thrash::fight::state::{Scene, Seat, Stat, status};
use crate::systems::thrash::fighter::Fighter;
use crate::systems::thrash::tactics::{BodyFact, Fact};
use crate::tactics::{Reading, Test};

impl Compiler<'_> {
    pub(super) fn read(&self, fact: Fact) -> Reading {
        let incoming = |tag| Reading::Flag(Test::Has(Scene::IncomingTags.slot(), tag));
        match fact {
            Fact::Own(fact) => read_body(fact, self.me, self.fighter),
            Fact::Foe(fact) => read_body(fact, self.me.foe(), self.foe),
            Fact::Distance => Reading::Number(Scene::Distance.slot()),
            Fact::Turn => Reading::Number(Scene::Turn.slot()),
            Fact::IncomingKnockdown => incoming(tag::KNOCKDOWN),
            Fact::IncomingGrapple => incoming(tag::GRAPPLE),
            Fact::IncomingRanged => incoming(tag::RANGED),
            Fact::IncomingDamage => Reading::Number(Scene::IncomingDamage.slot()),
        }
    }
}

fn read_body(fact: BodyFact, seat: Seat, fighter: &Fighter) -> Reading {
    let condition = |bit| Reading::Flag(Test::Has(seat.slot(Stat::Status), bit));
    match fact {
        BodyFact::Ap => Reading::Number(seat.slot(Stat::Ap)),
        BodyFact::Health => Reading::Number(seat.slot(Stat::Health)),
        BodyFact::Chi => Reading::Number(seat.slot(Stat::Chi)),
        BodyFact::Rage => Reading::Number(seat.slot(Stat::Rage)),
        BodyFact::Down => condition(status::DOWN),
        BodyFact::Dizzy => condition(status::DIZZY),
        BodyFact::Holding => condition(status::HOLDING),
        BodyFact::Charged => {
            Reading::Flag(Test::AtLeast(seat.slot(Stat::Rage), fighter.stats.rage_threshold))
        }
    }
}
