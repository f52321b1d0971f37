//! A clock, as Cute Chess, fastchess and OpenBench write it.

use crate::error::{Error, Result};
use crate::limits::within;
use crate::names::excerpt;

/// Seconds for some moves or for the game, and seconds added for each move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimeControl {
    pub(super) moves: Option<u32>,
    pub(super) seconds: f64,
    pub(super) increment: f64,
}

impl TimeControl {
    /// Reads `moves/time+increment`, where only the time is needed.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let wrong = || {
            Error::input(format_args!(
                "expected a clock such as \"10+0.1\", \"1:30+1\" or \"40/60\", not `{}`; for a \
                 fixed time a move, give movetime = 100, in milliseconds",
                excerpt(text)
            ))
        };
        let (moves, rest) = text.split_once('/').map_or((None, text), |(a, b)| (Some(a), b));
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let moves = moves.map(|moves| moves.trim().parse().map_err(|_| wrong())).transpose()?;
        let (time, increment) = clock_time(time).zip(seconds(increment)).ok_or_else(wrong)?;
        Ok(Self {
            moves: moves.map(|moves| within("the number of moves", moves, 1..=1000)).transpose()?,
            seconds: within("the time", time, 0.001..=1e6)?,
            increment: within("the increment", increment, 0.0..=1e6)?,
        })
    }
}

fn seconds(text: &str) -> Option<f64> {
    let text = text.trim();
    text.strip_suffix('s').unwrap_or(text).parse().ok()
}

/// Seconds, or `minutes:seconds`. In PGN's `40/7200:3600` the colon starts another period.
fn clock_time(text: &str) -> Option<f64> {
    let Some((minutes, rest)) = text.split_once(':') else { return seconds(text) };
    let minutes: u32 = minutes.trim().parse().ok()?;
    let rest = seconds(rest).filter(|rest| (0.0..60.0).contains(rest))?;
    Some(60.0 * f64::from(minutes) + rest)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parts(text: &str) -> Option<(Option<u32>, f64, f64)> {
        TimeControl::parse(text).ok().map(|tc| (tc.moves, tc.seconds, tc.increment))
    }

    #[test]
    fn time_controls_read_as_other_chess_tools_write_them() {
        assert_eq!(parts("8.0+0.08"), Some((None, 8.0, 0.08)));
        assert_eq!(parts("40 / 60"), Some((Some(40), 60.0, 0.0)));
        assert_eq!(parts("1:30+1"), Some((None, 90.0, 1.0)));
        assert_eq!(parts("40/2:00.5"), Some((Some(40), 120.5, 0.0)));
        let wrong = ["0/1", "nan", "1+", "", "40/7200:3600", "1:2:3", "1:-5", "1,5", "MT=100"];
        assert_eq!(wrong.map(parts), [None; 9]);
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(500))]

        #[test]
        fn only_a_part_of_a_number_changes_a_time_control(at in 0..=9usize, damage in "[ -~]") {
            let mut text = String::from("40/1:30+2");
            text.insert_str(at, &damage);
            let is_explained = damage.contains(|c: char| c.is_ascii_digit() || ".eE+".contains(c));
            let is_same = parts(&text).is_none_or(|parts| parts == (Some(40), 90.0, 2.0));
            prop_assert!(is_same || is_explained, "{}", text);
        }
    }
}
