//! Formulas that every candidate must satisfy.
//!
//! A genome that breaks one is played at about the nearest place that does not, just as one beyond
//! a bound is played at the bound. So no game is wasted, and a search can slide along the edge.

use rand::RngExt;

use super::{Parameter, Space};
use crate::error::{At, Result, refuse};
use crate::formula::Requirement;
use crate::limits::within;
use crate::names::{self, excerpt};
use crate::seed;

const MOST_REQUIREMENTS: usize = 1000;
/// A space has room if this many of so many random genomes are allowed.
const FEWEST_ALLOWED: usize = 3;
const TRIED: usize = 3000;
/// Those genomes are drawn in turn from the whole range, and from within these steps of the start.
const REACHES: [f64; 3] = [f64::INFINITY, 2.0, 0.5];
/// The change of a gene by which a margin's slope is measured.
const SPACING: f64 = 1e-6;
/// A repair passes over the requirements this often. It oversteps each by a little more each time,
/// which gets it out of corners and past the rounding of integers.
const PASSES: i32 = 16;
const FIRST_OVERSTEP: f64 = 1e-9;
const OVERSTEP_GROWTH: f64 = 4.0;
/// If that fails, the way back to the start is halved this often.
const HALVINGS: usize = 20;

impl Space {
    /// The same space, in which every candidate and the answer satisfy all of these `formulas`.
    /// It is an error if the start breaks one, or if they leave almost no room.
    ///
    /// ```
    /// use weightsmith::{Parameter, Space};
    ///
    /// let temperature = |name, start| Parameter::new(name, 0.0, 100.0).start(start);
    /// Space::new([temperature("t0", 50.0), temperature("t1", 1.0)])?.require(["t1 < t0"])?;
    /// # Ok::<(), weightsmith::Error>(())
    /// ```
    pub fn require<S: AsRef<str>>(mut self, formulas: impl IntoIterator<Item = S>) -> Result<Self> {
        for text in formulas {
            within("their number", self.requirements.len() + 1, 0..=MOST_REQUIREMENTS)?;
            let requirement = Requirement::read(text.as_ref(), |name| self.index_in_formula(name));
            self.requirements.push(requirement.at(format_args!("`{}`", excerpt(text.as_ref())))?);
        }
        self.check_requirements(&self.start_values(), "the start breaks")?;
        self.check_room().map(|()| self)
    }

    pub(crate) fn requirements(&self) -> impl Iterator<Item = &str> {
        self.requirements.iter().map(|requirement| requirement.text.as_str())
    }

    /// Whether `values` still meet every requirement with the one at `index` moved to `value`.
    pub(crate) fn allows_move(&self, values: &[f64], index: usize, value: f64) -> bool {
        self.requirements.is_empty() || self.moved(values, index, value).is_ok()
    }

    /// What a program is then sent.
    pub(crate) fn moved(&self, values: &[f64], index: usize, value: f64) -> Result<Vec<f64>> {
        let mut values = values.to_vec();
        values[index] = value;
        self.checked(values)
    }

    /// The nearest values to these that meet every requirement.
    pub(crate) fn nearest_allowed(&self, values: Vec<f64>) -> Vec<f64> {
        self.checked(values.clone()).unwrap_or_else(|_| self.decode(&self.encode(&values)))
    }

    fn index_in_formula(&self, name: &str) -> Result<usize> {
        let index = names::position("parameter", name, &self.names().collect::<Vec<_>>())?;
        let parameter = &self.parameters[index];
        if (0..parameter.choices.len()).any(|choice| parameter.number(choice as f64).is_none()) {
            refuse!(
                "`{name}` is a choice of words, and no number; use `when` for what depends on it"
            );
        }
        Ok(index)
    }

    /// The numbers that formulas take these `values` for.
    fn numbers<'a>(&'a self, values: &'a [f64]) -> impl Fn(usize) -> f64 + 'a {
        |index| self.parameters[index].number(values[index]).unwrap_or_default()
    }

    fn first_broken(&self, values: &[f64]) -> Option<&Requirement> {
        self.requirements.iter().find(|requirement| !requirement.holds(self.numbers(values)))
    }

    pub(super) fn check_requirements(&self, values: &[f64], who_breaks: &str) -> Result<()> {
        let Some(broken) = self.first_broken(values) else { return Ok(()) };
        let mut reads = broken.reads.clone();
        reads.sort_unstable();
        reads.dedup();
        let shown = |index: usize| {
            let parameter = &self.parameters[index];
            format!("{} = {}", parameter.name, parameter.written(values[index]))
        };
        let shown = reads.into_iter().map(shown).collect::<Vec<_>>().join(", ");
        refuse!("{who_breaks} `{}`, with {}", excerpt(&broken.text), excerpt(&shown))
    }

