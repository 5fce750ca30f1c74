//! What the AI observes: a bucket on each axis, and a cell in each of a few tilings that cross some axes.

use super::axis::{Axis, Name};
use super::encoder::Encoder;

const MAX_TILINGS: usize = 6;

/// What the AI observes when it chooses from one menu.
#[derive(Clone, Default)]
pub struct ObservationSpec {
    /// The network's inputs come first.
    axes: Vec<Axis>,
    inputs: usize,
    tilings: Vec<Tiling>,
    pub(super) encoder: Encoder,
    /// The names of the values of some categorical axes, by the axis's name.
    labels: Vec<(Name, Vec<Name>)>,
    #[cfg(test)]
    excuses: Vec<super::Excuse>,
}

/// A grid with a cell for each combination of some axes' buckets.
#[derive(Clone)]
struct Tiling {
    /// Indexes into the spec's axes.
    axes: Vec<usize>,
    /// The cell that is always met, by a chooser who has the tiling only because others who share
    /// its policy do.
    fixed_cell: Option<u16>,
}

impl ObservationSpec {
    /// The network sees the `inputs` that vary. A tiling has a cell for each combination of its
    /// axes' buckets, up to 65,535.
    pub fn new(inputs: &[Axis], tilings: &[&[Axis]]) -> ObservationSpec {
        let axes: Vec<Axis> = inputs.iter().copied().filter(|axis| axis.varies()).collect();
        let mut spec = ObservationSpec { inputs: axes.len(), axes, ..ObservationSpec::default() };
        for tiling in tilings {
            let varying = tiling.iter().filter(|axis| axis.varies());
            let axes: Vec<usize> = varying.map(|axis| spec.number(axis)).collect();
            assert!(tilings.len() <= MAX_TILINGS);
            // A tiling with nothing left to tell apart from an earlier one would only repeat it.
            if !spec.tilings.iter().any(|known| axes.iter().all(|axis| known.axes.contains(axis))) {
                spec.add_tiling(axes);
            }
        }
        spec.compile();
        spec
    }

    fn add_tiling(&mut self, axes: Vec<usize>) {
        assert!(self.cells_of(&axes) <= u16::MAX.into());
        self.tilings.push(Tiling { axes, fixed_cell: None });
    }

    fn cells_of(&self, axes: &[usize]) -> usize {
        axes.iter().map(|&at| self.axes[at].buckets()).product()
    }

    /// Brings the encoder up to date.
    fn compile(&mut self) {
        let tilings = self.tilings.iter().map(|it| (it.axes.as_slice(), it.fixed_cell));
        self.encoder = Encoder::new(&self.axes, self.inputs, tilings);
    }

    /// Gives the specs one shape, so that one policy can read them all. Each gets the inputs and the
    /// tilings of all, and reads a constant in those that it lacked.
    pub(super) fn align(specs: &mut [ObservationSpec]) {
        let mut union = ObservationSpec { labels: part_by_labels(specs), ..Default::default() };
        for axis in specs.iter().flat_map(ObservationSpec::inputs) {
            union.number_like(axis);
        }
        union.inputs = union.axes.len();
        let mut tilings_of = |spec: &ObservationSpec| {
            let number = |axes: Vec<Axis>| {
                let axes = Vec::from_iter(axes.iter().map(|axis| union.number_like(axis)));
                union.tilings.iter().position(|known| known.axes == axes).unwrap_or_else(|| {
                    union.add_tiling(axes);
                    union.tilings.len() - 1
                })
            };
            Vec::from_iter(spec.tilings().map(number))
        };
        let tilings = Vec::from_iter(specs.iter().map(&mut tilings_of));

        for (spec, own_tilings) in specs.iter_mut().zip(tilings) {
            let own = std::mem::replace(spec, union.clone());
            #[cfg(test)]
            spec.excuses.clone_from(&own.excuses);
            for axis in &mut spec.axes {
                *axis =
                    own.axes.iter().copied().find(|it| it.is_like(axis)).unwrap_or(axis.absent());
            }
            for (number, tiling) in spec.tilings.iter_mut().enumerate() {
                // The last cell has the least of everything, and so is seldom met otherwise.
                let last = (union.cells_of(&tiling.axes) - 1) as u16;
                tiling.fixed_cell = (!own_tilings.contains(&number)).then_some(last);
            }
            spec.compile();
        }
    }

