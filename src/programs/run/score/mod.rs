//! Finding scores in what a program printed. A number is read whole, or not at all.

mod last;
mod pattern;
mod plain;
mod seats;
#[cfg(test)]
mod tests;
mod tokens;

use regex::Regex;

pub(super) use self::last::last_number;
pub(super) use self::pattern::Pattern;
pub(super) use self::seats::of_seats;

/// What is wrong with a program's output, worded to follow "the program".
pub(super) type Complaint = String;

/// How to end any doubt.
const CURE: &str = "print the score last and plainly, or give a `score` pattern that captures it";

#[derive(Debug, PartialEq)]
pub(super) struct Reading {
    pub(super) scores: Vec<f64>,
    pub(super) doubt: Option<Doubt>,
}

/// Why the scores may not be what the program meant.
#[derive(Debug, PartialEq)]
pub(super) struct Doubt {
    /// The same for every game that raises this doubt.
    pub(super) topic: &'static str,
    /// Worded to follow "the program".
    pub(super) text: String,
}

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
