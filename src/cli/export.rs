//! `weightsmith export`.

use super::Status;
use super::terminal::{self, note};
use crate::app::export::{Form, export};
use crate::error::Result;
use crate::games::tetris::guide::Guide;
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
    terminal::print(export(&name, &shipped::parameter_values(&name)?, form)?);
    if matches!(form, Form::PythonPlayer | Form::JsPlayer) {
        let guide = Guide::load(&name)?;
        guide.hint.inspect(|hint| note!("warning: {hint}"));
        if guide.tuned_for.is_some_and(|settings| settings.searches()) {
            note!(
                "warning: these weights were tuned for a search, and may play badly one piece at a time"
            );
        }
    }
    Ok(Status::Done)
}
