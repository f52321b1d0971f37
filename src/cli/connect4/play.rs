//! `weightsmith connect4 play`.

use std::cell::LazyCell;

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
  weightsmith connect4 play strongest --second
  weightsmith connect4 play si2@depth=8 --watch connect4@nodes=5000")]
pub(super) struct Args {
    #[command(flatten)]
    opponent: PlayerFlags,
    /// Play o, and let the opponent start
    #[arg(long)]
    second: bool,
    /// Give your seat to this player, named as in `match`
    #[arg(long, value_name = "PLAYER")]
    watch: Option<String>,
    /// Start after these moves, such as 4453
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let (opponent, own_seat) = (args.opponent.spec()?, usize::from(args.second));
    let stand_in = args.watch.as_ref().map(|word| player_spec(word, &Object::new())).transpose()?;
    let specs = if args.second { [opponent, stand_in] } else { [stand_in, opponent] };
    let mut players = [None, None];
    let mut moves = Moves::parse(args.from.as_deref().unwrap_or_default()).at("--from")?;
    let (keyboard, cancel) = (LazyCell::new(Keyboard::new), Cancel::new());
    let outcome = loop {
        let board = moves.board();
        let letter = ['x', 'o'][board.seat()];
        if let Some(outcome) = board.outcome() {
            break outcome;
        }
        if let Some(spec) = specs[board.seat()] {
            // With nothing remembered, a game goes on the same from any move, as on the page.
            let player = &mut players[board.seat()];
            player.take_if(|_| spec.repeats());
            let start = || spec.start(args.opponent.seed, Span::OneGame);
            let choice = player.get_or_insert_with(start).choose(board, &cancel)?;
            say!("{letter} plays {}", describe(&choice));
            moves.push(choice.column)?;
            continue;
        }
        show(&moves.frame());
        let prompt = format!("{letter} to move (1-7, h for a hint, u to undo, q to quit)");
        match keyboard.ask(&prompt, board, &cancel)? {
            Wish::Play(column) => moves.push(column)?,
            Wish::Undo => {
                moves.pop();
                if opponent.or(stand_in).is_some() {
                    moves.pop();
                }
            }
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
        _ if opponent.is_none() || stand_in.is_some() => ["o wins.", "x wins."][loser],
        _ if loser == own_seat => "You lose.",
        _ => "You win!",
    };
    say!("{ending} The game was {moves}");
    Ok(Status::Done)
}
