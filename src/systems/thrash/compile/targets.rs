//! The menu from which a body in a crowd chooses whom to face.

use super::teamwork::is_in_ring;
use super::{Compiler, Output, sight};
use crate::batch::Account;
use crate::systems::Menus;
use crate::systems::thrash::fight::company::Part;
use crate::systems::thrash::fight::state::{Seat, Stat};
use crate::systems::thrash::tactics::Aim;
use crate::tactics::{Menu, Offer, Reading, Slot, Test};

/// Gives the menu's number. Offer 0 keeps the target, and the foes follow in order.
pub(super) fn add_menu(compilers: &[Compiler], body: Seat, output: &mut Output) -> usize {
    let compiler = &compilers[body.place()];
    let (stage, company) = (compiler.stage, compiler.stage.company());
    let seats = &company.actor(body).seats;
    let offer = |seat: &Seat| Offer {
        name: format!("named {}", company.actor(seat.foe()).name),
        needs: vec![is_in_ring(seat.foe())],
        ..Offer::default()
    };
    let same = Offer { name: "same".to_owned(), ..Offer::default() };
    let offers = [same].into_iter().chain(seats.iter().map(offer)).collect();

    let mut lines = Vec::new();
    for line in stage.fighter().tactics.iter().flat_map(|tactics| &tactics.aims) {
        for (offer, seat) in (1..).zip(seats) {
            let compiler = &compilers[seat.place()];
            let condition = compiler.stage.bind(&line.condition);
            lines.push((offer, Test::all([compiler.fits(&line.play), condition])));
        }
    }
    let mut menu = Menu::new("target", body.side(), offers, &lines);
    (menu.chooser, menu.keeps_script) =
        (Some(company.actor(body).name.clone()), compiler.keeps_script());
    if stage.cast.menus != Menus::Scripted {
        menu.sight = sight::of_targets(compiler);
        let stocks = [("ap", Stat::Ap), ("health", Stat::Health)];
        menu.variables =
            stocks.map(|(name, stat)| (name.to_owned(), Reading::Number(body.slot(stat)))).into();
    }
    output.layout.accounts.push(menu.offers.iter().map(|_| Account::default()).collect());
    output.layout.menus.push(menu);
    output.layout.menus.len() - 1
}

impl Compiler<'_> {
    /// That this seat's foe is the one that an aim means.
    fn fits(&self, aim: &Aim) -> Test {
        let (me, company) = (self.stage.me, self.stage.company());
        let is_best = |is_no_worse: &dyn Fn(Seat) -> Test| {
            let others = company.actor(me).seats.iter().filter(|&&other| other != me);
            Test::all(others.map(|&it| Test::any([!is_in_ring(it.foe()), is_no_worse(it)])))
        };
        let health = |seat: Seat| -> Slot { seat.foe().slot(Stat::Health) };
        let foe = company.actor(me.foe());
        match aim {
            Aim::Any => Test::constant(true),
            Aim::Same => Test::equals(me.slot(Stat::Target), me.foe().number() as i16),
            Aim::Nearest => is_best(&|other| Test::NotAbove(me.distance(), other.distance())),
            Aim::Weakest => is_best(&|other| Test::NotAbove(health(me), health(other))),
            Aim::Strongest => is_best(&|other| Test::NotAbove(health(other), health(me))),
            Aim::Fighter => Test::constant(foe.part != Part::Companion),
            Aim::Named(name) => {
                Test::constant(name.matches(&foe.name) || name.matches(&self.stage.foe().name))
            }
        }
    }
}
