//! A formula that must hold of some values. It is worked out in 64 bits, as they are.

use super::{Operation, Token, log, parse, raise};
use crate::error::{Result, refuse};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Requirement {
    pub(crate) text: String,
    tokens: Vec<Token>,
    /// The index of each name in the tokens, in their order.
    pub(crate) reads: Vec<usize>,
}

impl Requirement {
    /// `index_of` says where a name's value will be.
    pub(crate) fn read(text: &str, index_of: impl Fn(&str) -> Result<usize>) -> Result<Self> {
        let tokens = parse(text)?;
        if !tokens.iter().any(|token| matches!(token, Token::Apply(sign) if is_comparison(*sign))) {
            refuse!("it compares nothing; write it as in `low < high`");
        }
        let names = tokens.iter().filter_map(|token| match token {
            Token::Name(name) => Some(index_of(name)),
            _ => None,
        });
        Ok(Self { text: text.into(), reads: names.collect::<Result<_>>()?, tokens })
    }

    /// Whether it holds, where `value` gives each value by its index.
    pub(crate) fn holds(&self, value: impl Fn(usize) -> f64) -> bool {
        self.stack(&self.tokens, value)[0].abs() > 0.0
    }

    /// By how much it holds, which is below 0 if it does not. Only an inequality has a margin.
    pub(crate) fn margin(&self, value: impl Fn(usize) -> f64) -> Option<f64> {
        let (last, sides) = self.tokens.split_last()?;
        let sign = match last {
            Token::Apply(Operation::Greater | Operation::AtLeast) => 1.0,
            Token::Apply(Operation::Less | Operation::AtMost) => -1.0,
            _ => return None,
        };
        let sides = self.stack(sides, value);
        Some(sign * (sides[0] - sides[1])).filter(|margin| margin.is_finite())
    }

    /// The values that `tokens` leave.
    fn stack(&self, tokens: &[Token], value: impl Fn(usize) -> f64) -> Vec<f64> {
        let (mut stack, mut reads) = (Vec::<f64>::new(), self.reads.iter());
        for token in tokens {
            let mut pop = || stack.pop().expect("the parser gives each operation its operands");
            let result = match *token {
                Token::Number(number) => number,
                Token::Name(_) => value(*reads.next().expect("each name has an index")),
                Token::Negate => -pop(),
                Token::Abs => pop().abs(),
                Token::Power(exponent) => raise(pop(), exponent.into()),
                Token::Call(operation) => apply(operation, pop(), 0.0),
                Token::Apply(operation) => {
                    let (right, left) = (pop(), pop());
                    apply(operation, left, right)
                }
            };
            stack.push(result);
        }
        stack
    }
}

fn is_comparison(operation: Operation) -> bool {
    use Operation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    matches!(operation, Less | AtMost | Greater | AtLeast | Equal | Unequal)
}

fn apply(operation: Operation, a: f64, b: f64) -> f64 {
    match operation {
        Operation::Add => a + b,
        Operation::Subtract => a - b,
        Operation::Multiply => a * b,
        Operation::Divide if b == 0.0 => 0.0,
        Operation::Divide => a / b,
        Operation::Raise => raise(a, b),
        Operation::Root => a.max(0.0).sqrt(),
        Operation::Log => log(a),
        Operation::Min => a.min(b),
        Operation::Max => a.max(b),
        Operation::Less => f64::from(a < b),
        Operation::AtMost => f64::from(a <= b),
        Operation::Greater => f64::from(a > b),
        Operation::AtLeast => f64::from(a >= b),
        Operation::Equal => f64::from(a == b),
        Operation::Unequal => f64::from(a != b),
    }
}
