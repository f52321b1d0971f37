//! Features that a user defines by formulas over a game's own. Nothing here knows a game.
//!
//! All of a file's formulas become one list of steps on registers, and each step runs across many
//! lanes. A step is one `f32` operation, so any number of lanes gives the same values.

mod compile;
mod requirement;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use self::requirement::Requirement;
pub(crate) use self::syntax::{Token, parse};
use crate::error::{At, Result};
use crate::json::Object;
use crate::masks::wide_indices;
use crate::weights::Weights;

/// Every result is held within this of 0, so nothing is ever infinite or NaN.
pub(crate) const LARGEST: f32 = 1e12;
/// No game has an input further from 0.
const LARGEST_INPUT: f32 = 65_536.0;
/// A game's inputs, and then the distinct numbers and operations of all formulas.
pub(crate) const MOST_REGISTERS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
    /// By 0, it gives 0.
    Divide,
    /// These three give 0 where mathematics gives no real number. The last two take one value.
    Raise,
    Root,
    Log,
    Min,
    Max,
    /// Each comparison gives 1 or 0.
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Number(f32),
    /// On two earlier registers.
    Apply(Operation, usize, usize),
    /// Holds its own register within [`LARGEST`]. It follows only the steps that could pass that.
    Clamp,
}

/// These are taken in 64 bits and then rounded, as Python and JavaScript take them.
fn raise(base: f64, exponent: f64) -> f64 {
    let is_real = if base < 0.0 { exponent.fract() == 0.0 } else { base > 0.0 || exponent >= 0.0 };
    if is_real { libm::pow(base, exponent) } else { 0.0 }
}

fn log(value: f64) -> f64 {
    if value > 0.0 { libm::log(value) } else { 0.0 }
}

/// A register's value with a number added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Factor {
    pub(crate) register: usize,
    pub(crate) shift: f32,
}

impl Factor {
    fn plain(register: usize) -> Self {
        // Adding 0 would turn −0 into 0.
        Self { register, shift: -0.0 }
    }
}

/// One formula with its weight.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Term {
    pub(crate) name: String,
    pub(crate) weight: f64,
    /// Its value is the product of these. See [`Formulas::factored`].
    pub(crate) factor: Factor,
    pub(crate) other_factor: Option<Factor>,
    /// A bit for each input that it reads.
    pub(crate) inputs: u128,
}

impl Term {
    fn factors(&self) -> impl Iterator<Item = Factor> {
        std::iter::once(self.factor).chain(self.other_factor)
    }

    /// Its value in the first lane, once the steps have run.
    pub(crate) fn value(&self, registers: &[impl AsRef<[f32]>]) -> f32 {
        self.factors().map(|factor| registers[factor.register].as_ref()[0] + factor.shift).product()
    }
}

/// Weighted formulas, ready to run. Input `i` goes in register `i`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Formulas {
    /// Each with the register that it fills.
    steps: Vec<(usize, Step)>,
    pub(crate) terms: Vec<Term>,
}

impl Formulas {
    pub(crate) const NONE: Self = Self { steps: Vec::new(), terms: Vec::new() };

    /// The formulas in `table`, in its order and with no weight yet.
    pub(crate) fn read(table: &Object, inputs: &[&str]) -> Result<Self> {
        compile::compile(table, inputs).map(|formulas| formulas.clamped().factored()).at("formulas")
    }

    fn clamped(self) -> Self {
        let (mut reach, mut steps) = ([LARGEST_INPUT; MOST_REGISTERS], Vec::new());
        for (register, step) in self.steps {
            let most = match step {
                Step::Number(number) => number.abs(),
                Step::Apply(Operation::Add | Operation::Subtract, a, b) => reach[a] + reach[b],
                Step::Apply(Operation::Multiply, a, b) => reach[a] * reach[b],
                Step::Apply(Operation::Divide | Operation::Raise | Operation::Log, ..) => {
                    f32::INFINITY
                }
                Step::Apply(_, a, b) => reach[a].max(reach[b]).max(1.0),
                Step::Clamp => unreachable!("this pass makes them"),
            };
            steps.push((register, step));
            if most > LARGEST {
                steps.push((register, Step::Clamp));
            }
            reach[register] = most.min(LARGEST);
        }
        Self { steps, ..self }
    }

    /// Turns `(a - 1) * (b - 2)`, the usual form of a formula, into two factors that are multiplied
    /// as it is weighed. [`Self::weighted`] then drops its three steps, unless others read them.
    fn factored(mut self) -> Self {
        // The last step to fill each register, so that a clamped one is left alone.
        let mut made_by = [None; MOST_REGISTERS];
        for &(register, step) in &self.steps {
            made_by[register] = Some(step);
        }
        let factor = |register: usize| {
            if let Some(Step::Apply(operation, left, right)) = made_by[register]
                && let Some(Step::Number(number)) = made_by[right]
            {
                match operation {
                    Operation::Add => return Factor { register: left, shift: number },
                    Operation::Subtract => return Factor { register: left, shift: -number },
                    _ => {}
                }
            }
            Factor::plain(register)
        };
        for term in &mut self.terms {
            let last_step = made_by[term.factor.register];
            if let Some(Step::Apply(Operation::Multiply, left, right)) = last_step {
                (term.factor, term.other_factor) = (factor(left), Some(factor(right)));
            }
        }
        self
    }

