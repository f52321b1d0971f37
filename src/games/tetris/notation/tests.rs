use proptest::prelude::*;

use super::*;

/// The problem, and the warnings as one text.
pub(super) fn read(text: &str) -> Result<(State, String)> {
    let mut notes = Notes::default();
    Ok((super::problem(text, &mut notes)?, notes.into_lines().join("\n")))
}

pub(super) fn problem(text: &str) -> Result<State> {
    read(text).map(|(state, _)| state)
}

const CLEAN: &str = r####"{"board":["#.........","###...####"],"pieces":"till"}"####;
const SPELLINGS: [&str; 20] = [
    CLEAN,
    "G.........\nGGL___TTgg\ntill",
    "#| (old) |# #2A((T T T NIL NIL NIL T T T T) #| (T)\n|# (T NIL NIL NIL NIL NIL NIL NIL NIL NIL)) (T I L L)",
    "1.0e+00 0.0e+00 0.0e+00 0.0e+00 0.0e+00 0.0e+00 0.0e+00 0.0e+00 0.0e+00 0.0e+00\n12,1.0,1,0.0,0,0,1,1,1,1\ntill",
    "2 0 0 0 0 0 0 0 0 0\n2 2 3 0 0 0 4 4 6 7\npieces: till",
    "Problem_10\nJ_________\nIIL___TTOO\ntill",
    "Saved 2026-12-26 10:30\n### My board ###\n■□□□□□□□□□\n■■■□□□■■■■\n----------\ntill",
    "[[2,0,0,0,0,0,0,0,0,0], [2,2,3,0,0,0,4,4,6,7]]\ntill",
    "# seed 123456\n1 2 3 4 5 6 7 8 9 10\n#.........\n###...####\n// ###.######\ntill",
    r#"{"board": [[12,null,null,null,null,null,null,null,null,null], [2,2,3,0,0,0,4,4,6,7]], "pieces": "till"}"#,
    r#"{"board": [["J","","","","","","","",""," "], ["I","I","L",0,"_",".","T","T","O","O"]], "pieces": "till"}"#,
    r####"{"Name": 1, "Pieces": ["T", "I", "L", "L"], "Board": [[1.0,0.0,false,0,0,0,0,0,0,0], "XXX...XXXX"],}"####,
    "#.........\n###...####\ntill\n",
    "My board\r\n\r\nT, I, L, L\r\n1 0 0 0 0 0 0 0 0 0\r\n\r\n1 1 1 0 0 0 1 1 1 1\r\n",
    "# 10x18\nBoard:\n0123456789\n..........\nx.........\nxxx…xxxx\npieces: t i l l",
    "list\n+----------+\n|#.........|\n|###...####|\n+----------+\nPieces:\nti\nll",
    "1;0;0;0;0;0;0;0;0;0\r1;1;1;0;0;0;1;1;1;1\r;;;;;;;;;\rT;I;L;L;;;;;;",
    "pieces = [\"t\", \"i\", \"l\", \"l\"]\n#.........\n###...####",
    "#2A((T T T NIL NIL NIL T T T T)\n    (T NIL NIL NIL NIL NIL NIL NIL NIL NIL))\n(T I L L)",
    "; test\n(procura-best '#2a((t t t nil nil nil t t t t) (t nil nil nil nil nil nil nil nil nil)) '(t i l l))",
];

#[test]
fn every_spelling_is_the_same_problem() {
    for text in SPELLINGS {
        assert_eq!(
            problem(text).map(|state| to_json(&state).to_string()),
            Ok(CLEAN.into()),
            "{text}"
        );
    }
}

