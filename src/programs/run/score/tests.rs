use proptest::prelude::*;

use super::*;

fn sure(scores: &[f64]) -> Result<Reading, Complaint> {
    Ok(Reading { scores: scores.into(), doubt: None })
}

#[track_caller]
fn assert_doubted(reading: Result<Reading, Complaint>, scores: &[f64], words: &str) {
    let Reading { scores: read, doubt } = reading.unwrap();
    let doubt = doubt.unwrap_or_else(|| panic!("no doubt about {words}")).text;
    assert!(read == scores && doubt.contains(words), "{read:?}: {doubt}");
}

#[test]
fn the_last_number_is_the_one_that_a_person_would_read() {
    for (output, score) in [
        ("turn 3\r\nscore: -1.5e2\r\n\r\n", -150.0),
        ("\x1b[1;32m42\x1b[0m\n", 42.0),
        ("score\x1b[31m-5", -5.0),
        ("seed 3 score\x1b[38:5:1m5\x1b(B\x1b[m\x1b]0;game 7\x07", 5.0),
        ("-\x1b[1m12\x1b[2m.5", -12.5),
        ("got 17 on level2 in run_3 of v1.2", 17.0),
        ("Final score is 12.", 12.0),
        ("x=−.5", -0.5),
        ("x = –5", -5.0),
        ("[1.e-05]", 1e-5),
        ("np.float64(+2.5)", 2.5),
        ("1_000", 1000.0),
        ("-1'234'567.5", -1_234_567.5),
        ("1\u{202f}234", 1234.0),
        ("won 49.98%", 49.98),
        ("1234,56,7.5", 7.5),
        ("a.txt,3,25", 25.0),
        ("3,-25", -25.0),
        ("得分5", 5.0),
        ("{\"seed\":5,\"score\":-8}", -8.0),
        ("{\"score\": 5, \"error\": null}", 5.0),
    ] {
        assert_eq!(last_number(output), sure(&[score]), "{output}");
    }
}

#[test]
fn a_number_that_cannot_be_read_whole_is_a_fault_that_shows_it() {
    let words = "49,98% -3,25 1,234 1.234,5 1,23,456 1,5e-3 0x1F 0xff 1.5D+03 1.2.3 1.#INF 3/4 10^3 \
                 1.5k 1h30m 1_0 ５ ∞ 2½ nan -inf";
    for word in words.split_whitespace() {
        let complaint = last_number(&format!("seed 3\n{word}\n")).unwrap_err();
        assert!(complaint.contains(word.trim_end_matches(char::is_alphabetic)), "{complaint}");
    }
    assert!(last_number("").unwrap_err().contains("no number"));
}

#[test]
fn no_other_number_stands_in_for_a_lost_score() {
    for output in [
        r#"{"seed": 3, "score": null}"#,
        r#"{"depth": 3, "score": "failed"}"#,
        r#"{"depth": 3, "fitness": null}"#,
        "seed 3 score None",
        "seed 3 lines N/A",
        "seed 3\nNone",
        "score 3\nscore undefined",
        "depth 3\nScore = \n",
        "[3, null]",
    ] {
        assert!(last_number(output).unwrap_err().contains("no number for its score"), "{output}");
    }
}

#[test]
fn what_may_mean_something_else_is_read_with_a_doubt() {
    for (output, score) in [
        ("3-2", 2.0),
        ("score-5", 5.0),
        ("1:30", 30.0),
        ("12ms", 12.0),
        ("1 234", 234.0),
        ("score 5 time 0.3", 0.3),
        ("lines 5 winner None", 5.0),
    ] {
        assert_doubted(last_number(output), &[score], output);
    }
    assert_doubted(last_number("5\nNone"), &[5.0], "None");
    assert_doubted(last_number("Score = 5\nTime = 0.3\n"), &[0.3], "Time = 0.3");
    assert_eq!(last_number("game 9 score 5\naverage: 42\n"), sure(&[42.0]));
}

#[test]
fn a_pattern_gives_its_last_captures() {
    let scores = |pattern, count| {
        let output = "Score = 1\r\nScore = 1,234, p1 5 p2 6 (7,3) x\x1b[1m-2 y=-12.5\r\n";
        Pattern::new(pattern).unwrap().scores(output, count)
    };
    assert_doubted(scores(r"Score = (\S+)", 1), &[1234.0], "1,234");
    assert_eq!(scores(r"^Score = \d$", 1), sure(&[1.0]));
    assert_eq!(scores(r"p\d (\d)", 2), sure(&[5.0, 6.0]));
    assert_eq!(scores(r"\((\d),(\d)\)", 2), sure(&[7.0, 3.0]));
    assert_eq!([scores(r"x\S+", 1), scores(r"x(\S+)", 1)], [sure(&[-2.0]), sure(&[-2.0])]);
    assert!(scores(r"p\d (\d)", 3).is_err() && scores(r"(Score)", 1).is_err());
    assert_doubted(scores(r"y=(-?\d+)", 1), &[-12.0], "y=-12.5");
    assert_doubted(scores(r"y=\D*([\d.]+)", 1), &[12.5], "y=-12.5");
}

