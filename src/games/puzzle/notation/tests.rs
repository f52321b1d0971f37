use proptest::prelude::*;

use super::*;

fn pairs(text: &str, goal: &GoalLayout, size: Option<Shape>) -> Result<Vec<Pair>> {
    super::pairs(text, goal, size, &mut Notes::default())
}

fn read(text: &str) -> Result<String> {
    let pairs = pairs(text, &GoalLayout::BlankLast, None)?;
    Ok(pairs.iter().map(|pair| pair.start.to_string()).collect::<Vec<_>>().join(" & "))
}

#[test]
fn every_way_of_typing_a_board_reads_the_same() {
    for typed in [
        "283164705",
        "2.0e+00 8.0e+00 3.0e+00\n1.0e+00 6.0e+00 4.0e+00\n7.0e+00 0.0e+00 5.0e+00",
        "2831647_5",
        "283/164/7x5",
        "283 164 705",
        "2,8,3, 1,6,4, 7,X,5",
        "[[2, 8, 3], [1, 6, 4], [7, 0, 5]]",
        "[\n  [2, 8, 3],\n  [1, 6, 4],\n  [7, \"_\", 5]\n]",
        "(2 8 3 1 6 4 7 0 5)",
        "2 8 3 1 6 4 7 0 5 31",
        "```csv\n2.0,8.0,3.0\n1.0,6.0,4.0\n7.0,0.0,5.0\n```",
        "\u{feff}My board 1\r\n\r\n2;8;3\r\n1;6;4 # middle\r\n\r\n7;0;5\r\n",
        "| 2 | 8 | 3 |\n| 1 | 6 | 4 |\n| 7 | _ | 5 |",
        "3\n2 8 3\n1 6 4\n7 0 5",
        "# 31 moves\n3 3\n2 8 3 #ROW one\n1 6 4\n7 0 5",
        "Puzzle 9\n3x3\n2 8 3 1 6 4 7 0 5",
        "2\n8\n3\n1\n6\n4\n7\n0\n5",
    ] {
        assert_eq!(read(typed).as_deref(), Ok("2 8 3/1 6 4/7 0 5"), "{typed}");
    }
}

#[test]
fn a_file_may_hold_many_boards() {
    for typed in ["1 2 3 0 17\n1 2 0 3 1\n", "1230\n\n1203", "1 2\n3 0\n\n1 2\n0 3 -> 0 1 2 3"] {
        assert_eq!(read(typed).as_deref(), Ok("1 2/3 0 & 1 2/0 3"), "{typed}");
    }
    assert_eq!(read("1 2 3 0\n4 5 6 7").as_deref(), Ok("1 2 3 0/4 5 6 7"));
    assert_eq!(read("1 2 3 4 5 0 -> 1 2/3 4/5 0").as_deref(), Ok("1 2/3 4/5 0"));
}

#[test]
fn a_snail_winds_inwards() {
    let snail = |rows, columns| {
        GoalLayout::Snail.board(Shape::new(rows, columns).unwrap()).unwrap().to_string()
    };
    assert_eq!(snail(3, 3), "1 2 3/8 0 4/7 6 5");
    assert_eq!(snail(4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert_eq!([snail(2, 3), snail(3, 2)], ["1 2 3/0 5 4", "1 2/0 3/5 4"]);
}

#[test]
fn each_fault_is_named() {
    for (typed, fault) in [
        ("1 2 3 4 5 5 7 8 0", "tile 5 is repeated, and tile 6 is missing"),
        ("1 2 3 4 5 6 7 8 9", "the blank (0) is missing, and 9 is past"),
        ("1 2 3 4 5 6 7 0", "8 tiles make no square: tile 8 is missing"),
        ("1 2 3 4 5 6 7 8 0 8", "tile 8 is repeated"),
        ("1 2 3/4 5/7 8 0", "row 2 has 2 tiles, but row 1 has 3: tile 6 is missing"),
        ("1 2 3 4 5 0", "put / between its rows"),
        ("1 2 3 0 -> 123456780", "the goal: sizes differ"),
        ("1 2 3/4 5 0 -> 1 2/3 4/5 0", "it is 3x2, but the start is 2x3"),
        ("1 2 3 0\n1 2 3 0\n1 2 q 0", "line 3: `q` is no tile"),
        ("#REF!,2,3,0\n1,2,3,0\n1,2,0,3", "line 1: `#REF!` is no tile"),
        ("NaN,8,3\n1,6,4\n7,0,5", "`NaN` is no tile"),
        ("1 2 3\n4 5 0\n#6 7 8", "line 3: `#6 7 8` could be a row"),
        ("3\n1 2 3\n4 5 5\n7 8 0", "tile 5 is repeated"),
        ("", "there are no tiles"),
    ] {
        let message = read(typed).unwrap_err().to_string();
        assert!(message.contains(fault), "{typed}: {message}");
    }
}

proptest! {
    #![proptest_config(crate::seed::property_tests(2000))]

    #[test]
    fn a_garbled_row_is_refused_or_still_counts(
        side in 3..5usize,
        (is_top, garbage) in (any::<bool>(), prop::collection::vec((0..3usize, "[a-z#?]{1,3}", any::<bool>()), 1..3)),
    ) {
        // Without the row of the highest tiles, the others are a board of their own.
        let tiles: Vec<String> = (0..side * side).map(|tile| tile.to_string()).collect();
        let mut rows: Vec<Vec<String>> = tiles.chunks(side).map(Vec::from).collect();
        for (column, text, replaces) in garbage {
            let tile = &mut rows[side - 1][column];
            *tile = if replaces { text } else { text + tile };
        }
        rows.rotate_right(usize::from(is_top));
        let text: String = rows.iter().map(|row| row.join(" ") + "\n").collect();
        for pair in pairs(&text, &GoalLayout::BlankLast, None).unwrap_or_default() {
            prop_assert_eq!(pair.start.shape.cells(), side * side, "{}", text);
        }
    }

    #[test]
    fn any_text_is_refused_or_reads_back_the_same(
        text in r"([0-5]{1,2}|[ ,/\n\r;#x_é\]]|->|1 2 3 0){0,16}|\PC*",
    ) {
        for pair in pairs(&text, &GoalLayout::BlankLast, None).unwrap_or_default() {
            prop_assert_eq!(pairs(&pair.to_string(), &GoalLayout::BlankFirst, None), Ok(vec![pair]));
        }
    }
}