#[test]
fn titles_headers_and_comments_are_no_rows() {
    let titles = "Test case 12|board_1.txt|TETRIS_BOARD|Tetris (level 3)|=== Test 4 ===|#comment|Tetris test list|TETRIS TEST 1|# T I L L|\
        Score: 1200, lines: 14|A,B,C,D,E,F,G,H,I,J|c0,c1,c2,c3,c4,c5,c6,c7,c8,c9|2026-12-26|My board,,,,,,,,,|\
        ========== Test ==========|-=-=-=-=-=-=|+--+--+--+|P1|My board,final,,,,,,,,|GAME 1";
    for title in titles.split('|') {
        let expected = (problem(CLEAN).unwrap(), format!("line 1: skipped `{title}`"));
        assert_eq!(
            read(&format!("{title}\n#.........\n###...####\ntill")),
            Ok(expected),
            "{title}"
        );
    }
}

#[test]
fn all_else_that_is_skipped_is_named() {
    for (text, notes) in [
        ("```\nBoard:\n// mine\n###...####\n\ntill\n```", ""),
        ("My board\npieces: t", "line 1: skipped `My board`, and the board is empty"),
        (r#"{"board": [], "pieces": "t", "hold": "i"}"#, "skipped the JSON's `hold`"),
        ("(solve #2A() '(t i) o)", "line 1: skipped `solve`\nline 1: skipped `o`"),
    ] {
        assert_eq!(read(text).unwrap().1, notes);
    }
}

#[test]
fn garbage_may_fill_a_row() {
    assert_eq!(problem("GGGGGGGGGG\nGGGIIIIGGG\nt"), problem("##########\n##########\nt"));
}

#[test]
fn a_row_in_an_unknown_notation_is_refused_by_its_line() {
    for row in [
        "<><><>      <><><><>",
        "<! . . .<><><> . . . .!>",
        "[][][]      [][][][]",
        "[][][][][]..........",
        "()()()()",
        "full,full,full,empty,empty,empty,full,full,full,full",
        "red;blue;green;empty;empty;cyan;orange;purple;yellow;grey",
        ",,,red,,,,,,",
        "on on on off off off on on on on",
        ":red_square::red_square::black_square::black_square:",
        "MMMMMM------MMMMMMMM",
        "+++---++++",
        "II--------",
        "===   ====",
        "XXXXXX    XXXX",
        "10 0 0 0 0 0 0 0 0",
        "GGGOOGGGGG",
    ] {
        for text in [format!("{row}\npieces: i"), format!("{row}\n#########.\ni")] {
            let result = problem(&text).map_err(|error| error.to_string());
            assert!(
                result.as_ref().is_err_and(|error| error.starts_with("line 1: ")),
                "{text}: {result:?}"
            );
        }
    }
}

#[test]
fn a_mistake_gets_its_place_and_reason() {
    let tall = "#.........\n".repeat(19) + "t";
    for (text, words) in [
        ("###...####\n###...###\nt", "line 2: the row has 9 cells"),
        ("###?..####\n###...####\nt", "line 1: `?` is not a cell"),
        ("##--------\n###...####\nt", "line 1: `-` is not a cell"),
        ("#---------\n###...####\nt", "line 1: `-` is not a cell"),
        ("###...####\ntiql", "line 2: piece 3 is `q`"),
        ("tiql\n###...####", "line 1: piece 3 is `q`"),
        ("list\n###...####\ntill", "line 1 and line 3 could both be the pieces"),
        ("###...####", "no pieces"),
        ("XXXOOOXXXX\n####.#####\npieces: t", "line 1: `O` is not a cell"),
        ("***---****\n****-*****\ntill", "line 1: `*` is not a cell"),
        ("⬛⬛⬛⬜⬜⬜⬛⬛⬛⬛\ntill", "line 1: `⬛` is not a cell"),
        ("***---**** top\n###...####\nt", "line 1: `*` is not a cell"),
        ("rrgg..bbyy\npieces: t", "line 1: `r` is not a cell"),
        ("#......... <- top\n###...####\nt", "line 1: `<` is not a cell"),
        ("top: 1 0 0 0 0 0 0 0 0 0\n###...####\nt", "line 1: `p` is not a cell"),
        ("JJJ_______ <- upper row\n###...####\nt", "line 1: `<` is not a cell"),
        ("#.........\n----------\n###...####\nt", "line 2: `-` is not a cell"),
        ("J_________\nIIIITTTJJJ\npieces: t", "line 2: it could be a full row"),
        ("IIIITTTJJJ\npieces: t", "line 1: it could be a full row"),
        (r#"{"board": [[-1,0,0,0,0,0,0,0,0,0]], "pieces": "t"}"#, "`-` is not a cell"),
        (r#"{"board": [], "Board": [], "pieces": "t"}"#, "`Board` is given twice"),
        ("###...####\nPieces list\nt i l l", "line 2: `list` could be a heading"),
        ("((T T T NIL NIL NIL T T T T))\n(t i)", "write the board as an array"),
        (&tall, "line 1: the board is too tall"),
        (r#"{"bord": [], "pieces": "t"}"#, "expected \"board\""),
        (r##"{"board": ["#"], "pieces": "t"}"##, "board row 1: the row has 1 cells"),
        ("#2A((T NIL))\n(T)", "line 1, row 0: the row has 2 cells"),
        ("#2A((T NIL", "never closed"),
        ("#2A(T (T NIL)) (T)", "`t` is in the array"),
    ] {
        let message = problem(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(crate::seed::property_tests(2000))]

    #[test]
    fn a_garbled_row_is_refused_or_still_counts(
        rows in prop::collection::vec(prop::array::uniform8(any::<bool>()), 1..5),
        (block, gap, between) in prop::sample::select(vec![("#", ".", ""), ("#", ".", " "), ("1", "0", ""), ("7", "0", ","), ("J", "_", ""), ("X", ".", "")]),
        (row, garbage) in (any::<prop::sample::Index>(), prop::collection::vec((0..10usize, "[a-zA-Z?*<#~ é-]{0,2}"), 1..3)),
        label in prop::sample::select(vec!["", "pieces: "]),
    ) {
        let cells = |row: &[bool; 8]| row.iter().chain(&[true, false]).map(|&is_filled| String::from(if is_filled { block } else { gap })).collect();
        let mut cells: Vec<Vec<String>> = rows.iter().map(cells).collect();
        garbage.into_iter().for_each(|(column, text)| row.get_mut(&mut cells)[column] = text);
        let text: String = cells.iter().map(|row| row.join(between) + "\n").collect();
        if let Ok(state) = problem(&format!("{text}{label}till")) {
            prop_assert_eq!(state.board().height(), rows.len(), "{}", text);
        }
    }

    #[test]
    fn a_row_in_any_notation_is_never_skipped(
        row in prop::array::uniform10(any::<bool>()),
        (block, gap) in ("[a-hkmnp-w]{1,5}|[!$%&*:<>?@^~]{1,2}", "[A-FHKMNP-W]{1,5}|[-=]{1,2}"),
        between in "[,; \t|]",
    ) {
        let mut cells = row.map(|is_filled| if is_filled { &*block } else { &*gap });
        cells[0] = &block;
        let text = format!("{}\n#########.\npieces: i", cells.join(&between));
        prop_assert!(problem(&text).ok().is_none_or(|state| state.board().height() == 2), "{}", text);
    }

    #[test]
    fn a_mangled_problem_is_refused_or_reads_back(
        text in prop::sample::select(SPELLINGS.to_vec()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[\\PC\n(){}#\"]{0,2}"), 1..4),
    ) {
        let mut marks: Vec<String> = text.chars().map(String::from).collect();
        edits.into_iter().for_each(|(place, new)| *place.get_mut(&mut marks) = new);
        let _ = PlanFile::parse(&marks.concat(), &mut Notes::default());
        if let Ok(state) = problem(&marks.concat()) {
            prop_assert_eq!(from_json(to_json(&state), &mut Notes::default()), Ok(state));
        }
    }
}
