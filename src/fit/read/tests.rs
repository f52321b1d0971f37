//! Each way of writing rows gives the same ones, or an error that names the line.

use proptest::prelude::*;

use super::*;
use crate::seed;

/// Each row's label and values, with the held-out ones last.
type Plain = Vec<(f64, Vec<f64>)>;

fn read_all(sources: &[&[u8]], loss: Loss, columns: Columns) -> Result<Rows> {
    let mut reader = Reader::new(loss, columns, Vocabulary::default());
    for (name, &source) in ["first", "second"].iter().zip(sources) {
        reader.read(name, source)?;
    }
    reader.finish()
}

fn read(text: &str, loss: Loss) -> Result<Rows> {
    read_all(&[text.as_bytes()], loss, Columns::default())
}

fn plain(rows: &Rows) -> Plain {
    let mut found = Vec::new();
    for block in &rows.blocks {
        for (row, &label) in block.labels.iter().enumerate() {
            let mut values = vec![0.0; rows.names.len()];
            block.visit_row(row, |feature, value| values[feature] += value);
            found.push((label, values));
        }
    }
    found
}

#[test]
fn every_ordinary_form_gives_the_same_rows() {
    let wanted: Plain = vec![(1.0, vec![2.0, -0.5]), (0.5, vec![0.0, 1.0]), (0.0, vec![1.0, 0.0])];
    for text in [
        "1 a:2 b:-0.5\n0.5 b:1\n0 a:1\n",
        "\u{feff}My positions\r\n\r\n1-0\ta:+2\tb:-.5 # opening\r\n1/2-1/2 a:0 b:1e0\r\n\r\n0-1  a:1",
        "# label features\nWin QID:x a:1 b:-0.5 a:1\r½-½ qid:y b:1 a:1 a:-1\r[0.0] a:true qid:x\r",
        "+1, a:2, b:-0.5\n0, b:1\n-1, a:1\n",
        "label,a,b\n1,2,-0.5\n0.5,0,1\n0,1,0\n",
        "Rows by label, 2026\n\"A label\" first\n a , LABEL , b ,Group\n2,\"1-0\",-0.5,7\n,draw,1,7\n,,,\n1,0-1,0,8,\n",
        "Label;a;b\r\n1;2;-0,5\r\n0,5;0;1\r\nLabel;a;b\r\n0;1;0\r\n",
        ",label,a,b\n0,1,2,-0.5\n1,0.5,False,True\n2,0,1,0\n",
        "# label a b\n1    2 -0.5\n0.5  0  1\n# the last\n0    1  0\n",
        "label\ta\tb\n1\t2\t-0.5\n0.5\t0\t1\n0\t1\t0\n",
    ] {
        let rows = read(text, Loss::Result).unwrap_or_else(|error| panic!("{error}: {text}"));
        assert_eq!((rows.names.join(" "), plain(&rows)), ("a b".into(), wanted.clone()), "{text}");
    }
}

#[test]
fn columns_can_be_named_and_left_out() {
    let (label, group) = (Some("Result".into()), Some("game".into()));
    let columns = Columns { label, group, ignored: vec!["FEN".into()] };
    let rows =
        read_all(&[b"fen,GAME,a,result\n8/8 w,x,3,1\n", b"0 fen:1 a:2\n"], Loss::Result, columns);
    let rows = rows.unwrap();
    assert_eq!((rows.groups, plain(&rows)), (1, vec![(1.0, vec![3.0]), (0.0, vec![2.0])]));
}

