//! `weightsmith connect4 agent`.

mod link;
mod session;
mod thinker;

use std::ops::ControlFlow;
use std::time::Duration;

pub(super) use link::Address;
pub(super) use session::{Event, attend};
pub(super) use thinker::Thinker;

use super::human::{Keyboard, Wish, show};
use super::player::{PlayerFlags, describe};
use crate::cli::terminal::{self, note, say};
use crate::cli::{Status, flags};
use crate::error::Result;
use crate::games::connect4::draw;
use crate::names::excerpt;

/// Play on a server that speaks the SI2 course's WebSocket protocol
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith connect4 agent strongest --games 10
  weightsmith connect4 agent alphabeta --weights si2 --depth 6 --no-table
  weightsmith connect4 agent human --server ws://localhost:9000")]
pub(super) struct Args {
    #[command(flatten)]
    player: PlayerFlags,
    /// The server's address
    #[arg(long, value_name = "URI", env = "SERVER_URI", default_value = "ws://localhost:8765")]
    server: Address,
    /// Leave after this many games [default: play on]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Give up after this long with no seat at the server
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, default_value = "60")]
    retry: Duration,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let player = args.player.player()?;
    let is_human = player.is_none();
    let thinker = match player {
        None => human(),
        Some(mut player) => Thinker::new(move |board, cancel| {
            let choice = player.choose(board, cancel)?;
            note!("{}", describe(&choice));
            Ok(Some(choice.column))
        }),
    };
    let mut games = 0;
    attend(&args.server, args.retry, &thinker, &terminal::catch_interrupts(), |event| {
        match event {
            Event::Seated(player) => note!("Seated as player {player} at {}", args.server),
            Event::Trouble(what) => note!("{what}"),
            Event::GameOver { player, message, scores, board } => {
                games += 1;
                if let Some(board) = board.filter(|_| is_human) {
                    show(&draw(&board, None));
                }
                say!("game {games} as player {player}: {} Score {scores}", excerpt(&message));
            }
        }
        if Some(games) == args.games { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(Status::Done)
}

fn human() -> Thinker {
    let keyboard = Keyboard::new();
    Thinker::new(move |board, cancel| {
        let frame = draw(&board, None);
        show(&frame);
        loop {
            match keyboard.ask(&format!("{} (1-7, q to quit)", frame.caption), board, cancel)? {
                Wish::Play(column) => return Ok(Some(column)),
                Wish::Quit => return Ok(None),
                Wish::Undo | Wish::Hint => say!("There are no hints or undoing on a server."),
            }
        }
    })
}
