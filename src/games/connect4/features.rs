//! What the heuristic sees in a position.
//!
//! "Own" is the player who is searching, whoever is to move. A window is a line of four cells
//! with discs of one player only. A threat is a free cell that would win. Features that name
//! neither side count 1 for the searching player and −1 for the opponent.

use super::bits::{self, EVEN_ROWS, ODD_ROWS, count};
use super::lines::{self, UPRIGHT};
use super::view::View;
use crate::games::Feature;

type Count = fn(&View) -> i32;

pub(super) const FEATURES: [Feature<Count>; 30] = [
    Feature {
        name: "own_ones",
        meaning: "windows with one own disc and three free cells",
        definition: |view| lines::count(view.own.windows[0]),
    },
    Feature {
        name: "own_twos",
        meaning: "windows with two own discs and two free cells",
        definition: |view| lines::count(view.own.windows[1]),
    },
    Feature {
        name: "own_threes",
        meaning: "windows with three own discs and a free cell",
        definition: |view| lines::count(view.own.windows[2]),
    },
    Feature {
        name: "opponent_ones",
        meaning: "windows with one opposing disc and three free cells",
        definition: |view| lines::count(view.opponent.windows[0]),
    },
    Feature {
        name: "opponent_twos",
        meaning: "windows with two opposing discs and two free cells",
        definition: |view| lines::count(view.opponent.windows[1]),
    },
    Feature {
        name: "opponent_threes",
        meaning: "windows with three opposing discs and a free cell",
        definition: |view| lines::count(view.opponent.windows[2]),
    },
    Feature {
        name: "own_centre",
        meaning: "own discs in the centre column",
        definition: |view| count(view.own.discs & bits::column(3)),
    },
    Feature {
        name: "opponent_centre",
        meaning: "opposing discs in the centre column",
        definition: |view| count(view.opponent.discs & bits::column(3)),
    },
    Feature {
        name: "starter_odd_threats",
        meaning: "the starter's lasting threats in rows 3 and 5",
        definition: |view| view.lasting_threats(0, ODD_ROWS),
    },
    Feature {
        name: "starter_even_threats",
        meaning: "the starter's lasting threats in rows 2, 4 and 6",
        definition: |view| view.lasting_threats(0, EVEN_ROWS),
    },
    Feature {
        name: "second_odd_threats",
        meaning: "the second player's lasting threats in rows 3 and 5",
        definition: |view| view.lasting_threats(1, ODD_ROWS),
    },
    Feature {
        name: "second_even_threats",
        meaning: "the second player's lasting threats in rows 2, 4 and 6",
        definition: |view| view.lasting_threats(1, EVEN_ROWS),
    },
    Feature {
        name: "stacked_threats",
        meaning: "having one lasting threat right above another",
        definition: |view| view.lead(|side| (side.lasting & side.lasting << 1 != 0).into()),
    },
    Feature {
        name: "parity_discs",
        meaning: "discs in the rows that fall to their owner: odd for the starter, else even",
        definition: |view| view.lead(|side| count(side.discs & side.rows())),
    },
    Feature {
        name: "parity_twos",
        meaning: "windows of two whose free cells are both in the rows that fall to their owner",
        definition: |view| view.lead(|side| view.windows_within(side, 2, side.rows())),
    },
    Feature {
        name: "quick_win",
        meaning: "a threat that can be played now, or that cannot be stopped",
        definition: View::quick_win,
    },
    Feature {
        name: "zugzwang",
        meaning: "a sure win by answering on top of every move",
        definition: View::zugzwang,
    },
    Feature {
        name: "starter",
        meaning: "being the starter",
        definition: |view| view.lead(|side| (side.seat == 0).into()),
    },
    Feature {
        name: "threat_count",
        meaning: "having the lasting threats that win when the board fills, by their count in odd rows",
        definition: View::threat_count,
    },
    Feature {
        name: "parity_line",
        meaning: "having some line whose free cells all fall to its owner",
        definition: |view| view.lead(|side| view.has_parity_line(side).into()),
    },
    Feature {
        name: "must_block",
        meaning: "a threat that the player to move must block now",
        definition: |view| {
            view.of_mover(|_, waiting| -i32::from(waiting.threats & view.playable != 0))
        },
    },
    Feature {
        name: "forcing_moves",
        meaning: "the safe moves of the player to move that make a threat which must be blocked at once",
        definition: |view| view.of_mover(|mover, _| view.moves_that_threaten(mover, view.playable)),
    },
    Feature {
        name: "threat_moves",
        meaning: "the same, up to two, for a lasting threat in the mover's own rows",
        definition: |view| {
            view.of_mover(|mover, _| {
                view.moves_that_threaten(mover, mover.rows() & view.high()).min(2)
            })
        },
    },
    Feature {
        name: "upright_ones",
        meaning: "windows of one that stand in a column",
        definition: |view| view.lead(|side| lines::count(side.windows[0] & UPRIGHT)),
    },
    Feature {
        name: "upright_twos",
        meaning: "windows of two that stand in a column",
        definition: |view| view.lead(|side| lines::count(side.windows[1] & UPRIGHT)),
    },
    Feature {
        name: "buried_ones",
        meaning: "windows of one with a free cell above a threat that ends play in its column",
        definition: |view| view.lead(|side| view.buried_windows(side, 1)),
    },
    Feature {
        name: "buried_twos",
        meaning: "the same for windows of two",
        definition: |view| view.lead(|side| view.buried_windows(side, 2)),
    },
    Feature {
        name: "even_ones",
        meaning: "windows of one whose free cells are all in even rows",
        definition: |view| view.lead(|side| view.windows_within(side, 1, EVEN_ROWS)),
    },
    Feature {
        name: "even_twos",
        meaning: "windows of two whose free cells are both in even rows, and cannot be played yet",
        definition: |view| {
            view.lead(|side| view.windows_within(side, 2, EVEN_ROWS & !view.playable))
        },
    },
    Feature {
        name: "late_twos",
        meaning: "windows of two, times the discs on the board over 8",
        definition: |view| view.lead(|side| lines::count(side.windows[1]) * view.discs() / 8),
    },
];
