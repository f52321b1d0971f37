use proptest::prelude::*;

use super::*;

const CLEAN: &str = r####"{"board":["#.........","###...####"],"pieces":"till"}"####;
const SPELLINGS: [&str; 10] = [
    CLEAN,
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
        ("ZZ..LLL.OO\n####.#####\npieces: t", "line 1: `Z` is not a cell"),
        ("###...####\nPieces list\nt i l l", "line 2: `list` could be a heading"),
        ("((T T T NIL NIL NIL T T T T))\n(t i)", "write the board as an array"),
        (&tall, "line 1: the board is too tall"),
        (r#"{"bord": [], "pieces": "t"}"#, "expected \"board\""),
        (r##"{"board": ["#"], "pieces": "t"}"##, "board row 1: the row has 1 cells"),
        ("#2A((T NIL))\n(T)", "line 1, row 0: the row has 2 cells"),
        ("#2A((T NIL", "never closed"),
    ] {
        let message = problem(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(crate::seed::property_tests(2000))]

    #[test]
    fn a_mangled_problem_is_refused_or_reads_back(
        text in prop::sample::select(SPELLINGS.to_vec()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[\\PC\n(){}#\"]{0,2}"), 1..4),
    ) {
        let mut marks: Vec<String> = text.chars().map(String::from).collect();
        edits.into_iter().for_each(|(place, new)| *place.get_mut(&mut marks) = new);
        let _ = PlanFile::parse(&marks.concat());
        if let Ok(state) = problem(&marks.concat()) {
            prop_assert_eq!(from_json(to_json(&state)), Ok(state));
        }
    }
}
