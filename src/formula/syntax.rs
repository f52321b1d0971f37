//! A formula's text as a list of tokens in postfix order.

use winnow::ascii::{digit1, multispace0};
use winnow::combinator::{alt, cut_err, delimited, opt, preceded, separated_foldl1, terminated};
use winnow::token::{one_of, take_while};
use winnow::{ModalResult, Parser};

use super::{LARGEST, Operation};
use crate::error::{Error, Result, refuse};
use crate::limits::within;
use crate::names::{self, excerpt};

const MOST_BYTES: usize = 2000;
const MOST_NESTING: usize = 32;
/// Powers up to this one, and halves of them, are quicker as products.
const HIGHEST_PRODUCT: f64 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Number(f64),
    Name(String),
    /// On the last two values.
    Apply(Operation),
    Negate,
    Abs,
    /// The operation [`Operation::Root`] or [`Operation::Log`], on the last value.
    Call(Operation),
    /// The last value to a whole power, by multiplication.
    Power(u8),
}

type Postfix = Vec<Token>;

pub(crate) fn parse(text: &str) -> Result<Postfix> {
    within("its length", text.len(), 0..=MOST_BYTES)?;
    let depths = text.bytes().scan(0usize, |depth, byte| {
        match byte {
            b'(' => *depth += 1,
            b')' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    within("the nesting of its brackets", depths.max().unwrap_or(0), 0..=MOST_NESTING)?;
    let text = text.replace('−', "-").replace('×', "*").replace(char::is_whitespace, " ");
    let tokens = comparison.parse(&text).map_err(|error| {
        let place = match excerpt(text[error.offset()..].trim()) {
            rest if rest.is_empty() => "it ends too early".into(),
            rest => format!("it cannot be read from `{rest}` on"),
        };
        Error::input(format_args!(
            "{place}; a formula has names, numbers, + - * / ^, one comparison in each bracket, \
             min(a, b), max(a, b), abs(a), sqrt(a) and log(a)"
        ))
    })?;
    if tokens.iter().any(|token| matches!(token, Token::Number(value) if *value as f32 > LARGEST)) {
        refuse!("a number in it is above {LARGEST:e}");
    }
    Ok(tokens)
}

fn applied(mut left: Postfix, operation: Operation, right: Postfix) -> Postfix {
    left.extend(right.into_iter().chain([Token::Apply(operation)]));
    left
}

/// `a < b < c` is left out, since languages disagree on what it means.
fn comparison(input: &mut &str) -> ModalResult<Postfix> {
    let sign = alt((
        "<=".value(Operation::AtMost),
        ">=".value(Operation::AtLeast),
        "==".value(Operation::Equal),
        "!=".value(Operation::Unequal),
        "<".value(Operation::Less),
        ">".value(Operation::Greater),
    ));
    let (left, rest) = (sum, opt((sign, cut_err(sum)))).parse_next(input)?;
    Ok(rest.into_iter().fold(left, |left, (sign, right)| applied(left, sign, right)))
}

fn sum(input: &mut &str) -> ModalResult<Postfix> {
    let sign = alt(('+'.value(Operation::Add), '-'.value(Operation::Subtract)));
    separated_foldl1(product, sign, applied).parse_next(input)
}

fn product(input: &mut &str) -> ModalResult<Postfix> {
    let sign = alt(('*'.value(Operation::Multiply), '/'.value(Operation::Divide)));
    separated_foldl1(cut_err(factor), sign, applied).parse_next(input)
}

/// A value with its signs and its power. `a^b^c` is left out, as languages disagree on it too.
fn factor(input: &mut &str) -> ModalResult<Postfix> {
    let exponent = preceded(alt(("^", "**")), cut_err((is_negated, spaced_value)));
    let (is_negated, mut tokens, exponent) =
        (is_negated, spaced_value, opt(exponent)).parse_next(input)?;
    if let Some((is_negated, mut exponent)) = exponent {
        if is_negated {
            exponent.push(Token::Negate);
        }
        tokens = raised(tokens, exponent);
    }
    if is_negated {
        tokens.push(Token::Negate);
    }
    Ok(tokens)
}

fn is_negated(input: &mut &str) -> ModalResult<bool> {
    let signs = take_while(0.., ['+', '-', ' ']).parse_next(input)?;
    Ok(signs.matches('-').count() % 2 == 1)
}

fn raised(mut base: Postfix, exponent: Postfix) -> Postfix {
    match exponent[..] {
        [Token::Number(power)] if power > 0.0 && power <= HIGHEST_PRODUCT && power % 0.5 == 0.0 => {
            if power.fract() == 0.0 {
                base.push(Token::Power(power as u8));
            } else {
                base.extend([Token::Call(Operation::Root), Token::Power((2.0 * power) as u8)]);
            }
            base
        }
        _ => applied(base, Operation::Raise, exponent),
    }
}

fn spaced_value(input: &mut &str) -> ModalResult<Postfix> {
    terminated(value, multispace0).parse_next(input)
}

fn value(input: &mut &str) -> ModalResult<Postfix> {
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let number = (take_while(1.., ('0'..='9', '.')), opt(exponent)).take().parse_to();
    let bracket = delimited('(', comparison, cut_err(')'));
    alt((number.map(|value| vec![Token::Number(value)]), bracket, name_or_call)).parse_next(input)
}

fn name_or_call(input: &mut &str) -> ModalResult<Postfix> {
    let name = (take_while(1.., is_in_name), opt(('[', digit1, ']'))).take();
    let name = terminated(name, multispace0).parse_next(input)?;
    let function = match (names::fold(name).as_str(), input.starts_with('(')) {
        ("min", true) => return arguments(Operation::Min, input),
        ("max", true) => return arguments(Operation::Max, input),
        ("abs", true) => Token::Abs,
        ("sqrt", true) => Token::Call(Operation::Root),
        ("log" | "ln", true) => Token::Call(Operation::Log),
        _ => return Ok(vec![Token::Name(name.into())]),
    };
    let mut tokens = delimited('(', comparison, cut_err(')')).parse_next(input)?;
    tokens.push(function);
    Ok(tokens)
}

/// Any number of them in brackets, with `operation` between each two.
fn arguments(operation: Operation, input: &mut &str) -> ModalResult<Postfix> {
    let list = separated_foldl1(comparison, ',', |left, _, right| applied(left, operation, right));
    delimited('(', list, cut_err(')')).parse_next(input)
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