#[test]
fn a_referees_scores_are_told_from_its_chatter() {
    for output in
        ["WARNING: 1 of 2\n7\n-1\nseed=99\n", "7 -1", "scores: 7, -1", "[7,-1]", "[ 7. -1.]"]
    {
        assert_eq!(of_seats(output, 2), sure(&[7.0, -1.0]), "{output}");
    }
    assert_doubted(of_seats("0 1 0 0", 2), &[0.0, 0.0], "`0 1 0 0`, of which `0 0` were taken");
    assert_doubted(of_seats("7,3", 2), &[7.0, 3.0], "`7,3`");
    assert_doubted(of_seats("player 1 wins by 7", 2), &[1.0, 7.0], "`1 7`");
    for (output, words) in [
        ("Player 1: 7\nPlayer 2: 3", "did not print 2 scores"),
        ("0,9\n0,1", "`0,1`"),
        ("1\n0,9", "`0,9`"),
        ("42\n7 None", "`None`"),
        ("42\n7\n-inf", "`-inf`"),
    ] {
        assert!(of_seats(output, 2).unwrap_err().contains(words), "{output}");
    }
}

/// Whether the `scores` are what Rust itself reads in the last words of `output`.
fn are_last_words(scores: &[f64], output: &str) -> bool {
    let words = output.split([' ', '\n', '%', ';', '(', ')']).filter(|word| !word.is_empty());
    let words = words.map(|word| word.trim_end_matches([',', '.']).trim_start_matches(','));
    let values: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    values.ends_with(scores)
}

proptest! {
    #![proptest_config(crate::seed::property_tests(2000))]

    #[test]
    fn a_damaged_score_is_the_same_or_explained_or_doubted_or_refused(
        score in "-?[1-9][0-9]{0,4}",
        at in any::<prop::sample::Index>(),
        damage in "[0-9_,.':/^ekx+-]|\x1b\\[1m",
    ) {
        let mut word = score.clone();
        // The damage goes after the first digit.
        let first = 1 + usize::from(score.starts_with('-'));
        word.insert_str(first + at.index(score.len() - first + 1), &damage);
        let pattern = Pattern::new(r"score (-?\d+)").unwrap();
        // A pattern that stops at an operator has chosen that part.
        let is_chosen = |output: &str| output.starts_with("score") && ":/^+-".contains(&damage);
        for (output, reading) in [
            (format!("seed 3 score {word}"), &last_number as &dyn Fn(&str) -> _),
            (format!("score {word}"), &|output| pattern.scores(output, 1)),
            (format!("7\n{word}"), &|output| of_seats(output, 2)),
        ] {
            if let Ok(Reading { scores, doubt: None }) = reading(&output) {
                let is_same = scores.last() == score.parse().ok().as_ref();
                let is_explained = is_chosen(&output) || are_last_words(&scores, &output);
                prop_assert!(is_same || is_explained, "{output}: {scores:?}");
            }
        }
    }

    #[test]
    fn no_output_is_a_panic(output in "([0-9,.eE+ \n\\[\\]-]|None|inf|\x1b|\\PC){0,10}") {
        for (reading, count) in [(last_number(&output), 1), (of_seats(&output, 2), 2)] {
            prop_assert!(reading.ok().is_none_or(|reading| reading.scores.len() == count));
        }
    }
}

#[test]
fn a_group_inside_a_number_is_no_score_and_a_spare_one_is_doubted() {
    let read = |pattern, seats| {
        let reading =
            Pattern::new(pattern).unwrap().scores("a = -30.25 in 4 s, a = 7 in 9 s", seats);
        reading.map(|reading| (reading.scores, reading.doubt.is_some())).unwrap()
    };
    assert_eq!(read(r"a = (-?\d+(\.\d+)?)", 2), (vec![-30.25, 7.0], false));
    assert_eq!(read(r"((a) = (\S+))", 1), (vec![7.0], false));
    assert_eq!(read(r"a = (\S+) in (\S+)", 1), (vec![9.0], true));
}
