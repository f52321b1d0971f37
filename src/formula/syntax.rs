//! A formula's text as a list of tokens in postfix order.

use winnow::ascii::{dec_uint, digit1, multispace0};
use winnow::combinator::{alt, cut_err, delimited, opt, preceded, separated_foldl1, terminated};
use winnow::token::{one_of, take_while};
use winnow::{ModalResult, Parser};

use super::{LARGEST, Operation};
use crate::error::{Error, Result, refuse};
use crate::limits::within;
use crate::names::{self, excerpt};

const MOST_BYTES: usize = 2000;
const MOST_NESTING: usize = 32;
const HIGHEST_POWER: u8 = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Number(f32),
    Name(String),
    /// On the last two values.
    Apply(Operation),
    Negate,
    Abs,
    Power(u8),
}

type Postfix = Vec<Token>;

pub(crate) fn parse(text: &str) -> Result<Postfix> {
    within("its length", text.len(), 0..=MOST_BYTES)?;
    let depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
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
            "{place}; a formula has names, numbers, + - * /, ^2 to ^{HIGHEST_POWER}, one comparison \
             in each bracket, min(a, b), max(a, b) and abs(a)"
        ))
    })?;
    if tokens.iter().any(|token| matches!(token, Token::Number(own) if *own > LARGEST)) {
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

/// A value with its signs and its power.
fn factor(input: &mut &str) -> ModalResult<Postfix> {
    let signs = take_while(0.., ['+', '-', ' ']);
    let exponent = dec_uint.verify(|power| (1..=HIGHEST_POWER).contains(power));
    let power = preceded(alt(("^", "**")), cut_err(delimited(multispace0, exponent, multispace0)));
    let (signs, mut tokens, power) =
        (signs, terminated(value, multispace0), opt(power)).parse_next(input)?;
    tokens.extend(power.map(Token::Power));
    tokens.extend((signs.matches('-').count() % 2 == 1).then_some(Token::Negate));
    Ok(tokens)
}

fn value(input: &mut &str) -> ModalResult<Postfix> {
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let number = (take_while(1.., ('0'..='9', '.')), opt(exponent)).take().parse_to();
    let bracket = delimited('(', comparison, cut_err(')'));
    alt((number.map(|own| vec![Token::Number(own)]), bracket, name_or_call)).parse_next(input)
}

fn name_or_call(input: &mut &str) -> ModalResult<Postfix> {
    let name = terminated(take_while(1.., is_in_name), multispace0).parse_next(input)?;
    let operation = match (names::fold(name).as_str(), input.starts_with('(')) {
        ("min", true) => Operation::Min,
        ("max", true) => Operation::Max,
        ("abs", true) => {
            let mut tokens = delimited('(', comparison, cut_err(')')).parse_next(input)?;
            tokens.push(Token::Abs);
            return Ok(tokens);
        }
        _ => return Ok(vec![Token::Name(name.into())]),
    };
    let arguments =
        separated_foldl1(comparison, ',', |left, _, right| applied(left, operation, right));
    delimited('(', arguments, cut_err(')')).parse_next(input)
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