    fn number_like(&mut self, axis: &Axis) -> usize {
        self.axes.iter().position(|known| known.is_like(axis)).unwrap_or_else(|| {
            self.axes.push(*axis);
            self.axes.len() - 1
        })
    }

    /// Names the values of a categorical axis, from 0 up.
    pub fn labelled(mut self, axis: Axis, labels: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let labels = labels.into_iter().map(|label| Name::of(label.as_ref()));
        self.labels.push((axis.quantity.name, labels.collect()));
        self
    }

    pub(super) fn labels(&self, axis: &Axis) -> &[Name] {
        self.labels.iter().find(|(name, _)| *name == axis.quantity.name).map_or(&[], |it| &it.1)
    }

    /// The axes of each tiling.
    pub(super) fn tilings(&self) -> impl Iterator<Item = Vec<Axis>> {
        self.tilings.iter().map(|tiling| tiling.axes.iter().map(|&at| self.axes[at]).collect())
    }

    fn number(&mut self, axis: &Axis) -> usize {
        self.axes.iter().position(|known| known == axis).unwrap_or_else(|| {
            self.axes.push(*axis);
            self.axes.len() - 1
        })
    }

    pub(super) fn inputs(&self) -> &[Axis] {
        &self.axes[..self.inputs]
    }

    /// How many cells each tiling has.
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.tilings.iter().map(|tiling| self.cells_of(&tiling.axes))
    }
}

#[cfg(test)]
impl ObservationSpec {
    /// States what may vary without being observed.
    pub fn excusing(self, excuses: Vec<super::Excuse>) -> ObservationSpec {
        assert!(excuses.iter().all(|it| !it.reason.is_empty()));
        ObservationSpec { excuses, ..self }
    }

    /// The bits of a slot that are observed or excused.
    pub(super) fn accounted_bits(&self, slot: crate::tactics::Slot) -> i16 {
        let observed = self.axes.iter().map(|axis| (axis.quantity.slot, axis.quantity.bits));
        let all = observed.chain(self.excuses.iter().map(|it| (it.slot, it.bits)));
        all.filter(|it| it.0 == slot).fold(0, |bits, it| bits | it.1)
    }
}

/// Renames the axes that have the same name but other labels, and gives the labels of every name.
fn part_by_labels(specs: &mut [ObservationSpec]) -> Vec<(Name, Vec<Name>)> {
    let mut variants: Vec<(Name, Vec<Name>)> = Vec::new();
    let mut renamed = Vec::new();
    for ObservationSpec { axes, labels, .. } in specs {
        for (name, labels) in labels.drain(..) {
            let namesakes = || variants.iter().filter(|it| it.0 == name);
            let known = namesakes().position(|it| it.1 == labels);
            let new_name = name.variant(known.unwrap_or_else(|| namesakes().count()));
            for axis in axes.iter_mut().filter(|axis| axis.quantity.name == name) {
                axis.quantity.name = new_name;
            }
            if known.is_none() {
                renamed.push((new_name, labels.clone()));
                variants.push((name, labels));
            }
        }
    }
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Quantity;
    use crate::simd::{Lanes, Portable};
    use crate::tactics::Slot;

    #[test]
    fn aligned_specs_read_their_own_slots_and_a_constant_for_what_they_lack() {
        let axis = |slot, name| Axis::upwards(Quantity::new(Slot(slot), name), 0..=3, 4);
        let labelled = |spec: ObservationSpec, label| spec.labelled(axis(0, "kind"), [label]);
        let mut specs = [
            labelled(ObservationSpec::new(&[axis(0, "ap"), axis(2, "kind")], &[]), "kick"),
            labelled(
                ObservationSpec::new(&[axis(2, "kind"), axis(1, "ap")], &[&[axis(1, "ap")]]),
                "bite",
            ),
        ];
        ObservationSpec::align(&mut specs);
        let state = [1, 2, 3].map(|value| Lanes::all(Portable::new(), value));
        let seen = specs.map(|spec| {
            let mut columns = Vec::new();
            spec.encoder.encode(&state, &mut columns, 0);
            let observation = spec.encoder.observation(&columns, 0);
            [observation.buckets, observation.cells]
                .map(|columns| Vec::from_iter(columns.iter().map(|it| it.get(0))))
        });
        // The APs have buckets 0 to 3, the kinds of kick 4 to 7, and the kinds of bite 8 to 11.
        assert_eq!(seen, [[vec![1, 4 + 3, 8], vec![3]], [vec![2, 4, 8 + 3], vec![2]]]);
    }
}