#[test]
fn a_bad_row_is_refused_by_its_line() {
    for (loss, text, wanted) in [
        (
            Loss::Result,
            "1 a:1\n\n1 a:1,5\n",
            "line 3: `a` must be a number such as -1.5, not `1,5`",
        ),
        (Loss::Result, "1 a:1\n1 a:nan\n", "line 2: `a` must be a number"),
        (Loss::Result, "1 a:1e40\n", "line 1: `a` is 1e40, but must be within"),
        (Loss::Result, "1 a:1 b\n1 a:1\n", "line 1: expected name:value"),
        (Loss::Result, "1 a b\n1 a:1\n", "line 1: expected name:value"),
        (Loss::Result, "a:1 b:2\n1 a:1\n", "line 1: a result is"),
        (Loss::Result, "1 a:1\n35 a:1\n", "line 2: a result is"),
        (Loss::Result, "1 a:1\nThe end\n", "line 2: a result is"),
        (Loss::Result, "1 qid:1 qid:2 a:1\n", "line 1: it has `qid:` twice"),
        (Loss::Value, "1-0 a:1\n", "line 1: the label must be a number"),
        (
            Loss::Result,
            "Title\nlabel,a\n\n1,2\n\n\n1,2,3\n",
            "line 7: it has 3 cells, but the header has 2",
        ),
        (Loss::Result, "a,label\n#N/A,1\n", "line 2: `a` must be a number"),
        (Loss::Result, "label,a,a\n1,2,3\n", "line 1: two columns are called `a`"),
        (Loss::Result, "y,a\n1,2\n", "line 1: the label's column is missing"),
        (Loss::Result, "1,2\n1,3\n", "line 1: the columns need a header"),
        (Loss::Result, "label,a\n", "it has no rows"),
        (Loss::Choice, "1 a:1\n", "line 1: --loss choice needs each move's group"),
        (Loss::Choice, "2 qid:1 a:1\n", "line 1: the best move is labelled 1"),
        (Loss::Choice, "1 qid:1 a:1\n0 qid:2 a:1\n0 qid:2\n", "line 2: no move of the group"),
        (Loss::Choice, "1 qid:1 a:1\n1 qid:2 a:1\n0 qid:1\n", "line 3: its group came before"),
    ] {
        let error = read(text, loss).err().unwrap_or_else(|| panic!("{text}")).to_string();
        assert!(error.starts_with(&format!("first: {wanted}")), "{error}");
    }
}

#[test]
fn a_line_far_into_a_source_is_counted_rightly() {
    for (heading, row) in [("Title\n", "1 a:1 b:2\n\n"), ("label,a,b\n", "1,1,2\n\n")] {
        let text = format!("{heading}{}?\n", row.repeat(200_000));
        let error = read(&text, Loss::Result).err().unwrap().to_string();
        assert!(error.starts_with("first: line 400002: "), "{error}");
    }
}

#[test]
fn results_from_minus_one_and_from_zero_do_not_mix() {
    let mixed =
        read_all(&[b"1 a:1\n-1 a:2\n", b"1 a:1\n0 a:2\n"], Loss::Result, Columns::default());
    let error = mixed.err().unwrap().to_string();
    assert!(
        error.contains("from -1 in line 2 of first, but from 0 in line 2 of second"),
        "{error}"
    );
}

#[test]
fn each_file_may_number_its_choices_anew_and_equal_moves_share_the_label() {
    let text = b"1 qid:1 a:1 b:5\n0 qid:1 a:3 b:5\n1 qid:1 b:5\n";
    let rows = read_all(&[text, text], Loss::Choice, Columns::default()).unwrap();
    let moves = [(0.5, vec![0.0, 0.0]), (0.0, vec![2.0, 0.0]), (0.5, vec![-1.0, 0.0])];
    assert_eq!((rows.groups, plain(&rows)), (2, [moves.clone(), moves].concat()));
}

#[test]
fn a_fifth_of_the_groups_are_held_out_whole_and_never_the_first() {
    let text: String = (0..1000).map(|row| format!("{0} qid:{0} a:1\n", row % 100)).collect();
    let rows = read(&text, Loss::Value).unwrap();
    let (all, held_out) = (plain(&rows), rows.held_out().unwrap().rows());
    let (training, held_out) = all.split_at(1000 - held_out);
    assert!(held_out.len() == 200 && held_out.iter().all(|row| !training.contains(row)));
    assert!(read("1 a:1\n", Loss::Value).unwrap().held_out().is_none());
}

proptest! {
    #![proptest_config(seed::property_tests(2000))]

    #[test]
    fn no_text_panics(
        first in prop::sample::select(vec!["1 qid:1 a:1\n", "label,a,group\n1,1,1\n"]),
        rest in "(label|qid:|[-01a:,;#\" \t\né.])*",
        loss in prop::sample::select(vec![Loss::Result, Loss::Choice]),
    ) {
        let text = format!("{first}{rest}");
        prop_assert!(read(&text, loss).map_or(true, |rows| rows.count() <= text.lines().count()));
    }

    #[test]
    fn a_number_is_read_as_the_standard_library_reads_it(word in "[-+]?[0-9]{0,18}\\.?[0-9]{0,6}[-.e]?[0-9]?") {
        prop_assert_eq!(batch::number(&word), word.parse().ok());
    }
}
