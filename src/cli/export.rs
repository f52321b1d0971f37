//! `weightsmith export`.

use super::{Status, terminal};
use crate::app::export::{Form, export};
use crate::error::Result;
use crate::shipped;

/// Print weights ready to paste into a program, a shell or a chess tool
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith export runs/bot-1 --as python
  weightsmith export runs/glaurung-1 --as uci")]
pub(super) struct Args {
    /// A run folder, a JSON file or a built-in name
    weights: String,
    /// The form to print them in
    #[arg(long = "as", value_name = "FORM", value_enum, ignore_case = true)]
    form: Form,
}

pub(super) fn run(args: Args) -> Result<Status> {
    terminal::print(export(&shipped::parameter_values(&args.weights)?, args.form));
    Ok(Status::Done)
}
