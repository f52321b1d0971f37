//! Finding a typed name among the known ones, and showing it again.

mod shell;

use std::borrow::Cow;
use std::fmt::Display;

pub(crate) use self::shell::{command_line, path_word, quoted, split_command, unmistakable};
use crate::error::{Error, Result};

/// Other projects' words for some of ours, where the likest spelling would be the wrong guess.
const SAID_ELSEWHERE: [(&[&str], &[&str]); 5] = [
    (&["aggregate_height", "total_height", "sum_height", "heights"], &["column_heights"]),
    (&["hole_depth", "hole_depths", "blockades"], &["lids"]),
    (&["contact", "contacts"], &["piece_contact", "floor_contact", "wall_contact"]),
    (&["complete_lines", "completed_lines", "rows_cleared", "cleared"], &["lines"]),
    (&["roughness"], &["bumpiness"]),
];

/// A name as it is compared: `Row-Transitions` and `row transitions` are `row_transitions`.
pub(crate) fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// The index of `name` in `known`. `what` is the kind of thing it names, for the error.
pub(crate) fn position<S: AsRef<str>>(what: &str, name: &str, known: &[S]) -> Result<usize> {
    let folded = fold(name);
    let exact = known.iter().position(|candidate| candidate.as_ref() == name);
    exact
        .or_else(|| known.iter().position(|candidate| fold(candidate.as_ref()) == folded))
        .ok_or_else(|| unknown(what, name, known))
}

/// The error for a name that is not in `known`: it offers the nearest, or else lists them.
pub(crate) fn unknown<S: AsRef<str>>(what: &str, name: &str, known: &[S]) -> Error {
    const LISTED: usize = 80;
    let shown = excerpt(name);
    let folded = fold(&shown);
    let is_known = |word: &&str| known.iter().any(|name| name.as_ref() == *word);
    let mut usual = SAID_ELSEWHERE.iter().filter(|(theirs, _)| theirs.contains(&folded.as_str()));
    if let Some((_, ours)) = usual.find(|(_, ours)| ours.iter().all(is_known)) {
        return Error::input(format_args!(
            "unknown {what} `{shown}`; did you mean `{}`?",
            ours.join("`, `")
        ));
    }
    let nearest = known
        .iter()
        .map(|candidate| (strsim::jaro_winkler(&folded, &fold(candidate.as_ref())), candidate))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    Error::input(match nearest {
        Some((_, near)) => format!("unknown {what} `{shown}`; did you mean `{}`?", near.as_ref()),
        None => {
            let listed: Vec<&str> = known.iter().take(LISTED).map(AsRef::as_ref).collect();
            let more = if known.len() > LISTED { ", …" } else { "" };
            format!("unknown {what} `{shown}`; expected one of {}{more}", listed.join(", "))
        }
    })
}

/// The start of a user's text, fit to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let mut chars = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = chars.by_ref().take(LONGEST).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

/// A user's name for something, fit to be part of a file's.
pub(crate) fn for_file(name: &str) -> String {
    name.chars().take(60).map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).collect()
}

/// `text` with a space for each character that could end a line, move a cursor or break XML.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// `text` with its control characters spelt out, so that a terminal shows them and obeys none.
pub(crate) fn escaped(text: &str) -> Cow<'_, str> {
    let is_code = |c: char| c.is_control() && c != '\n' && c != '\t';
    let spell = |c: char| if is_code(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    if text.contains(is_code) {
        text.chars().map(spell).collect::<String>().into()
    } else {
        text.into()
    }
}

/// A whole number from 0 up, also as spreadsheets and NumPy write one: `3.0` or `3.000e+00`.
pub(crate) fn whole_number(word: &str) -> Option<usize> {
    let number: f64 = word
        .parse()
        .ok()
        .filter(|_| word.starts_with(|c: char| c.is_ascii_digit()) && !word.ends_with('.'))?;
    (number.fract() == 0.0).then_some(number as usize)
}

/// A count with its `noun`, whose plural ends in s.
pub(crate) fn counted<N: Display>(count: N, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: [&str; 3] = ["holes", "row_transitions", "wells"];

    #[test]
    fn case_and_separators_do_not_matter() {
        assert_eq!(position("feature", " Row-Transitions", &KNOWN), Ok(1));
    }

    #[test]
    fn a_misspelling_gets_the_nearest_name_and_nonsense_gets_the_list() {
        let message = |name| position("feature", name, &KNOWN).unwrap_err().to_string();
        assert_eq!(message("hoels"), "unknown feature `hoels`; did you mean `holes`?");
        assert!(message("xyz").ends_with("expected one of holes, row_transitions, wells"));
    }
}
