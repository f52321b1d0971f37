//! `weightsmith list`.

use super::Status;
use super::terminal::say;
use crate::error::Result;
use crate::games::{self, GAMES};
use crate::report::Table;
use crate::shipped;

/// List the games, their features, and the built-in configs and weights
#[derive(clap::Args)]
#[command(after_help = "Example:\n  weightsmith list tetris")]
pub(super) struct Args {
    /// List this game's features alone
    game: Option<String>,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let chosen = args.game.as_deref().map(games::named).transpose()?;
    for game in GAMES.iter().filter(|game| chosen.is_none_or(|chosen| chosen.name == game.name)) {
        let mut table = Table::new(["feature", "meaning"]);
        (game.features)()
            .into_iter()
            .for_each(|(name, meaning)| table.push([name.into(), meaning.into()]));
        let listing = game.advice.listing.filter(|_| chosen.is_some());
        say!(
            "{}: {}\n{}\n",
            game.name,
            game.summary,
            listing.map_or(table.to_string(), |listing| listing())
        );
    }
    if chosen.is_some() {
        return Ok(Status::Done);
    }

    let mut configs = Table::new(["config", "what it tunes"]);
    for name in shipped::CONFIGS.names() {
        configs.push([name.as_str().into(), shipped::config_summary(&name)?.into()]);
    }
    let mut weights = Table::new(["weights", "game", "from"]);
    for name in shipped::WEIGHTS.names() {
        let file = shipped::built_in_weights(&name)?;
        let source =
            file.note("credit").or(file.note("made_by").map(|made_by| &made_by["command"]));
        let source = source.and_then(|source| source.as_str()).unwrap_or("");
        weights.push([name.into(), file.game().unwrap_or("any").into(), source.into()]);
    }
    say!("{configs}\n\n{weights}");
    Ok(Status::Done)
}
