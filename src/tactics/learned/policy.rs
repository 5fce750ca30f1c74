//! A learned way to choose from one menu.

use super::notebook::{Moment, Notebook, doubt, hope};
use super::step::Choice;
use super::view::MOST_VIEWS;
use crate::lanes::{Isa, Lanes, Mask, Portable, ScoreRow, Scores, WIDTH};
use crate::tactics::Menu;

/// Stands in for the score of a choice that the rules forbid.
pub const FORBIDDEN: f32 = -1e9;

/// Beyond this many points of score, a choice is simply wrong.
const WORST_SHORTFALL: f32 = 3.0;

/// A state's cell in each view.
pub type Cells = [u16; MOST_VIEWS];

#[derive(Clone)]
pub struct Policy {
    /// The number of each cell's row, by step, then by view. Most cells are never met, and share
    /// row 0, which stays blank.
    pub(super) row_numbers: Vec<u32>,
    /// The last score of a row is for the chance of winning.
    pub(super) rows: Vec<ScoreRow>,
    pub(super) places: Places,
}

/// Where each view's cells are among a policy's.
#[derive(Clone)]
pub(super) struct Places {
    cells_a_step: usize,
    first_cells: Vec<usize>,
}

impl Places {
    #[inline(always)]
    pub fn of(&self, step: usize, cells: &Cells) -> impl Iterator<Item = usize> {
        let start = step * self.cells_a_step;
        self.first_cells
            .iter()
            .zip(cells)
            .map(move |(first, &cell)| start + first + usize::from(cell))
    }
}

impl Policy {
    /// One with no preference for anything.
    pub fn blank(menu: &Menu) -> Policy {
        let places = Places {
            cells_a_step: menu.sight.cells(),
            first_cells: menu.sight.first_cells().collect(),
        };
        let row_numbers = vec![0; places.cells_a_step * menu.steps.0.len()];
        Policy { row_numbers, rows: vec![ScoreRow::default()], places }
    }

    #[inline(always)]
    fn scores<S: Isa>(&self, isa: S, step: usize, cells: &Cells) -> Scores<S> {
        let mut sum = Scores::all(isa, 0.0);
        for place in self.places.of(step, cells) {
            sum = sum + Scores::load(isa, &self.rows[self.row_numbers[place] as usize]);
        }
        sum
    }

    /// The offer chosen in each of `lanes`, and 0 elsewhere: the best one, or with a notebook and
    /// the menu's number, one drawn by its score.
    #[inline(always)]
    pub fn choose<S: Isa>(
        &self,
        menu: &Menu,
        lanes: Mask<S>,
        state: &[Lanes<S>],
        mut practice: Option<(&mut Notebook, usize)>,
    ) -> Lanes<S> {
        let (isa, mut chosen) = (state[0].isa(), [0; WIDTH]);
        if !lanes.any() {
            return Lanes::new(isa, chosen);
        }
        let seen = menu.sight.look(isa, state);
        let (mut cells, mut scores) = ([[0; MOST_VIEWS]; WIDTH], [ScoreRow::default(); WIDTH]);
        for lane in lanes.lanes() {
            cells[lane] = cells_of(&seen, lane);
        }
        let (mut undecided, mut at_step) = (lanes.bits(), [0; WIDTH]);
        while let Some((number, lanes)) =
            Mask::from_bits(isa, undecided).take_alike(Lanes::new(isa, at_step))
        {
            let step = &menu.steps.0[number];
            let open = step.open(isa, lanes, state);
            let deciding = lanes & (open & (open - 1)).above(0);
            // All the look-ups come first, so that their waits for memory overlap.
            for lane in deciding.lanes() {
                scores[lane] = self.scores(isa, number, &cells[lane]).row();
            }
            let (mut best, is_between_families) =
                (open.values().map(|bits| bits as u16), number == 0 && step.leads_on());
            for lane in deciding.lanes() {
                let scores = Scores::load(isa, &scores[lane]);
                best[lane] = match &mut practice {
                    Some((notebook, menu_number)) => {
                        let moment = Moment {
                            turn: state[notebook.clock.0][lane],
                            lane: lane as u8,
                            menu: *menu_number as u8,
                            side: menu.side,
                            is_between_families,
                        };
                        notebook.draw(scores, best[lane], moment, (number as u16, cells[lane]))
                    }
                    None => {
                        let allowed = scores.keep(best[lane], FORBIDDEN);
                        allowed.reaching(allowed.highest())
                    }
                };
            }
            for lane in lanes.lanes() {
                match step.choices[best[lane].trailing_zeros() as usize] {
                    Choice::Offer(offer) => {
                        chosen[lane] = offer as i16;
                        undecided &= !(1 << lane);
                    }
                    Choice::Step(next) => at_step[lane] = next as i16,
                }
            }
        }
        Lanes::new(isa, chosen)
    }

    /// For each of `lanes`, a guess at what each offer loses against the best, in no fixed unit. A
    /// forbidden offer has none.
    pub(super) fn losses(
        &self,
        menu: &Menu,
        lanes: Mask<Portable>,
        state: &[Lanes<Portable>],
    ) -> Vec<Vec<Option<f32>>> {
        let isa = Portable::new();
        let seen = menu.sight.look(isa, state);
        let open: Vec<_> = menu.steps.0.iter().map(|step| step.open(isa, lanes, state)).collect();
        let of_lane = |lane: usize| {
            let mut shortfalls = vec![None; menu.offers.len()];
            let stakes = doubt(hope(self.scores(isa, 0, &cells_of(&seen, lane)).last()));
            let mut reached = vec![(0, 0.0)];
            while let Some((step, so_far)) = reached.pop() {
                let scores = self
                    .scores(isa, step, &cells_of(&seen, lane))
                    .keep(open[step][lane] as u16, FORBIDDEN);
                for (choice, score) in menu.steps.0[step].choices.iter().zip(scores.row().0) {
                    match *choice {
                        _ if score == FORBIDDEN => {}
                        Choice::Offer(offer) => {
                            shortfalls[offer] = Some(so_far + scores.highest() - score)
                        }
                        Choice::Step(next) => {
                            reached.push((next, so_far + scores.highest() - score))
                        }
                    }
                }
            }
            let loss = |shortfall: f32| stakes * shortfall.min(WORST_SHORTFALL);
            shortfalls.into_iter().map(|shortfall| shortfall.map(loss)).collect()
        };
        lanes.lanes().map(of_lane).collect()
    }
}

#[inline(always)]
fn cells_of<S: Isa>(seen: &[Lanes<S>; MOST_VIEWS], lane: usize) -> Cells {
    let mut cells = [0; MOST_VIEWS];
    for view in 0..MOST_VIEWS {
        cells[view] = seen[view][lane] as u16;
    }
    cells
}
