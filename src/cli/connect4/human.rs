//! A person at the keyboard.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::arena::Frame;
use crate::cancel::Cancel;
use crate::cli::matches::picture;
use crate::cli::terminal::{self, say};
use crate::error::Result;
use crate::games::connect4::{Board, Column, parse_column};
use crate::limits;
use crate::lines::Lines;

/// What a person wants on their turn.
pub(super) enum Wish {
    Play(Column),
    Undo,
    Hint,
    Quit,
}

/// Standard input, read on a thread of its own so that a wait for it can be cancelled.
pub(super) struct Keyboard(Receiver<String>);

impl Keyboard {
    pub(super) fn new() -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        let typed = || Lines::typed(io::stdin(), limits::REPLY_BYTES).map_while(Result::ok);
        std::thread::spawn(move || typed().try_for_each(|line| sender.send(line)));
        Self(lines)
    }

    /// Prompts until it has a legal move or a command. The end of the input is a wish to quit.
    pub(super) fn ask(&self, prompt: &str, board: Board, cancel: &Cancel) -> Result<Wish> {
        loop {
            terminal::print(format_args!("{prompt}: "));
            let Some(line) = self.line(cancel).inspect_err(|_| say!(""))? else {
                say!("");
                return Ok(Wish::Quit);
            };
            let checked = |column| board.try_after(column).map(|_| column);
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "u" | "undo" => return Ok(Wish::Undo),
                "h" | "hint" => return Ok(Wish::Hint),
                "q" | "quit" => return Ok(Wish::Quit),
                word => match parse_column(word).and_then(checked) {
                    Ok(column) => return Ok(Wish::Play(column)),
                    Err(error) => say!("{error}"),
                },
            }
        }
    }

    fn line(&self, cancel: &Cancel) -> Result<Option<String>> {
        loop {
            cancel.check()?;
            match self.0.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return Ok(received.ok()),
            }
        }
    }
}

/// Prints a board over its column numbers.
pub(super) fn show(frame: &Frame) {
    terminal::paint(format_args!("\n{} 1 2 3 4 5 6 7", picture(frame)));
}
