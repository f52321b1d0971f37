//! Tron for the adversarial search.
//!
//! A turn is two plies: the searching player commits to a move, and the opponent answers knowing
//! it. The score is then one that the player can count on, whatever the opponent does.

use super::Direction;
use super::field::Field;
use super::heuristic::Heuristic;
use super::kernel::{Bitboard, Cell, Layout};
use super::position::outcome_of;
use crate::search::adversarial::{Game, Outcome, Score};
use crate::seed;

pub(super) struct Duel<'a, L: Layout> {
    field: Field<L>,
    heuristic: &'a mut Heuristic,
    /// The plies so far. After an odd number the last is pending, and not yet on the field.
    plies: Vec<Direction>,
    /// The Zobrist key of the free cells.
    free_key: u64,
}

/// What a Zobrist word says about a cell.
#[derive(Clone, Copy)]
enum Mark {
    Free,
    OwnHead,
    OtherHead,
    Pending,
}

impl<'a, L: Layout> Duel<'a, L> {
    pub(super) fn new(field: Field<L>, heuristic: &'a mut Heuristic) -> Self {
        let mut duel = Self { field, heuristic, plies: Vec::new(), free_key: 0 };
        field.free.for_each(|cell| duel.free_key ^= duel.word(Mark::Free, cell));
        duel
    }

    fn word(&self, mark: Mark, cell: Cell) -> u64 {
        seed::mix((self.field.place(cell) * 4 + mark as usize) as u64)
    }

    fn mover(&self) -> usize {
        self.plies.len() % 2
    }

    /// The moves of the turn that the last ply completed, if it completed one.
    fn whole_turn(&self) -> Option<[Direction; 2]> {
        self.plies.last_chunk().copied().filter(|_| self.mover() == 0)
    }

    fn toggle_heads(&mut self, toggle: impl Fn(&mut Bitboard<L>, Cell)) {
        for head in self.field.heads {
            toggle(&mut self.field.free, head);
            self.free_key ^= self.word(Mark::Free, head);
        }
    }
}

impl<L: Layout> Game for Duel<'_, L> {
    type Move = Direction;
    const PLIES_PER_STEP: u32 = 2;

    fn outcome(&self) -> Option<Outcome> {
        let heads = self.field.heads;
        if self.mover() == 1 {
            return None;
        }
        outcome_of(
            heads.map(|head| heads[0] != heads[1] && self.field.exits(head).next().is_some()),
        )
    }

    fn moves(&self, mut offer: impl FnMut(Direction)) {
        self.field
            .exits(self.field.heads[self.mover()])
            .for_each(|(direction, _)| offer(direction));
    }

    fn play(&mut self, chosen: Direction) {
        self.plies.push(chosen);
        if let Some(turn) = self.whole_turn() {
            self.field.heads = [0, 1].map(|side| L::step(self.field.heads[side], turn[side]));
            self.toggle_heads(Bitboard::remove);
        }
    }

    fn undo(&mut self, _: Direction) {
        if let Some(turn) = self.whole_turn() {
            self.toggle_heads(Bitboard::insert);
            let back = |side: usize| L::step(self.field.heads[side], turn[side].opposite());
            self.field.heads = [back(0), back(1)];
        }
        self.plies.pop();
    }

    fn key(&self) -> u64 {
        let [own, other] = self.field.heads;
        let pending = self.plies.last().filter(|_| self.mover() == 1);
        let target = pending.map(|&direction| L::step(own, direction));
        self.free_key
            ^ self.word(Mark::OwnHead, own)
            ^ self.word(Mark::OtherHead, other)
            ^ target.map_or(0, |cell| self.word(Mark::Pending, cell))
    }

    fn evaluate(&mut self) -> Score {
        let score = self.heuristic.score(&self.field);
        if self.mover() == 0 { score } else { -score }
    }

    fn is_settled(&mut self) -> bool {
        self.mover() == 0 && self.heuristic.judges_fills && self.field.is_apart()
    }
}
