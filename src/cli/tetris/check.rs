//! `weightsmith tetris check`.

use std::path::PathBuf;

use crate::cli::Status;
use crate::cli::terminal::{self, say};
use crate::error::{Error, Result};
use crate::games::tetris::State;
use crate::games::tetris::notation::{self, PlanFile};
use crate::games::tetris::referee::{self, Ruling};
use crate::names::counted;

/// Referee a plan: exit with 0 if it is a solution that scores what it says, and with 1 if not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith solve board.json --json | weightsmith tetris check
  weightsmith tetris check moves.json --problem board.txt")]
pub(super) struct Args {
    #[command(flatten)]
    source: PlanSource,
    /// Print the ruling as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct PlanSource {
    /// What `solve --json` prints, or a JSON list of moves [default: standard input]
    plan: Option<PathBuf>,
    /// The problem, in place of the one in the plan
    #[arg(long, value_name = "FILE")]
    problem: Option<PathBuf>,
}

impl PlanSource {
    pub(super) fn judge(&self) -> Result<(State, Ruling)> {
        let plan = terminal::parse_input_up_to(
            crate::limits::WRITTEN_BYTES,
            self.plan.as_deref(),
            PlanFile::parse,
        )?;
        let problem = match &self.problem {
            Some(file) => terminal::parse_input(Some(file), notation::problem)?,
            None => plan
                .problem
                .ok_or_else(|| Error::input("the plan has no board and pieces; give --problem"))?,
        };
        let ruling = referee::judge(&problem, &plan.claims, plan.points);
        Ok((problem, ruling))
    }
}

pub(super) fn announce(ruling: &Ruling) -> Status {
    match &ruling.fault {
        Some(fault) => say!("Not valid: {fault}."),
        None => {
            let verb = if ruling.moves.len() == 1 { "scores" } else { "score" };
            say!("Valid: {} {verb} {} points.", counted(ruling.moves.len(), "move"), ruling.points);
        }
    }
    status(ruling)
}

fn status(ruling: &Ruling) -> Status {
    if ruling.fault.is_none() { Status::Done } else { Status::Unsolved }
}

pub(super) fn run(args: Args) -> Result<Status> {
    let (_, ruling) = args.source.judge()?;
    if !args.json {
        return Ok(announce(&ruling));
    }
    let Ruling { points, fault, .. } = &ruling;
    say!("{}", serde_json::json!({"valid": fault.is_none(), "points": points, "fault": fault}));
    Ok(status(&ruling))
}
