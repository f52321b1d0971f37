//! The protocols and the record of a game.

use proptest::prelude::*;

use super::scattered;
use crate::arena::Played;
use crate::games::tron::notation::replay;
use crate::games::tron::wire::{google_text, parse};
use crate::seed;

const HACKERRANK: &str = "g\n0 1 1 2\n2 4\nrr-#\n--gg\n";
const GOOGLE: &str = "3 3\n1# \n   \n #2\n";

proptest! {
    #![proptest_config(seed::property_tests(500))]

    #[test]
    fn a_written_map_reads_back(seed: u64, width in 2..20_usize, height in 1..20_usize) {
        let position = scattered(seed, width, height);
        prop_assert_eq!(parse(&google_text(&position, 0)).unwrap().position, position);
    }

    #[test]
    fn a_damaged_map_is_read_or_refused_with_its_line(
        sample in prop::sample::select(&[HACKERRANK, GOOGLE][..]),
        edits in prop::collection::vec((0..14_usize, 0..3_usize, "[-#rg0-9 \n,x]{0,3}|.{0,2}"), 1..4),
    ) {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, cut, new) in edits {
            text.splice(at.min(text.len())..(at + cut).min(text.len()), new.chars());
        }
        match parse(&String::from_iter(text)) {
            Ok(request) => prop_assert_ne!(request.position.head(0), request.position.head(1)),
            Err(error) => prop_assert!(error.to_string().starts_with("line "), "{}", error),
        }
    }

    #[test]
    fn any_moves_are_replayed_or_refused(moves in "([URDLx]{1,3} ){0,6}") {
        let turns = moves.split_whitespace().count();
        match replay(&Played { opening: GOOGLE.into(), moves, ..Played::default() }) {
            Ok(frames) => prop_assert_eq!(frames.len(), turns + 1),
            Err(error) => prop_assert!(error.to_string().starts_with("turn ")),
        }
    }
}

#[test]
fn untidy_input_reads_as_the_clean_does() {
    assert_eq!(parse("\nG \r\n0, 1, 1, 2\r\n\r\n2x4\r\n RR-# \r\n--GG\r\n\r\n"), parse(HACKERRANK));
    assert_eq!(parse("3\t3\r\n1#   \r\n\r\n   \r\n #2"), parse(GOOGLE));
    assert_eq!(parse("r\n0 0 1 1\nr-\n-g").unwrap(), parse("r\n0 0 1 1\n2 2\nr-\n-g").unwrap());
    assert_eq!(parse(HACKERRANK).unwrap().seat, 1);
}

#[test]
fn a_malformed_map_gets_its_line_and_reason() {
    for (text, message) in [
        ("My map\n2 1\n12", "line 1: expected `WIDTH HEIGHT`"),
        ("129 1\n", "line 1: the number of columns is 129, but must be from 1 to 128"),
        ("3 2\n1 2\n#", "line 3: the row has 1 cells, not 3"),
        ("3 2\n1 2#\n", "line 2: the row has 4 cells, not 3"),
        ("3 2\n1?2\n", "line 2: column 2 has '?'"),
        ("3 2\n1 2\n", "line 2: the map ends after 1 of its 2 rows"),
        ("3 1\n1 2\n###", "line 3: the map has more rows"),
        ("3 2\n1 2\n2  ", "line 3: player 2 is on the map twice"),
        ("3 1\n1  ", "line 2: the map ends without player 2"),
        ("r\n0 0 -1 1\n", "line 2: expected red's row and column"),
        ("r\n1 1 1 1\n", "line 2: both players are in one cell"),
        (
            "r\n0 0 2 1\nr-\n-g",
            "line 2: green is said to be in row 2, column 1 (from 0), which is off",
        ),
        ("r\n0 0 1 1\n#-\n-g", "line 2: red is said to be in row 0, column 0 (from 0), where"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
