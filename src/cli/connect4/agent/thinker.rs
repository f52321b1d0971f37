//! Thinking on another thread, so that the socket is still read.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::cancel::Cancel;
use crate::error::Result;
use crate::games::connect4::{Board, Column};

/// A move, or none from a player who leaves.
pub(super) type Answer = Result<Option<Column>>;

pub(in crate::cli::connect4) struct Thinker(Sender<(Board, Cancel, Sender<Answer>)>);

impl Thinker {
    pub(in crate::cli::connect4) fn new(
        mut choose: impl FnMut(Board, &Cancel) -> Answer + Send + 'static,
    ) -> Self {
        let (sender, questions) = mpsc::channel();
        let thinker = Self(sender);
        std::thread::spawn(move || {
            for (board, cancel, answer) in questions {
                // Nobody listens if the board has changed in the meantime.
                let _ = answer.send(choose(board, &cancel));
            }
        });
        thinker
    }

    pub(super) fn consider(&self, board: Board) -> Thought {
        let (cancel, (sender, answer)) = (Cancel::new(), mpsc::channel());
        self.0.send((board, cancel.clone(), sender)).expect("the thread outlives its questions");
        Thought { cancel, answer }
    }
}

/// A move being thought of. Dropping it ends the thinking.
pub(super) struct Thought {
    cancel: Cancel,
    answer: Receiver<Answer>,
}

impl Thought {
    pub(super) fn wait(&self, longest: Duration) -> Option<Answer> {
        self.answer.recv_timeout(longest).ok()
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
