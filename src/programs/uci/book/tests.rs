use proptest::prelude::*;

use super::*;

const FEN: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";
const KINGS_PAWN: &str = "startpos moves e2e4 e7e5";
const QUEENS_PAWN: &str = "startpos moves d2d4 d7d5";

/// The openings, and the warnings as one text.
fn book(text: &str) -> Result<(Vec<String>, String)> {
    let mut notes = Notes::default();
    let openings = read(text, &mut notes)?;
    Ok((openings.into_iter().map(String::from).collect(), notes.into_lines().join("\n")))
}

#[test]
fn two_openings_are_two_however_they_are_written() {
    for text in [
        "e2e4 e7e5\nd2d4 d7d5",
        "# mine\ne4, e5\n\nD2D4\tD7D5\n",
        "1. e4 {best} 1. ... e5 1-0 1. d4 1... d5 *",
        "1 e4 e5\n1 d4 1 d5",
        "1.e4!? $1 e5.\n1.d4 ; so\n% escaped\n1…d5.",
        r#"[Event "a"] 1. e4 e5 * [Event "b"] 1. d4 d5 *"#,
        r#"[Event "a [b] \"]"] [Site "C:\"] 1. e4 {[%clk 0:01:00]} e5 [ Event "b" ] d4 [%clk 0:01] d5"#,
        &format!("[Event \"a\"]\n1. e4 {{ as in\n{FEN} }}\ne5 1/2-1/2\n\n[Event \"a\"]\nd4\nd5 *"),
    ] {
        assert_eq!(
            book(text),
            Ok((vec![KINGS_PAWN.into(), QUEENS_PAWN.into()], "".into())),
            "{text}"
        );
    }
}

#[test]
fn a_games_last_move_counts_whatever_follows_it() {
    for (text, last) in [
        ("1. e4 e5 2. Nf3 Nc6.", "b8c6"),
        ("1. e4 a6 2. e5 d5 3. exd6e.p.", "e5d6"),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p. *", "e5d6"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. 0-0*", "e1g1"),
        (&format!("[FEN \"{FEN} 0 7\"]\n1... d5 2. exd5"), "0 7 moves d7d5 e4d5"),
        (&format!("{FEN} 0 1 moves d7d5"), "0 1 moves d7d5"),
        (&format!("{FEN} hmvc 3; fmvn 9;"), " 3 9"),
    ] {
        let (openings, notes) = book(text).unwrap();
        assert!(openings.len() == 1 && openings[0].ends_with(last), "{text}: {openings:?}");
        assert_eq!(notes, "");
    }
}

#[test]
fn what_is_skipped_or_in_doubt_is_named() {
    for (text, count, words) in [
        (
            &*format!("My book\n{FEN}\n\n# note\n {FEN}\t0 1"),
            2,
            "line 1: skipped `My book` as a title",
        ),
        (&format!("{FEN}\n{FEN} bm e5; id \"x\";"), 2, "on 1 line, such as `bm e5 id x` on line 2"),
        (&format!("[FEN \"{FEN}\"]\n[FEN \"{FEN}\"]\n[FEN \"{FEN} x\"]"), 3, "line 3: skipped `x`"),
        ("\nOpenings\n1. e4 e5", 1, "line 2: skipped `Openings`"),
        ("1. e4 e5 (1... c5 (1... e6)) 2. Nf3", 1, "skipped 1 variation,"),
        ("e4 e5\nNf3 Nc6\nBb5 a6", 1, "line 2 goes on"),
        ("e2e4 e7e5\nd2d4 d7d5 *", 1, "line 2 goes on"),
        ("e2e4;e7e5", 1, "skipped `;e7e5`"),
        ("1. e4 e5 3. Nf3", 1, "numbered 3, but is move 2"),
        ("1. e4 e5 1. Nf3", 2, "another opening"),
        ("1. e4 e5 2.", 1, "the number 2"),
        ("[Event \"a\"] * [Variant \"Atomic\"] 1. e4", 1, "no moves\nline 1: `Atomic`"),
        ("1. e4 {best e5 *\n[Event \"b\"]\n1. d4 {solid} d5", 1, "skipped `{best"),
    ] {
        let (openings, notes) = book(text).unwrap();
        assert!(openings.len() == count && notes.contains(words), "{text}: {openings:?} {notes}");
    }
}

#[test]
fn what_has_no_place_is_refused_by_its_line() {
    for (text, words) in [
        ("1. e4 e5\n2. Ke3 *", "line 2: `Ke3` is not a legal move"),
        ("e2e4 e7e5\nd2d4 d7d5 etc.", "line 2: `etc`"),
        ("1. e4 -- 2. d4", "`--`"),
        ("e2e4pe7e5", "`e2e4pe7e5`"),
        ("1. e4 (1. d4 *\n[Event \"b\"] 1. c4 (1. d4))", "line 1: a variation's"),
        ("1. e4\n{ e5", "line 2: a comment's"),
        (&format!("e4 {}", "{".repeat(100_000)), "line 1: a comment's"),
        ("[Event \"a\"\n1. e4", "line 1: expected a tag"),
        ("1. f3 e5\n2. g4 Qh4#\n\n1. e4", "line 2: the game is already over"),
        (&format!("{FEN}\n{}", &FEN[3..]), "line 2"),
        (&format!("{FEN} {FEN}"), "its one position"),
        ("Openings", "no openings"),
    ] {
        let message = book(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(crate::seed::property_tests(2000))]

    /// One more character cannot explain a lost move or a lost opening.
    #[test]
    fn a_damaged_book_is_the_same_or_warned_of_or_refused(
        clean in prop::sample::select(vec![
            "e2e4 e7e5 g1f3\nd2d4 d7d5\n".to_owned(),
            "1. e4 e5 2. Nf3\n1. d4 d5\n".to_owned(),
            "[Event \"a\"]\n1. e4 {x} e5 *\n[Event \"b\"]\n1. d4 {y} d5 *\n".to_owned(),
            format!("{FEN}\n{FEN}\n"),
        ]),
        at in any::<prop::sample::Index>(),
        damage in "[ -~é…]",
    ) {
        let (mut text, at) = (clean.clone(), at.index(clean.len()));
        text.insert_str(at, &damage);
        // Some marks start a comment or end a game, as they should.
        let is_explained = [";", "%", "#", "{", "*"].contains(&&*damage);
        if let Ok((openings, notes)) = book(&text) {
            let plies = |all: &[String]| all.iter().map(|text| text.split(' ').count()).collect::<Vec<_>>();
            let is_whole = plies(&openings) == plies(&book(&clean).unwrap().0);
            prop_assert!(is_whole || is_explained || !notes.is_empty(), "{text}: {openings:?}");
        }
    }
}
