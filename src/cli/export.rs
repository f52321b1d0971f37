//! `weightsmith export`.

use super::Status;
use super::terminal::{self, note};
use crate::app::export::{Form, export, warnings};
use crate::error::Result;
use crate::shipped;

/// Print weights ready to paste into a program, a shell or a chess tool
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith export runs/bot-1 --as python
  weightsmith export runs/glaurung-1 --as uci
  weightsmith export tetris-10x10 --as python-player > player.py")]
pub(super) struct Args {
    /// A run folder, a JSON file or a built-in name
    weights: String,
    /// The form to print them in
    #[arg(long = "as", value_name = "FORM", value_enum, ignore_case = true)]
    form: Form,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let Args { weights: name, form } = args;
    let weights = shipped::parameter_values(&name)?;
    terminal::print(export(&name, &weights, form)?);
    warnings(&name, &weights, form)?.iter().for_each(|warning| note!("warning: {warning}"));
    Ok(Status::Done)
}
