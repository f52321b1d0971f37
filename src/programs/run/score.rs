//! Finding scores in what a program printed.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use crate::error::{Error, Result, refuse};
use crate::names::excerpt;

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static COLOUR: LazyLock<Regex> = LazyLock::new(|| fixed(r"\x1b\[[0-9;?]*[A-Za-z]"));
/// A number, or a word that may have digits in it. `2026-12` has no negative number.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"(?-u)(?:\B-)?(?:\d+(?:,\d+)*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?|[A-Za-z_]\w*")
});
static THOUSANDS: LazyLock<Regex> = LazyLock::new(|| fixed(r"^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$"));

/// What is wrong with a program's output, worded to follow "the program".
pub(super) type Complaint = String;

/// A config's `score`.
pub(super) struct Pattern(Regex);

impl Pattern {
    pub(super) fn new(text: &str) -> Result<Self> {
        let pattern =
            RegexBuilder::new(text).multi_line(true).crlf(true).build().map_err(Error::input)?;
        if pattern.is_match("") {
            refuse!("it also matches no text at all; write one such as 'Score = (\\S+)'");
        }
        Ok(Self(pattern))
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        self.0.is_match(&plain(text))
    }

    /// The last `count` things that it captures. With no group, a match gives its last number.
    pub(super) fn scores(&self, text: &str, count: usize) -> Result<Vec<f64>, Complaint> {
        let (text, mut found) = (plain(text), Vec::new());
        for captures in self.0.captures_iter(&text) {
            match captures.len() {
                1 => found.extend(number_words(captures.get_match().as_str()).last()),
                _ => found.extend(captures.iter().skip(1).flatten().map(|group| group.as_str())),
            }
        }
        let Some(first) = found.len().checked_sub(count) else {
            let (pattern, found) = (excerpt(self.0.as_str()), found.len());
            return Err(match found {
                0 => format!("printed nothing that matches the `score` pattern {pattern}"),
                _ => format!("printed {found} scores that match {pattern}, but has {count} seats"),
            });
        };
        let captured = |word: &&str| {
            let word = word.trim().trim_end_matches([',', ';', '%', ')']).trim_end_matches('.');
            number(&if THOUSANDS.is_match(word) { word.replace(',', "") } else { word.into() })
        };
        found[first..].iter().map(captured).collect()
    }
}

/// `text` without its colours, and with ASCII's minus.
fn plain(text: &str) -> Cow<'_, str> {
    let text = COLOUR.replace_all(text, "");
    if text.contains('−') { text.replace('−', "-").into() } else { text }
}

/// NaN and infinity count, so that an earlier number never stands in for one.
fn number_words(text: &str) -> impl Iterator<Item = &str> {
    let is_number = |word: &&str| word.contains(',') || word.parse::<f64>().is_ok();
    TOKEN.find_iter(text).map(|token| token.as_str()).filter(is_number)
}

fn number(word: &str) -> Result<f64, Complaint> {
    word.parse::<f64>().ok().filter(|score| score.abs() < 1e150).ok_or_else(|| {
        format!("gave `{}` as a score, which must be a finite number below 1e150", excerpt(word))
    })
}

pub(super) fn last_number(output: &str) -> Result<f64, Complaint> {
    let output = plain(output);
    match output.lines().rev().find_map(|line| number_words(line).last()) {
        Some(word) if THOUSANDS.is_match(word) => Err(format!(
            "printed `{word}`, which may be one number or several; give a `score` pattern that \
             captures the score"
        )),
        Some(word) => number(word.rsplit(',').next().unwrap_or(word)),
        None => Err("printed no number on standard output; print the score last, or give a \
                     `score` pattern, which also reads standard error"
            .into()),
    }
}

/// A referee's score for each seat: the last ones on lines of numbers alone, since warnings may
/// come before them and the game's settings after. Or else all its numbers, if that is one a seat.
pub(super) fn of_seats(output: &str, seats: usize) -> Result<Vec<f64>, Complaint> {
    let output = plain(output);
    let is_gap = |c: char| c.is_whitespace() || ",;[]".contains(c);
    let words = |line| str::split(line, is_gap).filter(|word| !word.is_empty());
    let bare = output.lines().filter(|line| words(line).all(|word| word.parse::<f64>().is_ok()));
    let bare: Vec<&str> = bare.flat_map(words).collect();
    let all: Vec<&str> = number_words(&output).flat_map(words).collect();
    match bare.len().checked_sub(seats) {
        Some(first) => bare[first..].iter().copied().map(number).collect(),
        None if all.len() == seats => all.into_iter().map(number).collect(),
        None => Err(format!(
            "did not print {seats} scores on lines of their own; give a `score` pattern that \
             captures each seat's"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_number_is_the_one_that_a_person_would_read() {
        for (output, score) in [
            ("turn 3\r\nscore: -1.5e2\r\n\r\n", -150.0),
            ("\x1b[1;32m42\x1b[0m\n", 42.0),
            ("got 17 on level2 in run_3", 17.0),
            ("Final score is 12.", 12.0),
            ("x=−.5", -0.5),
            ("won 3-2", 2.0),
            ("1234,56,7.5", 7.5),
            ("{\"seed\": 5, \"score\": -8}", -8.0),
        ] {
            assert_eq!(last_number(output), Ok(score), "{output}");
        }
        for (output, words) in
            [("3\nnan", "finite"), ("3 -inf", "finite"), ("1,234", "several"), ("", "no number")]
        {
            assert!(last_number(output).unwrap_err().contains(words), "{output}");
        }
    }

    #[test]
    fn a_pattern_gives_its_last_captures() {
        let scores = |pattern, count| {
            Pattern::new(pattern)
                .unwrap()
                .scores("Score = 1\r\nScore = 1,234, p1 5 p2 6\r\n", count)
        };
        assert_eq!(scores(r"Score = (\S+)", 1), Ok(vec![1234.0]));
        assert_eq!(scores(r"^Score = \d$", 1), Ok(vec![1.0]));
        assert_eq!(scores(r"p\d (\d)", 2), scores(r"p1 (\d) p2 (\d)", 2));
        assert!(scores(r"p\d (\d)", 3).is_err() && scores(r"(Score)", 1).is_err());
    }

    #[test]
    fn a_referees_scores_are_told_from_its_chatter() {
        for output in ["WARNING: 1 of 2\n7\n-1\nseed=99\n", "7 -1", "scores: 7, -1", "[7,-1]"] {
            assert_eq!(of_seats(output, 2), Ok(vec![7.0, -1.0]), "{output}");
        }
        assert!(of_seats("Player 1: 7\nPlayer 2: 3", 2).is_err());
    }
}