    /// The weights of a game's `features`, in order, and the formulas that `weights` define and
    /// use. The features are the first of the `inputs`.
    pub(crate) fn split(
        weights: &Weights,
        inputs: &[&str],
        features: usize,
    ) -> Result<(Vec<f64>, Self)> {
        let formulas = Self::read(&weights.formulas()?, inputs)?;
        let known: Vec<&str> = inputs[..features].iter().copied().chain(formulas.names()).collect();
        let mut values = weights.in_order(&known)?;
        let formulas = formulas.weighted(&values.split_off(features));
        Ok((values, formulas))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| term.name.as_str())
    }

    /// The same with a weight for each, and without the steps that only those of no weight need.
    pub(crate) fn weighted(&self, weights: &[f64]) -> Self {
        let terms = self.terms.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0);
        let terms: Vec<Term> =
            terms.map(|(term, &weight)| Term { weight, ..term.clone() }).collect();
        let mut is_needed = [false; MOST_REGISTERS];
        for factor in terms.iter().flat_map(Term::factors) {
            is_needed[factor.register] = true;
        }
        for &(register, step) in self.steps.iter().rev() {
            if let Step::Apply(_, left, right) = step
                && is_needed[register]
            {
                (is_needed[left], is_needed[right]) = (true, true);
            }
        }
        Self { steps: self.steps.iter().filter(|step| is_needed[step.0]).copied().collect(), terms }
    }

    /// A bit for each input that any of them reads.
    pub(crate) fn inputs(&self) -> u128 {
        self.terms.iter().fold(0, |all, term| all | term.inputs)
    }

    /// The registers up to its last step's, inputs included, or 0 if it has no steps.
    pub(crate) fn registers(&self) -> usize {
        self.steps.last().map_or(0, |step| step.0 + 1)
    }

    /// Fills the first `LANES` of each step's register. It is inlined, so that the caller's
    /// instruction set does the work.
    #[inline(always)]
    pub(crate) fn run<const LANES: usize>(
        &self,
        registers: &mut [impl AsMut<[f32]> + AsRef<[f32]>],
    ) {
        for &(register, step) in &self.steps {
            let (earlier, rest) = registers.split_at_mut(register);
            let result = &mut rest[0].as_mut()[..LANES];
            let (operation, left, right) = match step {
                Step::Number(number) => {
                    result.fill(number);
                    continue;
                }
                Step::Clamp => {
                    for value in result {
                        *value = value.clamp(-LARGEST, LARGEST);
                    }
                    continue;
                }
                Step::Apply(operation, left, right) => (operation, left, right),
            };
            let (left, right) =
                (&earlier[left].as_ref()[..LANES], &earlier[right].as_ref()[..LANES]);
            macro_rules! lanes {
                (|$a:ident, $b:ident| $value:expr) => {{
                    let mut values = [0.0; LANES];
                    for lane in 0..LANES {
                        let ($a, $b) = (left[lane], right[lane]);
                        values[lane] = $value;
                    }
                    result.copy_from_slice(&values);
                }};
            }
            match operation {
                Operation::Add => lanes!(|a, b| a + b),
                Operation::Subtract => lanes!(|a, b| a - b),
                Operation::Multiply => lanes!(|a, b| a * b),
                Operation::Divide => lanes!(|a, b| if b == 0.0 { 0.0 } else { a / b }),
                Operation::Raise => lanes!(|a, b| raise(a.into(), b.into()) as f32),
                Operation::Root => lanes!(|a, _b| if a > 0.0 { a.sqrt() } else { 0.0 }),
                Operation::Log => lanes!(|a, _b| log(a.into()) as f32),
                Operation::Min => lanes!(|a, b| if a < b { a } else { b }),
                Operation::Max => lanes!(|a, b| if a > b { a } else { b }),
                Operation::Less => lanes!(|a, b| f32::from(a < b)),
                Operation::AtMost => lanes!(|a, b| f32::from(a <= b)),
                Operation::Greater => lanes!(|a, b| f32::from(a > b)),
                Operation::AtLeast => lanes!(|a, b| f32::from(a >= b)),
                Operation::Equal => lanes!(|a, b| f32::from(a == b)),
                Operation::Unequal => lanes!(|a, b| f32::from(a != b)),
            }
        }
    }

    /// Each term with its value, where `input` gives those of the inputs by their indices.
    pub(crate) fn values(
        &self,
        input: impl Fn(usize) -> f32,
    ) -> impl Iterator<Item = (&Term, f32)> {
        let mut registers = [[0.0]; MOST_REGISTERS];
        for index in wide_indices(self.inputs()) {
            registers[index] = [input(index)];
        }
        self.run::<1>(&mut registers);
        self.terms.iter().map(move |term| (term, term.value(&registers)))
    }
}
