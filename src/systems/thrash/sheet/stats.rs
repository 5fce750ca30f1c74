//! Attributes, the stats that follow from them, and the budget.

use super::Draft;
use crate::input::MOST;
use crate::systems::Figure;
use crate::systems::thrash::attributes::{Attribute, Bonuses};
use crate::systems::thrash::fighter::Stats;

const MOST_BASE_AP: i16 = 999;

impl Draft<'_> {
    fn bonuses(&self) -> Vec<Bonuses> {
        let counted = if self.catalogue.rules.style_bonuses_stack { self.styles.len() } else { 1 };
        self.styles.iter().take(counted).map(|studied| studied.style.bonuses).collect()
    }

    pub(super) fn raise_attributes(&mut self) {
        let (assigned, rules) = (&self.build.attributes, &self.catalogue.rules);
        let (least, most) = (rules.min_attribute, rules.max_attribute);
        for attribute in Attribute::ALL {
            let level = assigned[attribute];
            if !(least..=most).contains(&level) {
                let message = format!("{} {level} is outside {least} to {most}", attribute.label());
                self.warn(
                    assigned.span,
                    message,
                    "change it, or rules.min_attribute and max_attribute",
                );
            }
            let bonus: i16 =
                self.bonuses().iter().map(|bonuses| bonuses.attributes()[attribute]).sum();
            self.attributes[attribute] = (level + bonus).max(0);
        }
    }

    pub(super) fn settle_budget(&mut self) {
        let (span, rules) = (self.build.attributes.span, &self.catalogue.rules);
        let assigned = self.build.attributes.total();
        let points = self.build.attribute_points.unwrap_or(assigned);
        if assigned > points {
            let message =
                format!("{assigned} attribute points are assigned, of the {points} rolled");
            self.warn(span, message, "lower an attribute");
        }
        let (points_used, limit) = (points.max(assigned), rules.max_attribute_points);
        if points_used > limit {
            let message = format!("{points_used} attribute points are over the limit of {limit}");
            self.warn(span, message, "lower an attribute, or raise rules.max_attribute_points");
        }
        let unspent = i32::from(points_used - assigned) * i32::from(rules.cp_per_unspent_point);
        let budget =
            i32::from(self.attributes.intelligence + self.attributes.agility + rules.base_cp)
                + unspent;
        self.sheet.cp.budget = budget;
        if self.sheet.cp.spent > budget {
            let message =
                format!("{} CPs are spent, over the budget of {budget}", self.sheet.cp.spent);
            self.warn(self.build.name.span, message, "`randori check` lists the costs");
        }
    }

    pub(super) fn secondary_stats(&mut self) -> Stats {
        let (pins, rules) = (&self.build.stats, &self.catalogue.rules);
        let [focus, will, stamina] =
            [self.attributes.focus, self.attributes.will, self.attributes.stamina].map(i32::from);
        let bonus =
            |of: fn(&Bonuses) -> i16| self.bonuses().iter().map(of).map(i32::from).sum::<i32>();
        let levels: i16 = self.styles.iter().map(|studied| studied.level).sum();

        let base_ap = i32::from(rules.base_ap + levels) + bonus(|bonuses| bonuses.base_ap);
        let chi = will * i32::from(rules.chi_per_will) + focus + bonus(|bonuses| bonuses.chi);
        let health = stamina * i32::from(rules.health_per_stamina);
        let dizzy = stamina + i32::from(rules.dizzy_base);
        let mut stat = |key, label, pin: Option<i16>, worked_out, least, most| {
            let value = pin.unwrap_or_else(|| self.fit(label, worked_out, least, most));
            self.sheet.stats.push(Figure { key, label, value });
            value
        };
        Stats {
            base_ap: stat("base_ap", "Base APs", pins.base_ap, base_ap, 0, MOST_BASE_AP),
            chi: stat("chi", "Chi", pins.chi, chi, 0, MOST),
            health: stat("health", "Health", pins.health, health, 1, MOST),
            dizzy_threshold: stat(
                "dizzy_threshold",
                "Dizzying Threshold",
                pins.dizzy_threshold,
                dizzy,
                0,
                MOST,
            ),
            rage_threshold: stat(
                "rage_threshold",
                "Rage Threshold",
                pins.rage_threshold,
                stamina + will + focus,
                0,
                MOST,
            ),
        }
    }

    pub(super) fn soak(&mut self) -> i16 {
        let bonuses = self.traits.iter().map(|owned| owned.soak());
        self.fit(
            "the soak bonus",
            i32::from(self.attributes.stamina) + bonuses.sum::<i32>(),
            -MOST,
            MOST,
        )
    }

    /// Refuses a figure that the kernel's lanes could not carry.
    fn fit(&mut self, label: &str, value: i32, least: i16, most: i16) -> i16 {
        let fitted = value.clamp(least.into(), most.into());
        if fitted != value {
            let message = format!("{label} comes to {value}, outside {least} to {most}");
            self.refuse(
                self.build.attributes.span,
                message,
                "change the attribute or rule behind it",
            );
        }
        fitted as i16
    }
}
