//! The scores of a referee that has no pattern.

use super::plain::Plain;
use super::tokens::{Kind, Token, number, tokens};
use super::{Complaint, Doubt, Reading};
use crate::names::excerpt;

const CURE: &str = "give a `score` pattern that captures each seat's";

/// A referee's score for each seat: the last ones on lines of numbers alone, since warnings may
/// come before them and the game's settings after. Or else all its numbers, if that is one a seat.
pub(in crate::programs) fn of_seats(output: &str, seats: usize) -> Result<Reading, Complaint> {
    let output = Plain::new(output).all_spaced();
    let lines: Vec<Vec<Token<'_>>> = output.split(['\n', '\r']).map(tokens).collect();
    let bare: Vec<&Token<'_>> = lines.iter().filter(|line| is_bare(line)).flatten().collect();
    let all: Vec<&Token<'_>> =
        lines.iter().flatten().filter(|token| token.kind != Kind::Name).collect();
    let count =
        |tokens: &[&Token<'_>]| tokens.iter().map(|token| values(token).len()).sum::<usize>();
    let numbers: Vec<&Token<'_>> = all.iter().copied().filter(|token| token.is_number()).collect();
    let (found, is_among_text) = if count(&bare) >= seats {
        (bare, false)
    } else if count(&numbers) == seats {
        (numbers, true)
    } else {
        return Err(format!("did not print {seats} scores on lines of their own; {CURE}"));
    };

    let spare = count(&found) - seats;
    let listed =
        found.iter().flat_map(|&token| values(token).into_iter().map(move |value| (token, value)));
    let (mut scores, mut doubt, mut has_commas) = (Vec::new(), None, false);
    for (token, value) in listed.skip(spare) {
        has_commas |= token.kind == Kind::NumberOrList;
        // `7,3` is two scores only where nothing else could be the second.
        let is_in_doubt = token.kind == Kind::NumberOrList && spare > 0;
        let (score, cut) = if is_in_doubt { token.score() } else { value.score() }?;
        scores.push(score);
        doubt = doubt.or(cut.filter(|_| is_among_text));
    }

    let has_no_value = all.iter().any(|token| token.kind == Kind::NoValue);
    let is_scattered =
        is_among_text && !found.windows(2).all(|pair| are_neighbours(pair[0], pair[1]));
    if spare > 0 || has_commas || is_scattered || has_no_value {
        let shown = if is_among_text || has_no_value { &all } else { &found };
        let shown: Vec<&str> =
            shown.iter().rev().take(12).rev().map(|token| token.text()).collect();
        let taken: Vec<String> = scores.iter().map(f64::to_string).collect();
        let text = format!(
            "printed `{}`, of which `{}` were taken as the seats' scores; if they are not, {CURE}",
            excerpt(&shown.join(" ")),
            taken.join(" ")
        );
        doubt = Some(Doubt { topic: "seats", text });
    }
    Ok(Reading { scores, doubt })
}

/// What a token counts as in a list of scores.
fn values<'a>(token: &Token<'a>) -> Vec<Token<'a>> {
    if token.kind == Kind::NumberOrList { token.items() } else { vec![token.clone()] }
}

fn is_gap(text: &str) -> bool {
    // NumPy ends a whole number with a point.
    let text = text.strip_prefix('.').unwrap_or(text);
    text.chars().all(|c| c.is_whitespace() || ",;[]".contains(c))
}

fn are_neighbours(first: &Token<'_>, second: &Token<'_>) -> bool {
    std::ptr::eq(first.line, second.line) && is_gap(&first.line[first.span.end..second.span.start])
}

/// Whether a line has numbers and nothing else. One that is lost or not finite keeps its place.
fn is_bare(line: &[Token<'_>]) -> bool {
    let is_value = |token: &Token<'_>| match token.kind {
        Kind::Number => token.text().parse::<f64>().is_ok() || number(token.text()).is_ok(),
        Kind::NumberOrList | Kind::NoValue => true,
        Kind::Name => false,
    };
    line.iter().any(Token::is_number)
        && line.iter().all(is_value)
        && is_gap(line[0].before())
        && is_gap(line[line.len() - 1].after())
        && line.windows(2).all(|pair| are_neighbours(&pair[0], &pair[1]))
}
