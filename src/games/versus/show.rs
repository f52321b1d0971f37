//! A game for spectators: a record played back, or bots and a person against a running clock.

use std::sync::Arc;

use super::game::{Answer, Event};
use super::person::{Steered, steer};
use super::picture::{Picture, SHOWN_ROWS};
use super::{Contestant, Placement, Position, VersusGame, VersusSettings, notation};
use crate::arena::{Frame, Played};
use crate::cancel::Cancel;
use crate::error::{At, Result, refuse};

pub(crate) struct Show {
    game: VersusGame,
    /// Each seat's moves: those that have been played, and any that are known beyond.
    script: [Vec<Answer>; 2],
    /// They go on where the script ends. A seat with none waits there.
    bots: [Option<Contestant>; 2],
    pictures: [Picture; 2],
    /// Each seat's last move, with the position before it.
    last_moves: [Option<(Position, Placement)>; 2],
    /// The last thing to happen, in words.
    caption: String,
    /// The first seat's score, once the game is over.
    pub(crate) result: Option<f64>,
}

impl Show {
    /// A game that begins with these `moves`, as [`Self::moves`] writes them.
    pub(crate) fn new(
        settings: &VersusSettings,
        seed: u64,
        moves: &str,
        bots: [Option<Contestant>; 2],
    ) -> Result<Self> {
        Self::of(VersusGame::new(Arc::new(settings.rules()), seed), moves, bots)
    }

    fn of(game: VersusGame, moves: &str, bots: [Option<Contestant>; 2]) -> Result<Self> {
        Ok(Self {
            game,
            script: notation::read_moves(moves).at("moves")?,
            bots,
            pictures: Default::default(),
            last_moves: [None, None],
            caption: "the start".into(),
            result: None,
        })
    }

    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub(crate) fn moves(&self) -> String {
        notation::write_moves(self.script.each_ref().map(Vec::as_slice))
    }

    /// Whether a seat has to be asked for a move that neither the script nor a bot will give.
    fn is_waiting(&self, index: usize) -> bool {
        let seat = &self.game.seats[index];
        let has_answer =
            self.bots[index].is_some() || seat.answers.len() < self.script[index].len();
        seat.is_asked() && !has_answer && self.game.result_at_turn_of(index).is_none()
    }

    /// Goes on to the next thing that there is to see, and gives its frame, unless that is past the
    /// `last`. The clock does not stop for a seat that waits.
    pub(crate) fn advance(&mut self, last: u64, cancel: &Cancel) -> Result<Option<u64>> {
        while self.result.is_none() {
            let first = self.game.mover();
            let mover = [first, 1 - first].into_iter().find(|&seat| !self.is_waiting(seat));
            let Some(mover) = mover.filter(|&seat| self.game.seats[seat].due <= last) else {
                break;
            };
            let frame = self.game.seats[mover].due;
            if let Some(news) = self.take_turn(mover, cancel)? {
                self.caption = format!("frame {frame}: {news}");
                return Ok(Some(frame));
            }
        }
        Ok(None)
    }

    /// Does a seat's next thing, and says what there was to see.
    fn take_turn(&mut self, mover: usize, cancel: &Cancel) -> Result<Option<String>> {
        let name = ["x", "o"][mover];
        self.result = self.game.result_at_turn_of(mover);
        match self.result {
            Some(0.5) => return Ok(Some("the time is up".into())),
            Some(_) => return Ok(Some(format!("{name} tops out"))),
            None if self.game.seats[mover].is_asked() => {
                return self.ask(mover, cancel).map(|()| None);
            }
            None => {}
        }
        let before = self.game.position(mover).clone();
        Ok(match self.game.advance(mover)? {
            Some(Event::Placed(placement, landing)) => {
                self.last_moves[mover] = Some((before, placement));
                Some(format!("{name} {}", self.pictures[mover].place(placement, landing)))
            }
            Some(Event::Settled) => {
                let holes = &self.game.seats[mover].garbage;
                self.pictures[mover].settle(holes).then(|| match holes.len() {
                    0 => format!("the rows of {name} fall"),
                    rows => format!("{name} takes {rows} of garbage"),
                })
            }
            None => None,
        })
    }

    fn ask(&mut self, seat: usize, cancel: &Cancel) -> Result<()> {
        let (script, played) = (&mut self.script[seat], self.game.seats[seat].answers.len());
        if let (true, Some(bot)) = (script.len() == played, &mut self.bots[seat]) {
            script.push(bot.answer(self.game.position(seat), cancel)?);
        }
        self.game.answer(seat, script[played]);
        Ok(())
    }

    /// The game as it stands: the two boards side by side, with a space between.
    pub(crate) fn frame(&self) -> Frame {
        self.frame_of(self.pictures.each_ref())
    }

    fn frame_of(&self, pictures: [&Picture; 2]) -> Frame {
        let row = |y| pictures.map(|picture| picture.row(y)).join(" ");
        Frame {
            rows: (0..SHOWN_ROWS).rev().map(row).collect(),
            caption: self.caption.clone(),
            marks: Vec::new(),
            seats: (0..2).map(|seat| pictures[seat].facts(&self.game.seats[seat])).collect(),
        }
    }

    /// Applies the `keys` of a person in the first seat, if a piece of theirs is falling in this
    /// `frame`. It gives the game as they then see it, and how many of the keys are spent.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub(crate) fn steer(&mut self, keys: &str, frame: u64) -> Result<(Frame, usize)> {
        let asked = self.game.seats[0].due;
        if self.result.is_some() || !self.is_waiting(0) || frame < asked {
            return Ok((self.frame(), 0));
        }
        let (position, mut picture) = (self.game.position(0), self.pictures[0].clone());
        let Steered { falling, hand, spent } = steer(position, keys)?;
        let (landed, letter) = (falling.landed(&position.board), falling.location.piece.letter());
        if spent > 0 {
            // The time that they took has paid for the path.
            let path = position.frames_to(landed.placement()).unwrap_or(0);
            let delay = (frame - asked).saturating_sub(path.into());
            self.script[0].push(Answer { placement: landed.placement(), delay });
            picture.paint(landed.location.cells(), letter.to_ascii_uppercase());
        } else {
            picture.paint(landed.location.cells(), '+');
            picture.paint(falling.location.cells(), letter.to_ascii_uppercase());
        }
        let mut seen = self.frame_of([&picture, &self.pictures[1]]);
        seen.seats[0].extend(Picture::hand_facts(&hand));
        Ok((seen, spent))
    }

    /// The name, value and weight of each feature of a bot's last move.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub(crate) fn features(&mut self, seat: usize) -> Vec<(String, f32, f64)> {
        match (&mut self.bots[seat], &self.last_moves[seat]) {
            (Some(bot), Some((position, placement))) => bot.searcher.explain(position, *placement),
            _ => Vec::new(),
        }
    }
}

/// A recorded game's start, and each thing that there is to see in it.
pub(super) fn replay(played: &Played) -> Result<Vec<Frame>> {
    let game = notation::read_opening(&played.opening).at("opening")?;
    let mut show = Show::of(game, &played.moves, [None, None])?;
    let mut frames = vec![show.frame()];
    // A forfeit ends the record where a seat is asked.
    while !show.is_waiting(show.game.mover()) && show.advance(u64::MAX, &Cancel::new())?.is_some() {
        frames.push(show.frame());
    }
    if (0..2).any(|seat| show.game.seats[seat].answers.len() < show.script[seat].len()) {
        refuse!("the moves go on after the game's end");
    }
    Ok(frames)
}
