//! `weightsmith connect4 play`.

use super::human::{Keyboard, Wish, show};
use super::player::{PlayerFlags, describe};
use crate::app::connect4::player_spec;
use crate::cancel::Cancel;
use crate::cli::Status;
use crate::cli::terminal::say;
use crate::error::{At, Result};
use crate::games::connect4::{Moves, Span};
use crate::json::Object;
use crate::search::adversarial::Outcome;

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith connect4 play --depth 4
  weightsmith connect4 play strongest --second")]
pub(super) struct Args {
    #[command(flatten)]
    opponent: PlayerFlags,
    /// Play o, and let the opponent start
    #[arg(long)]
    second: bool,
    /// Start after these moves, such as 4453
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let mut opponent = args.opponent.player()?;
    let mut moves = Moves::parse(args.from.as_deref().unwrap_or_default()).at("--from")?;
    let (keyboard, cancel, own_seat) = (Keyboard::new(), Cancel::new(), usize::from(args.second));
    let outcome = loop {
        let board = moves.board();
        let letter = ['x', 'o'][board.seat()];
        if let Some(outcome) = board.outcome() {
            break outcome;
        }
        if let Some(opponent) = opponent.as_mut().filter(|_| board.seat() != own_seat) {
            let choice = opponent.choose(board, &cancel)?;
            say!("{letter} plays {}", describe(&choice));
            moves.push(choice.column)?;
            continue;
        }
        show(&moves.frame());
        let prompt = format!("{letter} to move (1-7, h for a hint, u to undo, q to quit)");
        match keyboard.ask(&prompt, board, &cancel)? {
            Wish::Play(column) => moves.push(column)?,
            Wish::Undo => (0..=usize::from(opponent.is_some())).for_each(|_| moves.pop()),
            Wish::Hint => {
                let mut adviser = player_spec("strongest", &Object::new())?.start(0, Span::OneGame);
                say!("Try {}", describe(&adviser.choose(board, &cancel)?));
            }
            Wish::Quit => {
                say!("To go on from here, add --from {moves}");
                return Ok(Status::Done);
            }
        }
    };
    show(&moves.frame());
    let loser = moves.board().seat();
    let ending = match outcome {
        Outcome::Draw => "A draw.",
        _ if opponent.is_none() => ["o wins.", "x wins."][loser],
        _ if loser == own_seat => "You lose.",
        _ => "You win!",
    };
    say!("{ending} The game was {moves}");
    Ok(Status::Done)
}
