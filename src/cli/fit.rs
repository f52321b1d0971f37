//! `weightsmith fit`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::Status;
use super::flags::{ReportFlags, ThreadFlag};
use super::terminal::{self, note, say};
use crate::app::fit::{GameRows, Request, Source, Start};
use crate::error::{Result, refuse};
use crate::fit::{Columns, Loss};
use crate::{json, limits, names};

/// Learn weights from labelled positions, in seconds and with no games
#[derive(clap::Args)]
#[command(after_help = "\
A row is `LABEL [qid:GROUP] name:value …`, or a line of CSV under a header.

Examples:
  weightsmith fit positions.txt --loss result --out runs/fitted
  ./engine --print-moves | weightsmith fit --loss choice --config engine.toml
  weightsmith fit connect4")]
pub(super) struct Args {
    /// Files of rows, or - for standard input; or `connect4` or `tron`, to make their own rows
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What the labels are
    #[arg(long, value_enum, default_value = "result", ignore_case = true)]
    loss: Loss,
    /// Keep this config's scale, bounds, integers, frozen values and tables
    #[arg(long, value_name = "CONFIG")]
    config: Option<String>,
    /// Start from these weights: a file, a run folder or a built-in name
    #[arg(long, value_name = "WEIGHTS")]
    from: Option<String>,
    /// Change a key of the config
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The new run folder [default: runs/fit-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The column of labels, in CSV [default: label]
    #[arg(long, value_name = "COLUMN", alias = "label-column")]
    label: Option<String>,
    /// The column of groups, in CSV [default: group]
    #[arg(long, value_name = "COLUMN", alias = "group-column")]
    group: Option<String>,
    /// Leave out these columns or features
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    ignore: Vec<String>,
    /// How hard to pull towards the start; 0 is not at all [default: chosen on held-out rows]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    pull: Option<f64>,
    /// The program's points for one unit of log odds [default: the start's]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    scale: Option<f64>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    threads: ThreadFlag,
    #[command(flatten)]
    report: ReportFlags,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct GameFlags {
    /// The games to take positions from
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// Their seed [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print the rows, and fit nothing
    #[arg(long, conflicts_with_all = ["out", "json"])]
    print: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.threads.apply()?;
    let game = args.game_name();
    let start = Start::load(args.config.as_deref().or(game), args.from.as_deref(), &args.set)?;
    let GameFlags { games, seed, print } = args.game;
    let game_rows =
        game.map(|name| GameRows::new(name, &start, games, seed.unwrap_or(1))).transpose()?;
    match &game_rows {
        None if print || games.is_some() || seed.is_some() => {
            refuse!(
                "--games, --seed and --print are for the rows that `fit connect4` and `fit tron` make"
            )
        }
        Some(_) if args.loss != Loss::Result => {
            refuse!("a built-in game's rows are results; leave out --loss")
        }
        Some(rows) if print => {
            return make_rows(rows, |text| terminal::print(text)).map(|()| Status::Done);
        }
        _ => {}
    }
    let request = args.request(start)?;
    request.check()?;
    args.report.prepare()?;
    let sources = match game.zip(game_rows) {
        Some((name, rows)) => {
            let mut all = String::new();
            make_rows(&rows, |text| all.push_str(text))?;
            vec![Source::Text(name.into(), all)]
        }
        None => args.sources()?,
    };

    let fit = request.fit(sources)?;
    if args.json {
        say!("{}", json::value(fit.summary()));
    } else {
        terminal::paint(fit.report().terminal(terminal::has_colour()));
    }
    args.report.write("Fitting report", || fit.report())?;
    Ok(Status::Done)
}

fn make_rows(rows: &GameRows, mut deliver: impl FnMut(&str)) -> Result<()> {
    let bar = terminal::progress_bar(rows.games as u64).with_message("games");
    let made = rows.make(|text, games| {
        bar.suspend(|| deliver(text));
        bar.set_position(games as u64);
    });
    bar.finish_and_clear();
    made
}

impl Args {
    /// The built-in game that it names in place of a file.
    fn game_name(&self) -> Option<&'static str> {
        let [only] = &self.files[..] else { return None };
        GameRows::games()
            .find(|name| !only.is_file() && names::fold(&only.to_string_lossy()) == *name)
    }

    fn request(&self, start: Start) -> Result<Request> {
        let within =
            |flag, least| move |number| limits::within(flag, number, least..=limits::ROW_NUMBER);
        Ok(Request {
            loss: self.loss,
            columns: Columns {
                label: self.label.clone(),
                group: self.group.clone(),
                ignored: self.ignore.clone(),
            },
            start,
            pull: self.pull.map(within("--pull", 0.0)).transpose()?,
            scale: self.scale.map(within("--scale", 1e-9)).transpose()?,
            out: self.out.clone(),
            made_by: terminal::command_line(),
        })
    }

    fn sources(&self) -> Result<Vec<Source>> {
        let is_piped = !std::io::stdin().is_terminal();
        if self.files.is_empty() {
            if !is_piped {
                refuse!(
                    "name a file of rows, or pipe them in; `weightsmith fit --help` has examples"
                );
            }
            return Ok(vec![Source::StandardInput]);
        }
        let source = |path: &PathBuf| {
            if path != Path::new("-") {
                return Source::File(path.clone());
            }
            if !is_piped {
                note!("Reading standard input; end it with Ctrl-D.");
            }
            Source::StandardInput
        };
        Ok(self.files.iter().map(source).collect())
    }
}
