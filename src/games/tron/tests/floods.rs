//! The kernel.

use std::collections::{BTreeMap, VecDeque};

use proptest::prelude::*;

use super::{drawn, longest_path, scattered};
use crate::games::tron::field::with_field;
use crate::games::tron::kernel::{Chambers, Distance, FillBound, Query, Survey, Territory};
use crate::games::tron::{Direction, MAX_SIDE, Point, Position, Tile, generate};
use crate::seed;

type Distances = BTreeMap<(usize, usize), i32>;

/// The steps from a head to each free cell that it can reach.
fn breadth_first(position: &Position, seat: usize) -> Distances {
    let (mut found, mut queue) = (Distances::new(), VecDeque::from([(position.head(seat), 0)]));
    while let Some((point, steps)) = queue.pop_front() {
        for next in Direction::ALL.map(|direction| point.step(direction)) {
            if position.tile(next) == Tile::Free && !found.contains_key(&(next.row, next.column)) {
                found.insert((next.row, next.column), steps + 1);
                queue.push_back((next, steps + 1));
            }
        }
    }
    found
}

/// All but the chambers.
fn territory(own: &Distances, other: &Distances) -> Territory {
    let is_own = |cell: &_| own.get(cell).is_some_and(|a| other.get(cell).is_none_or(|b| a < b));
    let beside = |(row, column)| {
        Direction::ALL
            .map(|way| Point { row, column }.step(way))
            .map(|point| (point.row, point.column))
    };
    let is_near_front = |cell, steps| {
        let widen = |cells: Vec<_>, _| {
            cells
                .iter()
                .flat_map(|&cell| beside(cell))
                .filter(is_own)
                .chain(cells.clone())
                .collect()
        };
        (0..steps)
            .fold(vec![cell], widen)
            .into_iter()
            .flat_map(beside)
            .any(|next| own.contains_key(&next) && !is_own(&next))
    };
    let mut found = Territory::default();
    for (&(row, column), steps) in own.iter().filter(|(cell, _)| is_own(cell)) {
        let around = beside((row, column));
        let free = around.iter().filter(|cell| own.contains_key(cell)).count();
        found.cells += 1;
        found.edges += around[..2].iter().filter(|cell| is_own(cell)).count() as i32;
        found.front += i32::from(is_near_front((row, column), 0));
        found.border += i32::from(is_near_front((row, column), 2));
        found.dead_ends += i32::from(free <= 1);
        found.narrow += i32::from(free <= 2);
        let is_straight = own.contains_key(&around[0]) == own.contains_key(&around[2]);
        let diagonals = [around[0], around[2]].map(|cell| [beside(cell)[1], beside(cell)[3]]);
        let is_by_corner = !diagonals.as_flattened().iter().all(|cell| own.contains_key(cell));
        found.corridors += i32::from(free == 2 && is_straight);
        found.open += i32::from(free == 4);
        found.corners += i32::from(free == 4 && is_by_corner);
        found.steps += steps;
        found.depth = found.depth.max(*steps);
    }
    found
}

/// The survey, on which the fastest word and the portable one must agree.
fn survey(position: &Position) -> ([Territory; 2], bool) {
    fn query(heads: [usize; 2], chambers: &mut Chambers) -> Survey<'_> {
        Survey {
            heads,
            chambers,
            needs_steps: true,
            needs_chambers_in_contact: true,
            needs_chambers_apart: true,
        }
    }
    let chambers = &mut Chambers::default();
    with_field!(position, 0, |field| {
        let fastest = query(field.heads, chambers).on(&field.free);
        assert_eq!(fastest, query(field.heads, chambers).portably(&field.free));
        fastest
    })
}

fn fill_bound(position: &Position) -> usize {
    let chambers = &mut Chambers::default();
    with_field!(position, 0, |field| FillBound { head: field.heads[0], chambers }.on(&field.free))
}

/// Sizes at and just past the edge of each layout.
fn sizes() -> impl Strategy<Value = (usize, usize)> {
    let fullest = vec![(15, 14), (23, 30), (31, 30), (51, 62), (MAX_SIDE - 1, MAX_SIDE - 1)];
    let near = (prop::sample::select(fullest), 0..2_usize, 0..2_usize);
    prop_oneof![
        (2..16_usize, 1..16_usize),
        near.prop_map(|((width, height), wider, taller)| (width + wider, height + taller)),
    ]
}

proptest! {
    #![proptest_config(seed::property_tests(150))]

    #[test]
    fn floods_agree_with_breadth_first_search(seed: u64, (width, height) in sizes()) {
        let position = scattered(seed, width, height);
        let reach = [0, 1].map(|seat| breadth_first(&position, seat));
        let (sides, is_apart) = survey(&position);
        for seat in 0..2 {
            let expected = territory(&reach[seat], &reach[1 - seat]);
            prop_assert_eq!(Territory { chains: expected.chains, ..sides[seat] }, expected);
        }
        let shared = reach[0].iter().filter_map(|(cell, steps)| Some(steps + reach[1].get(cell)?));
        let distance = with_field!(&position, 0, |field| Distance(field.heads).on(&field.free));
        prop_assert_eq!(distance, shared.min().unwrap_or(0));
        prop_assert_eq!(is_apart, distance == 0);
    }

    #[test]
    fn no_path_is_longer_than_its_bound(seed: u64, width in 2..7_usize, height in 1..6_usize) {
        let position = scattered(seed, width, height);
        let bound = fill_bound(&position);
        prop_assert!((longest_path(&position)..=breadth_first(&position, 0).len()).contains(&bound));
    }

    #[test]
    fn a_generated_map_is_walled_and_the_same_from_both_seats(seed: u64) {
        let position = generate(seed, 7..=30);
        let ([first, second], is_apart) = survey(&position);
        prop_assert!(first == second && !is_apart);
        let (rows, columns) = (1..position.height() - 1, 1..position.width() - 1);
        let is_inside = |Point { row, column }| rows.contains(&row) && columns.contains(&column);
        prop_assert!(position.free_points().all(is_inside));
    }
}

#[test]
fn the_bound_sees_corridors_doors_and_colours() {
    for (rows, longest) in [
        (&["..1...#2"][..], 3),
        (&["..#...#2", "..1...##"], 6),
        (&["..##2", "..1.#", "##..#", "##..#"], 5),
        (&[".1.#2", "...##", "...##"], 7),
        (&["1....#2", ".#.#.##", ".....##", "#.#.###"], 12),
    ] {
        let position = drawn(rows);
        assert_eq!(
            (fill_bound(&position), longest_path(&position)),
            (longest, longest),
            "{rows:?}"
        );
    }
}

#[test]
fn a_rush_to_the_front_leaves_the_first_chamber_unfilled() {
    let ([first, _], _) = survey(&drawn(&["1..#..........", "...#..........", ".............2"]));
    assert!(first.chains.rushed.cells + 4 <= first.chains.filled.cells, "{first:?}");
}
