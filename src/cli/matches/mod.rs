//! `weightsmith match`.

mod picture;

use std::path::{Path, PathBuf};

pub(super) use picture::picture;

use super::Status;
use super::flags::BackendFlags;
use super::terminal::{self, note, say};
use crate::app::config::Kind;
use crate::app::matches::{self, Options, account};
use crate::arena::{MatchRecord, Sprt};
use crate::error::{Result, refuse};
use crate::files;
use crate::programs::uci::pgn;

const GAMES: usize = 100;
const GAMES_WITH_SPRT: usize = 20_000;

/// Play two players against each other, and measure the gap in Elo
#[derive(clap::Args)]
#[command(
    override_usage = "weightsmith match [OPTIONS] <CONFIG> <PLAYER> <PLAYER>
       weightsmith match --replay <FILE> [--game <N>]",
    after_help = "\
A PLAYER is weights (a file, a run folder, a built-in name, or `start` for the config's starting
values), a built-in player such as `random`, or an outside bot's command line in quotes. Add
@KEY=VALUE,... to give one player its own settings.

Examples:
  weightsmith match connect4 connect4 si2 --games 1000
  weightsmith match connect4 runs/mine start --sprt 0,20
  weightsmith match connect4 si2@depth=4 'python3 bot.py' --record match.json
  weightsmith match glaurung.toml runs/glaurung-1 start --pgn games.pgn
  weightsmith match --replay match.json --game 3"
)]
pub(super) struct Args {
    /// A config file, or a built-in one such as connect4 or tron
    #[arg(required_unless_present = "replay")]
    config: Option<String>,
    /// The two players. Results are from the first one's side
    #[arg(value_name = "PLAYER", num_args = 2, required_unless_present = "replay")]
    players: Vec<String>,
    /// Games to play, in pairs that share an opening [default: 100, or up to 20000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// Stop once it is clear whether the first player leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Change one of the game's settings for both players, as in depth=4
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The seed of the openings
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    backend: BackendFlags,
    /// Save the figures and every game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save a chess match's games as PGN
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    pgn: Option<PathBuf>,
    /// Print the figures and every game as JSON
    #[arg(long)]
    json: bool,
    /// List the games of a saved match
    #[arg(long, value_name = "FILE", conflicts_with_all = ["config", "games", "sprt", "set", "record"])]
    replay: Option<PathBuf>,
    /// With --replay, show this game move by move
    #[arg(long, value_name = "N", conflicts_with = "config")]
    game: Option<usize>,
}

pub(super) fn run(args: Args) -> Result<Status> {
    if let Some(file) = &args.replay {
        let record = matches::load(file)?;
        if let Some(file) = &args.pgn {
            check_is_chess(&record.game)?;
            files::prepare_for(file)?;
            write_pgn(file, &record)?;
        }
        return replay(&record, args.game, args.json);
    }
    let (Some(config), Ok(players)) = (args.config, args.players.try_into()) else {
        refuse!("give a config and two players");
    };
    let config = matches::config(&config, &args.set)?;
    if args.pgn.is_some() {
        check_is_chess(config.spec().kind().table_name())?;
    }
    for file in args.pgn.iter().chain(&args.record) {
        files::prepare_for(file)?;
    }
    let games = args.games.unwrap_or(if args.sprt.is_some() { GAMES_WITH_SPRT } else { GAMES });
    let options = Options { players, games, sprt: args.sprt, seed: args.seed };

    let cancel = terminal::catch_interrupts();
    let backend = args.backend.open(&cancel)?;
    let bar = terminal::progress_bar(games as u64);
    let record = matches::play(&config, &options, &backend, &cancel, |summary| {
        bar.set_position(summary.games);
        bar.set_message(account::running(summary));
    });
    bar.finish_and_clear();
    let record = record?;

    let text = || crate::json::text(&record) + "\n";
    let saved = args.record.as_ref().map(|file| files::write_atomically(file, text()));
    terminal::print(if args.json { text() } else { account::of_match(&record) });
    if let Some((file, ())) = args.record.zip(saved.transpose()?) {
        let file = crate::names::path_word(&file);
        note!("To go through the games: weightsmith match --replay {file}");
    }
    if let Some(file) = &args.pgn {
        write_pgn(file, &record)?;
    }
    cancel.check().map(|()| Status::Done)
}

fn check_is_chess(game: &str) -> Result<()> {
    if game != Kind::Engine.table_name() {
        refuse!("--pgn is for a match of UCI engines; use --record");
    }
    Ok(())
}

fn write_pgn(file: &Path, record: &MatchRecord) -> Result<()> {
    super::flags::write_report(file, pgn::of_match(record)?)
}

fn replay(record: &MatchRecord, game: Option<usize>, json: bool) -> Result<Status> {
    match game {
        None if json => say!("{}", crate::json::text(record)),
        None => {
            terminal::print(format!("{}\n\n{}", account::games(record), account::of_match(record)))
        }
        Some(number) if json => say!("{}", crate::json::value(matches::frames(record, number)?)),
        Some(number) => {
            let frames = matches::frames(record, number)?;
            let game = &record.records[number - 1];
            let [x, o] = account::seated(record, game);
            say!("Game {number}: x is {x}, o is {o}\n");
            for frame in frames {
                say!("{}", frame.caption);
                terminal::paint(picture(&frame));
            }
            say!("{}", account::ending(record, game));
        }
    }
    Ok(Status::Done)
}
