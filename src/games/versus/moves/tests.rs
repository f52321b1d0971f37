//! The generator against a search that moves a piece one step at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::cancel::Cancel;
use crate::games::versus::falling::{Falling, Step};
use crate::games::versus::tests::{board, random_board};

/// Each placement as a record writes it, with its frames. This is Dijkstra's search on the frames
/// paid and then those owed.
fn plain(board: &Board, piece: Piece) -> BTreeMap<String, u32> {
    let (mut seen, mut found) = (BTreeSet::new(), BTreeMap::new());
    let mut pieces: Vec<Falling> = Falling::spawn(board, piece).into_iter().collect();
    let mut open: BTreeSet<(u32, u32, usize)> = pieces.iter().map(|_| (0, 0, 0)).collect();
    while let Some((paid, owed, index)) = open.pop_first() {
        let falling @ Falling { location, spin } = pieces[index];
        if !seen.insert((location.orientation as u8, location.x, location.y, spin as u8)) {
            continue;
        }
        if falling.after(board, Step::Down).is_none() {
            found.entry(falling.placement().to_string()).or_insert(paid);
        }
        for step in [Step::Left, Step::Right, Step::Down, Step::Clockwise, Step::Anticlockwise] {
            let Some(next) = falling.after(board, step) else { continue };
            let (paid, owed) =
                if step == Step::Down { (paid, owed + 2) } else { (paid + owed + 2, 0) };
            open.insert((paid, owed, pieces.len()));
            pieces.push(next);
        }
    }
    found
}

#[test]
fn placements_spins_and_frames_are_those_of_the_plain_search() {
    let mut spins = 0;
    for seed in 0..400 {
        let board = random_board(seed);
        for piece in Piece::ALL {
            let listed = list(&board, piece);
            let timed = |&placement: &Placement| {
                (placement.to_string(), frames_to(&board, placement).expect("it is legal"))
            };
            let expected = plain(&board, piece);
            assert_eq!(listed.iter().map(timed).collect::<BTreeMap<_, _>>(), expected, "{seed}");
            assert_eq!(listed.len(), expected.len(), "a placement is listed twice: {seed}");
            spins += listed.iter().filter(|placement| placement.spin == Spin::Full).count();
        }
    }
    assert!(spins > 100, "the boards are too tame: {spins}");
}

#[test]
fn what_is_not_listed_has_no_path() {
    for seed in 0..30 {
        let board = random_board(seed);
        let listed = list(&board, Piece::T);
        for index in 0..4 * 10 * 24 * 3 {
            let (orientation, spin) =
                (["n", "e", "s", "w"][index % 4], ["", "m", "f"][index / 960]);
            let word = format!("T{orientation}{},{}{spin}", index / 4 % 10, index / 40 % 24);
            let Some(placement) = Placement::parse(&word) else { continue };
            assert_eq!(frames_to(&board, placement).is_some(), listed.contains(&placement));
        }
    }
}

#[test]
fn a_slot_is_entered_only_by_a_spin_that_pays_for_the_drop() {
    let slot = board("####....../###...####/####.#####");
    let frames = |word| frames_to(&slot, Placement::parse(word).unwrap());
    // A turn at the top, 18 rows, and the turn into the slot.
    assert_eq!(frames("Ts4,1f"), Some(2 * (1 + 18 + 1)));
    assert_eq!((frames("Ts4,1"), frames("Ts4,1m")), (None, None));
    assert_eq!((frames("Tn8,2"), frames("Tn8,3")), (Some(8), None));
}

#[test]
fn the_empty_board_has_its_known_counts() {
    let counts = |pieces: &[Piece]| {
        let counts = perft(&Board::default(), pieces, &Cancel::new()).unwrap();
        (counts.cells, counts.spins)
    };
    assert_eq!(counts(&[Piece::I, Piece::O, Piece::L, Piece::J]), (188_374, 188_374));
    assert_eq!(counts(&[Piece::T; 3]), (42_348, 43_166));
}
