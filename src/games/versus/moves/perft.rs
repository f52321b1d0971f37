//! Counts of sequences of placements, by which move generators are compared.

use super::Listener;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::games::tetris::Piece;
use crate::games::tetris::kernel::{Lanes, WideWork, run_wide};
use crate::games::versus::{Board, Placement, Spin};
use crate::parallel;
use crate::vectors::VectorPath;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Counts {
    /// Where a set of cells counts once, and where it counts once for each spin that reaches it.
    pub(crate) cells: u64,
    pub(crate) spins: u64,
    /// The lists of moves that were made.
    pub(crate) lists: u64,
}

/// The ways to place each of the `pieces` in turn, with no hold.
pub(crate) fn perft(board: &Board, pieces: &[Piece], cancel: &Cancel) -> Result<Counts> {
    /// With this many pieces to go, a branch is worth a task of its own.
    const LONG: usize = 5;
    let Some((&piece, rest)) = pieces.split_first() else {
        return Ok(Counts { cells: 1, spins: 1, lists: 0 });
    };
    cancel.check()?;
    let mut branches = Branches(Vec::with_capacity(64));
    run_wide(VectorPath::in_use(), Listing { board, piece, branches: &mut branches });
    let Branches(branches) = branches;
    if rest.is_empty() {
        let spins = branches.iter().map(|&(_, spins)| u64::from(spins)).sum();
        return Ok(Counts { cells: branches.len() as u64, spins, lists: 1 });
    }

    let follow = |&(placement, spins): &(Placement, u8)| {
        let mut after = *board;
        after.place(placement);
        let counts = perft(&after, rest, cancel)?;
        Ok(Counts { spins: u64::from(spins) * counts.spins, ..counts })
    };
    let counts: Result<Vec<Counts>> = match pieces.len() {
        LONG.. => parallel::try_map(&branches, follow),
        _ => branches.iter().map(follow).collect(),
    };
    let mut total = Counts { lists: 1, ..Counts::default() };
    for Counts { cells, spins, lists } in counts? {
        total.cells += cells;
        total.spins += spins;
        total.lists += lists;
    }
    Ok(total)
}

/// Each set of cells, with the number of spins that reach it.
struct Branches(Vec<(Placement, u8)>);

impl Listener for Branches {
    #[inline(always)]
    fn push(&mut self, placement: Placement, _: bool) {
        let cells = Placement { spin: Spin::None, ..placement };
        if cells.piece == Piece::T {
            let mut column = self.0.iter_mut().rev().take_while(|(other, _)| other.x == cells.x);
            if let Some((_, spins)) = column.find(|(other, _)| *other == cells) {
                *spins += 1;
                return;
            }
        }
        self.0.push((cells, 1));
    }
}

/// The generator, compiled for the instruction set as it is in the search.
struct Listing<'a> {
    board: &'a Board,
    piece: Piece,
    branches: &'a mut Branches,
}

impl WideWork for Listing<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn run<V: Lanes>(self) {
        super::generate(self.board, self.piece, self.branches);
    }
}
