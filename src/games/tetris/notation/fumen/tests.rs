use proptest::prelude::*;

use super::*;
use crate::games::tetris::notation::tests::{problem, read};
use crate::games::tetris::{Action, Piece, State};

#[test]
fn a_fumen_is_read_bare_or_in_an_address() {
    for fumen in [
        "v115@bhI8KeAgH",
        "m115@bhI8?KeAgH",
        "https://example.org/fumen/?v115@bhI8KeAgH",
        "example.org/viewer/#?d=v115%40bhI8%3FKeAgH&lng=en",
        "Board: \"v115@bhI8KeAgH\"",
        "v110@neI3qbAAA",
    ] {
        let expected = read("#########.\npieces: i").unwrap();
        assert_eq!(read(&format!("{fumen}\npieces: i")), Ok(expected.clone()), "{fumen}");
        assert_eq!(read(&format!("{fumen} i")), Ok(expected), "{fumen}");
    }
    assert_eq!(problem(r#"{"board": "v115@bhI8KeAgH", "pieces": "i"}"#), problem("#########.\ni"));
}

#[test]
fn what_else_a_fumen_holds_is_named() {
    for (text, words) in [
        ("v115@bhI8KeAgHvhAAgH\ni", "1 later page"),
        ("v115@bhI8KepoB\ni", "piece in play"),
        ("v115@bhI8AeI8AeAgH\ni", "row of garbage"),
        ("v115@bhI8KeAgWCAoeBAA\ni", "comment `"),
    ] {
        let (state, notes) = read(text).unwrap();
        assert!(Ok(state) == problem("#########.\ni") && notes.contains(words), "{text}: {notes}");
    }
}

#[test]
fn a_fumen_that_cannot_be_read_whole_is_refused() {
    for (text, words) in [
        ("v115@bhI8Ke\ni", "line 1: the fumen is damaged or cut short"),
        ("v115@bhI8KeAgHv\ni", "cut short"),
        ("v115@bhI8_eAgH\ni", "cannot hold `_`"),
        ("v105@7eEAiBAAA\ni", "version 105"),
        ("v115@A8uhAgH\ni", "too tall"),
        ("v115@bhI8KeAgH", "no pieces"),
        ("v115@bhI8KeAgH\n#########.\ni", "line 1 has a fumen, and line 2"),
    ] {
        let message = problem(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn a_plan_is_what_the_tetris_fumen_package_writes() {
    let start = problem("....#.....\nosszztj").unwrap();
    let places = [(0, 0), (0, 2), (1, 5), (0, 7), (1, 0), (2, 2), (0, 8)];
    let action = |(&piece, (rotation, column))| Action::new(piece, rotation, column).unwrap();
    let moves: Vec<Action> = start.remaining().iter().zip(places).map(action).collect();
    assert_eq!(
        write(&start, &moves).unwrap(),
        "v115@fhA8OeTJYaAFLDmClcJSAVDEHBEooRBPoAVBTtzFD0/AAAvhF3qBPsBUtBMfBlgB+jB"
    );
}

proptest! {
    #![proptest_config(crate::seed::property_tests(500))]

    #[test]
    fn a_written_problem_reads_back(
        rows in prop::collection::vec(prop::array::uniform10(any::<bool>()), 0..=18),
        pieces in prop::collection::vec(prop::sample::select(&Piece::ALL[..]), 0..9),
    ) {
        let state = State::new(Board::from_rows(&rows), &pieces);
        prop_assert_eq!(read(&write(&state, &[]).unwrap()), Ok((state, String::new())));
    }

    /// A fumen has no checksum, so a changed digit may be another board. One more or less is none.
    #[test]
    fn a_fumen_of_another_length_is_never_another_board_in_silence(
        at in 5..14usize,
        damage in "([ -~][ -~])?",
    ) {
        let mut fumen = String::from("v115@bhI8KeAgH");
        fumen.replace_range(at..=at, &damage);
        if let Ok((state, notes)) = read(&format!("{fumen}\npieces: i")) {
            let is_same_length = damage.contains('?');
            let is_same = Ok(state) == problem("#########.\ni");
            prop_assert!(is_same || is_same_length || !notes.is_empty(), "{}", fumen);
        }
    }
}
