//! A game whose pieces are dealt one by one, to a player that sees only the next few.

use super::greedy::place_best;
use super::hand::Hand;
use super::kernel::Kernel;
use super::lookahead::{Lookahead, LookaheadOptions};
use super::sequence::Sequence;
use super::{Action, Board};

pub(super) struct LiveGame<'a> {
    player: Lookahead<'a>,
    pub(super) sequence: Sequence,
    pub(super) hand: Hand,
    pub(super) board: Board,
}

impl<'a> LiveGame<'a> {
    pub(super) fn new(
        kernel: &'a Kernel,
        options: LookaheadOptions,
        sequence: Sequence,
        board: Board,
    ) -> Self {
        Self { player: Lookahead::new(kernel, options), sequence, hand: Hand::default(), board }
    }

    /// Makes a move and gives the rows that it cleared, unless every move loses.
    #[inline]
    pub(super) fn play(&mut self) -> Option<(Action, usize)> {
        let Lookahead { kernel, options, ratings, .. } = &mut self.player;
        if options.is_greedy() {
            return place_best(*kernel, &mut self.board, self.sequence.draw(), ratings);
        }
        self.search()
    }

    /// Deals up to the preview.
    pub(super) fn deal(&mut self) {
        let LookaheadOptions { preview, hold, .. } = self.player.options;
        while self.hand.queue().len() <= preview {
            self.hand.pieces.push(self.sequence.draw());
            // With no preview, the only way to a choice is to hold the first piece unseen.
            self.hand.is_holding |= hold && preview == 0;
        }
    }

    fn search(&mut self) -> Option<(Action, usize)> {
        self.deal();
        let action = self.player.choose(self.board, &self.hand.pieces, self.sequence.chances());
        self.hand.take(action.map_or(self.hand.queue()[0], Action::piece));
        action.map(|action| (action, self.board.place(action, self.player.kernel.rules).lines))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Feature;
    use crate::games::tetris::Piece;
    use crate::games::tetris::Rules;
    use crate::games::tetris::features::Kind;
    use crate::games::tetris::guide::Guide;
    use crate::games::tetris::reference::Grid;
    use crate::games::tetris::sequence::Randomizer;

    fn kernel() -> Kernel {
        Kernel::new(Rules::COURSE, Guide::load("dellacherie").unwrap().heuristic)
    }

    #[test]
    fn moves_do_not_depend_on_pieces_beyond_the_preview() {
        let kernel = kernel();
        for (preview, hold, foresight) in
            [(0, true, false), (0, false, true), (1, false, false), (3, true, true)]
        {
            let options = LookaheadOptions { preview, hold, foresight, width: 4 };
            let mut game =
                LiveGame::new(&kernel, options, Sequence::new(Randomizer::Bag, 1), Board::new());
            let mut later_moves_differ = false;
            for turn in 0..60 {
                game.deal();
                assert_eq!(game.hand.queue().len(), preview + 1);
                let future = game.sequence.with_other_future(turn);
                let mut twin = LiveGame {
                    hand: game.hand.clone(),
                    ..LiveGame::new(&kernel, options, future, game.board)
                };
                let mut same = LiveGame {
                    hand: game.hand.clone(),
                    ..LiveGame::new(&kernel, options, game.sequence.clone(), game.board)
                };
                assert_eq!([twin.play(), same.play()], [game.play(); 2]);
                later_moves_differ |= twin.play() != same.play();
            }
            assert!(later_moves_differ);
        }
    }

    /// The best sum over every line, by the plain features. With a hold, one piece is left over.
    fn best_line(
        kernel: &Kernel,
        board: Board,
        pieces: &[Piece],
        first: Option<Action>,
        hold: bool,
    ) -> f32 {
        let options = (0..=usize::from(hold))
            .flat_map(|at| pieces[at].actions().iter().map(move |&action| (at, action)));
        let value = |(at, action): (usize, Action)| {
            let (placed, mut rest, mut after) =
                (Grid::new(&board, kernel.rules).place(action)?, pieces.to_vec(), board);
            rest.remove(at);
            after.place(action, kernel.rules);
            let is_last = rest.len() == usize::from(hold);
            let counts =
                |(feature, _): &(&Feature<_>, f32)| is_last || feature.kind() == Kind::Move;
            let sum: f32 = kernel
                .heuristic
                .terms()
                .filter(counts)
                .map(|(feature, weight)| weight * feature.of(&placed))
                .sum();
            Some(sum + if is_last { 0.0 } else { best_line(kernel, after, &rest, None, hold) })
        };
        options
            .filter(|&(_, action)| first.is_none_or(|first| first == action))
            .filter_map(value)
            .fold(f32::MIN, f32::max)
    }

    #[test]
    fn a_wide_search_starts_the_best_of_all_lines() {
        let kernel = kernel();
        for hold in [false, true] {
            let options = LookaheadOptions { preview: 1, hold, foresight: false, width: 68 };
            let mut game =
                LiveGame::new(&kernel, options, Sequence::new(Randomizer::Nes, 2), Board::new());
            for _ in 0..25 {
                game.deal();
                let (board, pieces) = (game.board, game.hand.pieces.clone());
                let [chosen, best] = [game.play().map(|(action, _)| action), None]
                    .map(|first| best_line(&kernel, board, &pieces, first, hold));
                assert_eq!(chosen, best);
            }
            assert_eq!(game.hand.is_holding, hold);
        }
    }
}
