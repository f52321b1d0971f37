//! From a table of formulas to steps on registers. What two formulas share is done once.

use super::syntax::is_in_name;
use super::{Factor, Formulas, MOST_REGISTERS, Operation, Step, Term, Token, parse};
use crate::error::{At, Result, refuse};
use crate::json::{self, Object};
use crate::limits::within;
use crate::names::{self, excerpt};

const MOST_FORMULAS: usize = 100;

struct Compiler<'a> {
    /// The inputs' names and then the formulas', with their texts.
    known: Vec<&'a str>,
    texts: Vec<String>,
    /// The register of each name that has one so far.
    registers: Vec<Option<usize>>,
    /// The formulas that are being compiled, outermost first.
    open: Vec<usize>,
    steps: Vec<(usize, Step)>,
    /// For each register, the inputs that it depends on.
    reads: Vec<u128>,
}

pub(super) fn compile(table: &Object, inputs: &[&str]) -> Result<Formulas> {
    within("their number", table.len(), 0..=MOST_FORMULAS)?;
    let mut known = inputs.to_vec();
    for name in table.keys() {
        if !name.chars().all(is_in_name) || !name.starts_with(|first: char| !first.is_ascii_digit())
        {
            refuse!("`{}` cannot be a name; use letters, digits and _", excerpt(name));
        }
        if known.iter().any(|taken| names::fold(taken) == names::fold(name)) {
            refuse!("`{name}` is a name already; choose another");
        }
        known.push(name);
    }
    let mut compiler = Compiler {
        texts: inputs.iter().map(|_| String::new()).chain(table.values().map(json::word)).collect(),
        registers: (0..known.len()).map(|index| (index < inputs.len()).then_some(index)).collect(),
        reads: (0..inputs.len()).map(|index| 1 << index).collect(),
        open: Vec::new(),
        steps: Vec::new(),
        known,
    };
    let term = |(index, name): (usize, &String)| {
        let register = compiler.named(index)?;
        let (factor, inputs) = (Factor::plain(register), compiler.reads[register]);
        Ok(Term { name: name.clone(), weight: 0.0, factor, other_factor: None, inputs })
    };
    let terms = (inputs.len()..).zip(table.keys()).map(term).collect::<Result<_>>()?;
    Ok(Formulas { steps: compiler.steps, terms })
}

impl Compiler<'_> {
    /// The register of the input or the formula at this `index` among the names.
    fn named(&mut self, index: usize) -> Result<usize> {
        if let Some(register) = self.registers[index] {
            return Ok(register);
        }
        if self.open.contains(&index) {
            refuse!("`{}` is defined by itself", self.known[index]);
        }
        self.open.push(index);
        let register = parse(&self.texts[index])
            .and_then(|tokens| self.formula(tokens))
            .at(self.known[index])?;
        self.open.pop();
        Ok(*self.registers[index].insert(register))
    }

    fn formula(&mut self, tokens: Vec<Token>) -> Result<usize> {
        let mut stack = Vec::new();
        for token in tokens {
            let mut pop = || stack.pop().expect("the parser gives each operation its operands");
            let register = match token {
                Token::Number(number) => self.step(Step::Number(number as f32))?,
                Token::Name(name) => self.named(names::position("name", &name, &self.known)?)?,
                Token::Apply(operation) => {
                    let (right, left) = (pop(), pop());
                    self.step(Step::Apply(operation, left, right))?
                }
                Token::Call(operation) => {
                    let value = pop();
                    self.step(Step::Apply(operation, value, value))?
                }
                Token::Negate => self.negated(pop())?,
                Token::Abs => {
                    let value = pop();
                    let negated = self.negated(value)?;
                    self.step(Step::Apply(Operation::Max, value, negated))?
                }
                Token::Power(power) => {
                    let base = pop();
                    (1..power).try_fold(base, |so_far, _| {
                        self.step(Step::Apply(Operation::Multiply, so_far, base))
                    })?
                }
            };
            stack.push(register);
        }
        Ok(stack[0])
    }

    fn negated(&mut self, register: usize) -> Result<usize> {
        let zero = self.step(Step::Number(0.0))?;
        self.step(Step::Apply(Operation::Subtract, zero, register))
    }

    fn step(&mut self, step: Step) -> Result<usize> {
        if let Some(&(register, _)) = self.steps.iter().find(|(_, earlier)| *earlier == step) {
            return Ok(register);
        }
        let register = self.reads.len();
        if register == MOST_REGISTERS {
            refuse!("together the formulas have over {} numbers and operations", self.steps.len());
        }
        self.reads.push(match step {
            Step::Apply(_, left, right) => self.reads[left] | self.reads[right],
            _ => 0,
        });
        self.steps.push((register, step));
        Ok(register)
    }
}
