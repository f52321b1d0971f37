//! The score of a program that has no pattern: its last number, unless that only stands in for one.

use super::plain::Plain;
use super::tokens::{Kind, Token, tokens};
use super::{CURE, Complaint, Doubt, Reading};
use crate::names::excerpt;

/// Parts of the names that scores go by.
const SCORES: [&str; 8] =
    ["score", "fitness", "reward", "result", "cost", "loss", "points", "objective"];
/// The names of numbers that say which game it was.
const COUNTERS: [&str; 8] = ["seed", "id", "game", "episode", "instance", "run", "trial", "turn"];

/// Parts of the names of numbers that say what a game took.
const EFFORTS: [&str; 5] = ["time", "elapsed", "seconds", "nodes", "memory"];
/// The lines before the last number in which a score may have been passed over.
const NEARBY_LINES: usize = 3;

/// A token, and the name just before it on its line.
struct Labelled<'a> {
    token: Token<'a>,
    label: Option<&'a str>,
}

impl Labelled<'_> {
    fn is_called_score(&self) -> bool {
        self.label.is_some_and(|label| SCORES.iter().any(|part| mentions(label, part)))
    }

    fn is_effort(&self) -> bool {
        self.label.is_some_and(|label| EFFORTS.iter().any(|part| mentions(label, part)))
    }

    fn is_counter(&self) -> bool {
        self.label.is_some_and(|label| COUNTERS.iter().any(|name| name.eq_ignore_ascii_case(label)))
    }
}

fn mentions(name: &str, part: &str) -> bool {
    name.to_ascii_lowercase().contains(part)
}

fn labelled(line: &str) -> Vec<Labelled<'_>> {
    let mut previous = None;
    let with_label = |token| {
        let name = Some(&token).filter(|token: &&Token<'_>| token.kind == Kind::Name);
        let label = std::mem::replace(&mut previous, name.map(Token::text));
        Labelled { token, label }
    };
    tokens(line).into_iter().map(with_label).collect()
}

pub(in crate::programs) fn last_number(output: &str) -> Result<Reading, Complaint> {
    let output = Plain::new(output).all_spaced();
    let (mut lines, mut later_lines) = (output.rsplit(['\n', '\r']), Vec::new());
    while let Some(line) = lines.next() {
        let mut words = labelled(line);
        let Some(at) = words.iter().rposition(|word| word.token.is_number()) else {
            later_lines.push(words);
            continue;
        };
        let mut later = words.split_off(at + 1);
        later.extend(later_lines.into_iter().rev().flatten());
        let last = &words.remove(at);
        // Any other number may well sum up the scores on the lines before it.
        if last.is_counter() || last.is_effort() {
            words.extend(lines.by_ref().take(NEARBY_LINES).flat_map(labelled));
        }
        let (score, doubt) = last.token.score()?;
        let doubt = check_what_follows(last, &later, score)?
            .or(doubt)
            .or_else(|| passed_over(last, &words, score));
        return Ok(Reading { scores: vec![score], doubt });
    }
    Err("printed no number on standard output; print the score last, or give a `score` pattern, \
         which also reads standard error"
        .into())
}

/// Refuses a `last` number that is followed by the place of a score, with no score in it.
fn check_what_follows(
    last: &Labelled<'_>,
    later: &[Labelled<'_>],
    score: f64,
) -> Result<Option<Doubt>, Complaint> {
    let mut doubt = None;
    for word in later {
        let Token { kind, line, .. } = word.token;
        let is_lost_score = match kind {
            Kind::NoValue => {
                let is_next_value = word.label.is_none() && std::ptr::eq(line, last.token.line);
                let is_named = word.label.is_some_and(|label| mentions(label, "score"));
                let is_likelier = word.is_called_score() && !last.is_called_score();
                is_named || is_likelier || is_next_value || last.is_counter()
            }
            _ => {
                let is_key =
                    word.token.after().trim_start_matches(['"', '\'', ' ']).starts_with([':', '=']);
                let is_score = word.token.text().eq_ignore_ascii_case("score");
                is_score && (is_key && !last.is_called_score() || last.is_counter())
            }
        };
        let shown = || excerpt(line.trim());
        if is_lost_score {
            return Err(format!(
                "printed `{}`, which has no number for its score; {CURE}",
                shown()
            ));
        }
        let is_other_value = last.is_called_score() && word.label.is_some();
        if kind == Kind::NoValue && !is_other_value && doubt.is_none() {
            let (word, shown) = (word.token.text(), shown());
            let text = format!(
                "printed `{shown}`, and the {score} before `{word}` was taken as the score; {CURE}"
            );
            doubt = Some(Doubt { topic: "no value", text });
        }
    }
    Ok(doubt)
}

/// The doubt about `score 5 time 0.3`.
fn passed_over(last: &Labelled<'_>, earlier: &[Labelled<'_>], score: f64) -> Option<Doubt> {
    let is_score = |word: &Labelled<'_>| {
        word.token.kind != Kind::Name && word.label.is_some_and(|label| mentions(label, "score"))
    };
    (!is_score(last) && earlier.iter().any(is_score)).then(|| {
        let line = excerpt(last.token.line.trim());
        let text =
            format!("printed `{line}`, whose last number, {score}, was taken as the score; {CURE}");
        Doubt { topic: "passed over", text }
    })
}