    fn check_room(&self) -> Result<()> {
        let (genes, mut stream) = (self.genes(), seed::stream(0));
        let (mut allowed, mut breaches) = (0, vec![0; self.requirements.len()]);
        for reach in REACHES.into_iter().cycle().take(TRIED) {
            let near_start = genes.iter().map(|gene| {
                let reach = reach * gene.step.max(gene.grain);
                let (low, high) = ((gene.start - reach).max(0.0), (gene.start + reach).min(1.0));
                low + stream.random::<f64>() * (high - low)
            });
            let values = self.values_at(&near_start.collect::<Vec<_>>());
            allowed += usize::from(self.first_broken(&values).is_none());
            if allowed == FEWEST_ALLOWED {
                return Ok(());
            }
            for (count, requirement) in breaches.iter_mut().zip(&self.requirements) {
                *count += usize::from(!requirement.holds(self.numbers(&values)));
            }
        }
        let (_, tightest) = (breaches.iter().zip(&self.requirements))
            .max_by_key(|&(count, _)| count)
            .expect("with no requirement, every genome is allowed");
        refuse!(
            "`{}` leaves almost no room{}: under one candidate in a thousand is allowed. Loosen it, \
             or narrow the ranges, or let your program work one parameter out from the others",
            excerpt(&tightest.text),
            if self.requirements.len() > 1 { " beside the others" } else { "" }
        )
    }

    /// The genome that is played for one that breaks a requirement, and none for any other.
    pub(in crate::tune) fn repaired(&self, genome: &[f64]) -> Option<Vec<f64>> {
        let is_allowed = |genome: &[f64]| self.first_broken(&self.values_at(genome)).is_none();
        if self.requirements.is_empty() || is_allowed(genome) {
            return None;
        }
        let mut moved: Vec<f64> = genome.iter().map(|gene| gene.clamp(0.0, 1.0)).collect();
        for pass in 0..PASSES {
            let overstep = FIRST_OVERSTEP * libm::pow(OVERSTEP_GROWTH, pass.into());
            for requirement in &self.requirements {
                self.step_inside(requirement, &mut moved, overstep);
            }
            if is_allowed(&moved) {
                return Some(moved);
            }
        }
        let (mut inside, mut outside) = (self.encode(&self.start_values()), genome.to_vec());
        for _ in 0..HALVINGS {
            let middle: Vec<f64> =
                inside.iter().zip(&outside).map(|(a, b)| (a + b) / 2.0).collect();
            if is_allowed(&middle) { inside = middle } else { outside = middle }
        }
        Some(inside)
    }

    /// Moves `genome` to where `requirement` would hold if its margin were linear: Newton's step.
    fn step_inside(&self, requirement: &Requirement, genome: &mut [f64], overstep: f64) {
        let mut values = self.values_at(genome);
        let margin = requirement.margin(self.numbers(&values));
        let Some(margin) = margin.filter(|_| !requirement.holds(self.numbers(&values))) else {
            return;
        };
        let unused = self.unused(&values);
        let can_move = |&(_, (index, parameter)): &(usize, (usize, &Parameter))| {
            requirement.reads.contains(&index) && parameter.choices.is_empty() && !unused[index]
        };
        let mut slopes = Vec::new();
        for (gene, (index, parameter)) in self.free().enumerate().filter(can_move) {
            let (spacing, value) = (parameter.gene().grain.max(SPACING), values[index]);
            let [below, above] = [-spacing, spacing].map(|change| {
                values[index] = parameter.value_at(genome[gene] + change);
                requirement.margin(self.numbers(&values)).unwrap_or(margin)
            });
            values[index] = value;
            let slope = (above - below) / (2.0 * spacing);
            let is_blocked = genome[gene] == f64::from(slope > 0.0);
            if slope != 0.0 && !is_blocked {
                slopes.push((gene, slope));
            }
        }
        let steepness = slopes.iter().map(|(_, slope)| slope * slope).sum::<f64>().sqrt();
        let length = overstep - margin / steepness;
        for (gene, slope) in slopes {
            let moved = genome[gene] + length * slope / steepness;
            genome[gene] = if moved.is_nan() { genome[gene] } else { moved.clamp(0.0, 1.0) };
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn space(formulas: &[&str]) -> Result<Space> {
        let real = |name: &str, start| Parameter::new(name, 0.0, 10.0).start(start);
        Space::new([real("a", 1.0), real("b", 2.0), real("n", 3.0).integer()])?.require(formulas)
    }

    #[test]
    fn a_broken_requirement_is_met_at_the_nearest_place() {
        let values = space(&["a < b"]).unwrap().decode(&[0.8, 0.6, 0.5]);
        assert!(values[0] < values[1] && values[1] - 7.0 < 1e-6 && values[2] == 5.0, "{values:?}");
    }

    #[test]
    fn a_bad_start_or_too_little_room_is_refused_by_name() {
        for (formulas, words) in [
            (&["a < b", "b < a"][..], "the start breaks `b < a`, with a = 1.0, b = 2.0"),
            (&["n > 0", "a + b == 3"], "`a + b == 3` leaves almost no room"),
            (&["a + 1 <= b", "a + 1 >= b"], "almost no room beside the others"),
            (&["a < c"], "unknown parameter `c`"),
        ] {
            let error = space(formulas).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(300))]

        #[test]
        fn every_genome_is_played_where_all_hold(genome in prop::array::uniform3(-0.5..1.5f64)) {
            let space = space(&["a < b", "b < n", "a * a + b * b <= 30", "n != 7", "a + b >= 3"]).unwrap();
            let [a, b, n] = space.decode(&genome)[..] else { unreachable!() };
            prop_assert!(a < b && b < n && a * a + b * b <= 30.0 && n != 7.0 && a + b >= 3.0);
            let played = space.repaired(&genome).unwrap_or(genome.into());
            prop_assert_eq!(space.decode(&space.rounded(&played)), vec![a, b, n]);
        }
    }
}
