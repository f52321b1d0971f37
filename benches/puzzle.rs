//! The generic A* and IDA* beside the `pathfinding` crate's, and two ways to count inversions.
//!
//! Both sides get the same 15-puzzles, the same moves and the same Manhattan distance.

#[path = "../src/games/puzzle/inversions.rs"]
mod inversions;

use std::hash::{Hash, Hasher};
use std::hint::black_box;
use std::time::Instant;

use pathfinding::prelude::{astar, idastar};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};
use weightsmith::search::{AStar, Budget, IdaStar, Outcome, Problem};

/// Four bits a cell. Tile t belongs in cell t, and 0 is the blank.
#[derive(Clone, Copy, Eq)]
struct Board {
    tiles: u64,
    blank: u8,
    came_from: u8,
    manhattan: u8,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

impl Board {
    const GOAL: Self = Self { tiles: 0xfedc_ba98_7654_3210, blank: 0, came_from: 0, manhattan: 0 };

    /// The cells that the blank can go to, but for the one that it came from.
    fn exits(self) -> impl Iterator<Item = u8> {
        let here = 1u16 << self.blank;
        let around = here >> 4 | here << 4 | (here & 0xeeee) >> 1 | (here & 0x7777) << 1;
        let mut rest = around & !(1 << self.came_from);
        std::iter::from_fn(move || {
            let cell = (rest != 0).then(|| rest.trailing_zeros() as u8);
            rest &= rest.wrapping_sub(1);
            cell
        })
    }

    fn slide(self, cell: u8) -> Self {
        let tile = self.tiles >> (4 * cell) & 15;
        let away = |at: u8| (at / 4).abs_diff(tile as u8 / 4) + (at % 4).abs_diff(tile as u8 % 4);
        Self {
            tiles: self.tiles ^ tile << (4 * cell) ^ tile << (4 * self.blank),
            blank: cell,
            came_from: self.blank,
            manhattan: self.manhattan + away(self.blank) - away(cell),
        }
    }
}

impl Problem for Board {
    type State = Self;
    type Action = u8;
    type Key = u64;

    fn start(&self) -> Self {
        *self
    }
    fn actions(&self, board: &Self) -> impl IntoIterator<Item = u8> {
        board.exits()
    }
    fn result(&self, board: &Self, &cell: &u8) -> Self {
        board.slide(cell)
    }
    fn is_goal(&self, board: &Self) -> bool {
        board.manhattan == 0
    }
    fn key(&self, board: &Self) -> Option<u64> {
        Some(board.tiles)
    }
}

/// Gives a solution's length and the nodes that it expanded.
type Solver<'a> = &'a dyn Fn(&Board) -> (usize, u64);

/// Prints both sides' time over `boards`.
fn race(name: &str, boards: &[Board], sides: [Solver<'_>; 2]) {
    let (mut seconds, mut nodes) = ([0.0; 2], [0; 2]);
    for board in boards {
        let [ours, theirs] = [0, 1].map(|side| {
            let started = Instant::now();
            let (length, expanded) = sides[side](board);
            seconds[side] += started.elapsed().as_secs_f64();
            nodes[side] += expanded;
            length
        });
        assert_eq!(ours, theirs, "both are optimal");
    }
    let speedup = seconds[1] / seconds[0];
    println!(
        "{name}: weightsmith {:.2} s, {} nodes; pathfinding {:.2} s, {} nodes: \
         {speedup:.2}x as fast, {:.2}x a node",
        seconds[0],
        nodes[0],
        seconds[1],
        nodes[1],
        speedup * nodes[0] as f64 / nodes[1] as f64
    );
}

fn searches(stream: &mut Xoshiro256PlusPlus) {
    let mut scramble = |_| {
        let step = |board: Board, _| board.slide(board.exits().choose(stream).unwrap());
        let board = (0..50).fold(Board::GOAL, step);
        Board { came_from: board.blank, ..board }
    };
    let boards: Vec<Board> = (0..100).map(&mut scramble).collect();

    let (budget, h) = (Budget::default().megabytes(8000), |board: &Board| board.manhattan.into());
    let ours = |found: Outcome<_, _>| (found.solution.unwrap().actions.len(), found.stats.expanded);
    let theirs = |start: &Board, is_astar: bool| {
        let mut expanded = 0;
        let successors = |&board: &Board| {
            expanded += 1;
            board.exits().map(move |cell| (board.slide(cell), 1u32))
        };
        let (h, is_goal) = (|b: &Board| u32::from(b.manhattan), |b: &Board| b.manhattan == 0);
        let found = if is_astar {
            astar(start, successors, h, is_goal)
        } else {
            idastar(start, successors, h, is_goal)
        };
        (found.unwrap().1 as usize, expanded)
    };
    // `pathfinding` always breaks ties towards the lower h.
    for (name, ties_to_lower_h) in [("A*, same ties", true), ("A*, ties to the newest", false)] {
        let our_astar = |start: &Board| {
            let search = AStar::new(start, h).drop_duplicates(true);
            ours(search.ties_to_lower_h(ties_to_lower_h).run(&budget))
        };
        race(name, &boards, [&our_astar, &|start| theirs(start, true)]);
    }
    let our_ida = |start: &Board| ours(IdaStar::new(start, h).run(&budget));
    race("IDA*", &boards, [&our_ida, &|start| theirs(start, false)]);
}

fn inversion_counts(stream: &mut Xoshiro256PlusPlus) {
    for size in [8, 15, 24, 99, 1000, 10_000] {
        let mut shuffled = |_| {
            let mut values: Vec<u16> = (0..size).collect();
            values.shuffle(stream);
            values
        };
        let lists: Vec<Vec<u16>> = (0..1_000_000 / usize::from(size)).map(&mut shuffled).collect();
        let time = |count: &mut dyn FnMut(&[u16]) -> usize| {
            let started = Instant::now();
            let total: usize = lists.iter().map(|list| count(black_box(list))).sum();
            (started.elapsed().as_secs_f64() * 1e9 / lists.len() as f64, total)
        };
        let (double_loop, expected) = time(&mut |list| {
            let after =
                |at: usize| list[at + 1..].iter().filter(|&&later| later < list[at]).count();
            (0..list.len()).map(after).sum()
        });
        let mut tree = vec![0; size.into()];
        let (fenwick, total) = time(&mut |list| {
            tree.fill(0);
            inversions::count(list.iter().map(|&value| value.into()), &mut tree)
        });
        assert_eq!(total, expected);
        println!(
            "inversions of {size:>5}: double loop {double_loop:>9.0} ns, \
             Fenwick tree {fenwick:>7.0} ns: {:.2}x as fast",
            double_loop / fenwick
        );
    }
}

fn main() {
    let mut stream = Xoshiro256PlusPlus::seed_from_u64(1);
    searches(&mut stream);
    inversion_counts(&mut stream);
}
