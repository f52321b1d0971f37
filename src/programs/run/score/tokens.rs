//! The numbers and names in a line of output.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{CURE, Complaint, Doubt, fixed};
use crate::names::excerpt;

/// A numeral takes in all that could belong to it, so that no scrap of one passes for a number.
/// A name takes in its digits, as `level2` and `v1.2` do.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let digit = r"[\d²³¼½¾∞]";
    let joint = r"(?:[.'’\u{a0}\u{2009}\u{202f}]|,[-+]?\.?|\.?[eEdD][-+]?)";
    let numeral = format!(r"[-+]?\.?{digit}(?:{joint}?{digit}|\.#|[A-Za-z_])*");
    fixed(&format!(
        r"{numeral}|(?i-u:n/a|-(?:inf|infinity|nan))(?-u:\b)|[A-Za-z_](?:[A-Za-z0-9_]|\.[0-9])*"
    ))
});
/// Thousands set apart by a mark that has no other meaning in a number.
static GROUPED: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^[-+]?\d{1,3}([_'’\u{a0}\u{2009}\u{202f}]\d{3})+(\.\d+)?$"));
/// One number with a decimal comma, with thousands, or with both. It may be a list too.
static WITH_COMMAS: LazyLock<Regex> = LazyLock::new(|| {
    let decimal = r"(\d+|\d{1,3}([.'’\u{a0}\u{2009}\u{202f}]\d{3})+),\d+([eE][-+]?\d+)?";
    let thousands = r"[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?";
    fixed(&format!(r"^[-+]?({decimal}|{thousands})[A-Za-z]*$"))
});
/// What ends just before the last part of `3/4`, `10^3` or `2**10`.
static OPERATOR: LazyLock<Regex> = LazyLock::new(|| fixed(r"(\d(/|\*\*?|×)|\^)$"));
/// What ends just before the last part of `3-2`, `1:30`, `score-5` or `is...5`.
static JOINT: LazyLock<Regex> = LazyLock::new(|| fixed(r"([A-Za-z0-9_-][-+]|\d:|\.)$"));
/// What ends just before the last part of `1 234`.
static THOUSANDS_BEFORE: LazyLock<Regex> = LazyLock::new(|| fixed(r"(^|[^\w.,])[1-9]\d{0,2} $"));

/// What languages print for a value that is not there.
const NO_VALUE: [&str; 8] = ["null", "none", "nil", "undefined", "nothing", "missing", "na", "n/a"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// NaN and infinity count, so that an earlier number never stands in for one.
    Number,
    /// Such as `49,98` or `1,234`.
    NumberOrList,
    NoValue,
    Name,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) line: &'a str,
    pub(super) span: Range<usize>,
}

pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for found in TOKEN.find_iter(line) {
        let mut token = Token { kind: Kind::Number, line, span: found.range() };
        // `2026-12` has no negative number.
        let is_joined = token.before().ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
        if is_joined && token.text().starts_with(['-', '+']) {
            token.span.start += 1;
        }
        let text = token.text();
        if text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            if NO_VALUE.iter().any(|word| word.eq_ignore_ascii_case(text)) {
                token.kind = Kind::NoValue;
            } else if text.parse::<f64>().is_err() {
                token.kind = Kind::Name;
            }
            tokens.push(token);
        } else if !text.contains(',') {
            tokens.push(token);
        } else if WITH_COMMAS.is_match(text) && !token.is_in_list() {
            tokens.push(Token { kind: Kind::NumberOrList, ..token });
        } else {
            tokens.extend(token.items());
        }
    }
    tokens
}

impl<'a> Token<'a> {
    pub(super) fn text(&self) -> &'a str {
        &self.line[self.span.clone()]
    }

    pub(super) fn before(&self) -> &'a str {
        &self.line[..self.span.start]
    }

    pub(super) fn after(&self) -> &'a str {
        &self.line[self.span.end..]
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::NumberOrList)
    }

    /// Whether it stands as in `[0,9]`, or among other fields as in `a.txt,3,25`.
    fn is_in_list(&self) -> bool {
        let next_field = self.after().strip_prefix(',');
        self.before().ends_with('[') && self.after().starts_with(']')
            || self.before().ends_with(',')
            || next_field.is_some_and(|field| field.starts_with(char::is_alphabetic))
    }

    /// The numbers between its commas.
    pub(super) fn items(&self) -> Vec<Self> {
        let mut start = self.span.start;
        let item = |text: &str| {
            let span = start..start + text.len();
            start = span.end + 1;
            Self { kind: Kind::Number, line: self.line, span }
        };
        self.text().split(',').map(item).collect()
    }

    /// It with all that touches it, to show in a message.
    pub(super) fn word(&self) -> String {
        let start = self.before().trim_end_matches(|c: char| !c.is_ascii_whitespace()).len();
        let end = self.after().find(char::is_whitespace).unwrap_or(self.after().len());
        let is_long = self.span.start - start > 40;
        excerpt(&self.line[if is_long { self.span.start } else { start }..self.span.end + end])
    }

    /// Its value as a score, with a doubt if something that touches it was left out.
    pub(super) fn score(&self) -> Result<(f64, Option<Doubt>), Complaint> {
        let text = self.text();
        if self.kind == Kind::NumberOrList {
            return Err(format!(
                "printed `{}`, which may be one number or several; print a decimal point and no \
                 thousands, or give a `score` pattern that captures the score",
                self.word()
            ));
        }
        let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let unit = if digits.contains(char::is_numeric) { &text[digits.len()..] } else { "" };
        let whole_digits = digits.split('.').next().unwrap_or(digits);
        let may_be_thousands = whole_digits.len() == 3
            && whole_digits.bytes().all(|byte| byte.is_ascii_digit())
            && THOUSANDS_BEFORE.is_match(self.before());
        let is_hexadecimal = digits == "0" && unit.starts_with(['x', 'X']);
        if OPERATOR.is_match(self.before()) || ["k", "K", "M"].contains(&unit) || is_hexadecimal {
            return Err(format!("printed `{}`, which is no plain number; {CURE}", self.word()));
        }
        let score = number(&text[..text.len() - unit.len()])?;
        let is_cut = !unit.is_empty() || JOINT.is_match(self.before());
        let doubt = (is_cut || may_be_thousands).then(|| {
            let shown = if is_cut { self.word() } else { excerpt(self.line.trim()) };
            let text =
                format!("printed `{shown}`, of which {score} was taken as the score; {CURE}");
            Doubt { topic: "part of a word", text }
        });
        Ok((score, doubt))
    }
}

/// All of `word` as a score.
pub(super) fn number(word: &str) -> Result<f64, Complaint> {
    let parsed = match word.parse::<f64>() {
        Err(_) if GROUPED.is_match(word) => {
            word.replace(|c: char| !c.is_numeric() && !"-+.".contains(c), "").parse()
        }
        parsed => parsed,
    };
    parsed.ok().filter(|score| score.abs() < 1e150).ok_or_else(|| {
        format!("gave `{}` as a score, which must be a finite number below 1e150", excerpt(word))
    })
}
