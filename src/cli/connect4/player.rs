//! The flags that choose a player, and a player's moves in words.

use std::time::Duration;

use crate::app::connect4::player_spec;
use crate::cli::flags;
use crate::error::{Result, refuse};
use crate::games::connect4::{Choice, Connect4Player, PlayerSpec, Span};
use crate::json::Object;
use crate::{json, names};

#[derive(clap::Args)]
pub(super) struct PlayerFlags {
    /// random, human, alphabeta, strongest, or weights to search with
    #[arg(default_value = "alphabeta")]
    player: String,
    /// The weights of alphabeta: a file, a run folder or si2 [default: connect4]
    #[arg(long, value_name = "W")]
    weights: Option<String>,
    /// Moves for alphabeta to look ahead [default: 6]
    #[arg(long, value_name = "N", conflicts_with_all = ["time", "nodes"])]
    depth: Option<u32>,
    /// Search with no transposition table
    #[arg(long)]
    no_table: bool,
    /// Think this long on each move [default for strongest: 1]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Search this many nodes on each move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The seed of the random player
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub(super) seed: u64,
}

impl PlayerFlags {
    /// The player, or none for a person.
    pub(super) fn player(&self) -> Result<Option<Connect4Player>> {
        Ok(self.spec()?.map(|spec| spec.start(self.seed, Span::ManyGames)))
    }

    pub(super) fn spec(&self) -> Result<Option<PlayerSpec>> {
        let word = match (names::fold(&self.player).as_str(), &self.weights) {
            ("human", _) => return Ok(None),
            ("alphabeta" | "alpha_beta", weights) => weights.as_deref().unwrap_or("alphabeta"),
            (_, Some(_)) => refuse!("--weights is for alphabeta, not `{}`", self.player),
            (_, None) => &self.player,
        };
        let given = [
            ("depth", self.depth.map(Into::into)),
            ("table", self.no_table.then_some(false.into())),
            ("time", self.time.map(|time| time.as_secs_f64().into())),
            ("nodes", self.nodes.map(Into::into)),
        ];
        let settings = given.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
        let spec = player_spec(word, &settings.collect::<Object>())?;
        if self.depth.is_some() && spec.fixed_depth().is_none() {
            refuse!("`{word}` has no fixed depth; --depth is for alphabeta");
        }
        Ok(Some(spec))
    }
}

/// A move with what it cost, as in `column 4 (1200 nodes, 80 table hits, 0.3 ms)`.
pub(super) fn describe(choice: &Choice) -> String {
    let Choice { column, foresees, effort } = choice;
    if effort.nodes == 0 && foresees.is_none() {
        return format!("column {column}");
    }
    let foresight = match foresees {
        Some(outcome) => format!("; sees a {}", json::word(&json::value(outcome))),
        None => String::new(),
    };
    let (nodes, hits, milliseconds) = (effort.nodes, effort.table_hits, 1e3 * effort.seconds);
    format!("column {column} ({nodes} nodes, {hits} table hits, {milliseconds:.1} ms{foresight})")
}
