//! A config's `score`.

use std::sync::LazyLock;

use regex::{Captures, Match, Regex, RegexBuilder};

use super::plain::Plain;
use super::tokens::{Kind, Token, number, tokens};
use super::{Complaint, Doubt, Reading, fixed};
use crate::error::{Error, Result, refuse};
use crate::names::excerpt;

static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| fixed(r"^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$"));

pub(in crate::programs) struct Pattern(Regex);

impl Pattern {
    pub(in crate::programs) fn new(text: &str) -> Result<Self> {
        let pattern =
            RegexBuilder::new(text).multi_line(true).crlf(true).build().map_err(Error::input)?;
        if pattern.is_match("") {
            refuse!("it also matches no text at all; write one such as 'Score = (\\S+)'");
        }
        Ok(Self(pattern))
    }

    pub(in crate::programs) fn is_in(&self, text: &str) -> bool {
        self.0.is_match(&Plain::new(text).text)
    }

    /// The last `count` things that it captures. With no group, a match gives its last number.
    pub(in crate::programs) fn scores(
        &self,
        text: &str,
        count: usize,
    ) -> Result<Reading, Complaint> {
        let (plain, mut found) = (Plain::new(text), Vec::new());
        let (has_groups, mut last_match) = (self.0.captures_len() > 1, 0);
        for captures in self.0.captures_iter(&plain.text) {
            let whole = captures.get_match();
            if has_groups {
                last_match = found.len();
                found.extend(outer_groups(&captures).into_iter().map(|group| (group, whole)));
            } else if last_value(&plain.spaced(whole.range())).is_some() {
                found.push((whole, whole));
            }
        }
        let Some(first) = found.len().checked_sub(count) else {
            let (pattern, found) = (excerpt(self.0.as_str()), found.len());
            return Err(match found {
                0 => format!("printed nothing that matches the `score` pattern {pattern}"),
                _ => format!("printed {found} scores that match {pattern}, but has {count} seats"),
            });
        };
        let mut reading = Reading { scores: Vec::new(), doubt: None };
        for &(part, whole) in &found[first..] {
            let spaced = plain.spaced(part.range());
            let (score, doubt) = match last_value(&spaced).filter(|_| !has_groups) {
                Some(token) if THOUSANDS.is_match(token.text()) => captured(token.text())?,
                Some(token) => token.score()?,
                None => captured(part.as_str())?,
            };
            reading.scores.push(score);
            reading.doubt = reading.doubt.or(cut_short(&plain.text, part, whole, score)).or(doubt);
        }
        let numbers = found[last_match..].iter().filter(|(group, _)| is_number(group));
        if has_groups && numbers.count() > count {
            let text = format!(
                "printed `{}`, in which the `score` pattern captures more numbers than it needs, \
                 and the last was taken; leave the others out of brackets",
                excerpt(found[first].1.as_str())
            );
            reading.doubt.get_or_insert(Doubt { topic: "spare groups", text });
        }
        Ok(reading)
    }
}

/// The groups of a match, but for those that are a part of a number, as in `(\d+(\.\d+)?)`.
fn outer_groups<'a>(captures: &Captures<'a>) -> Vec<Match<'a>> {
    let mut groups: Vec<Match<'a>> = Vec::new();
    for group in captures.iter().skip(1).flatten() {
        let holds_it =
            |outer: &Match<'_>| outer.start() <= group.start() && group.end() <= outer.end();
        if !groups.last().is_some_and(|outer| holds_it(outer) && is_number(outer)) {
            groups.push(group);
        }
    }
    groups
}

fn is_number(group: &Match<'_>) -> bool {
    captured(group.as_str()).is_ok()
}

/// The last number, or failing that the last word that stands for none.
fn last_value(text: &str) -> Option<Token<'_>> {
    let mut tokens = tokens(text);
    let number = tokens.iter().rposition(Token::is_number);
    let at = number.or_else(|| tokens.iter().rposition(|token| token.kind == Kind::NoValue))?;
    Some(tokens.swap_remove(at))
}

/// The pattern says that `word` is one number, so commas in the right places are thousands.
fn captured(word: &str) -> Result<(f64, Option<Doubt>), Complaint> {
    let word = word.trim().trim_end_matches([',', ';', '%', ')']).trim_end_matches('.');
    if !THOUSANDS.is_match(word) {
        return Ok((number(word)?, None));
    }
    let score = number(&word.replace(',', ""))?;
    let may_be_decimal = word.matches([',', '.']).count() == 1;
    let doubt = may_be_decimal.then(|| Doubt {
        topic: "thousands",
        text: format!("printed `{word}`, which was read as {score}; for a fraction, print a point"),
    });
    Ok((score, doubt))
}

/// The doubt about a `part` that starts or ends inside a number, as `(\d+)` does in `-12.5`.
fn cut_short(text: &str, part: Match<'_>, whole: Match<'_>, score: f64) -> Option<Doubt> {
    let line_start = text[..part.start()].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[part.end()..].find('\n').map_or(text.len(), |at| part.end() + at);
    let is_cut = |token: &Token<'_>| {
        let digits = token.text().trim_end_matches(char::is_alphabetic);
        let start = line_start + token.span.start + usize::from(digits.starts_with('+'));
        let end = line_start + token.span.start + digits.len();
        // A pattern that takes in all of `7,3` knows it for a list.
        let seen = if token.kind == Kind::NumberOrList { whole } else { part };
        let overlaps = start < part.end() && part.start() < end;
        token.is_number() && overlaps && (start < seen.start() || seen.end() < end)
    };
    let word = tokens(&text[line_start..line_end]).into_iter().find(is_cut)?.word();
    let text = format!(
        "printed `{word}`, of which the `score` pattern took {score}; (\\S+) captures a whole number"
    );
    Some(Doubt { topic: "part of a word", text })
}
