//! `weightsmith connect4 serve`.

mod clients;
mod room;
mod routes;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use room::Room;

use super::agent::{Address, Event, Thinker, attend};
use crate::app::connect4::recipe;
use crate::cancel::Cancel;
use crate::cli::terminal::{self, note, say};
use crate::cli::{Status, flags};
use crate::error::{Error, Result};
use crate::games::connect4::{Recipe, Span};
use crate::json::Table;
use crate::seed::{self, Purpose};
use crate::web::door::Door;

/// Host games for the SI2 course's agents and viewer, with a viewer of its own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  weightsmith connect4 serve
  weightsmith connect4 serve --agents strongest si2@depth=6")]
pub(super) struct Args {
    /// Seat one or two built-in players, named as in `match`
    #[arg(long, value_name = "PLAYER", num_args = 1..=2)]
    agents: Vec<String>,
    /// The address to listen on. 0.0.0.0 lets in anyone who can reach this machine
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on, or 0 for any free one
    #[arg(long, value_name = "P", default_value_t = 8765)]
    port: u16,
    /// The pause between games
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, default_value = "2")]
    pause: Duration,
    /// The wait before each move of --agents, so that people can follow
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, default_value = "0.4")]
    delay: Duration,
    /// Stop after this many games [default: go on]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The seed of random --agents
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let recipes = args.agents.iter().map(|word| recipe(word, &Table::new()));
    let recipes: Vec<Recipe> = recipes.collect::<Result<_>>()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(Error::failure)?.block_on(serve(args, recipes))
}

async fn serve(args: Args, recipes: Vec<Recipe>) -> Result<Status> {
    let (door, bound) = Door::open(&args.host, args.port).await?;
    let local = match bound {
        SocketAddr::V4(_) if bound.ip().is_unspecified() => {
            (Ipv4Addr::LOCALHOST, bound.port()).into()
        }
        SocketAddr::V6(_) if bound.ip().is_unspecified() => {
            (Ipv6Addr::LOCALHOST, bound.port()).into()
        }
        _ => bound,
    };
    let cancel = terminal::catch_interrupts();
    say!("Agents connect to ws://{local}");
    say!("Watch at http://{local}/");
    if !bound.ip().is_loopback() {
        note!("warning: anyone who can reach {bound} can take a seat");
    }

    let address: Address = local.to_string().parse()?;
    let agents_cancel = cancel.clone();
    std::thread::spawn(move || {
        for (index, recipe) in (0..).zip(recipes) {
            let seed = seed::derive(args.seed, Purpose::Evaluate, 0, index);
            seat_agent(recipe, seed, args.delay, address.clone(), agents_cancel.clone());
        }
    });

    let room = Arc::new(Room::new(args.pause, args.games));
    let routes = routes::routes(room.clone(), bound.ip().is_loopback());
    tokio::spawn(axum::serve(door, routes).into_future());
    // The wait after the last game also lets its result reach the clients.
    loop {
        let has_finished = room.has_finished();
        tokio::time::sleep(Duration::from_millis(100)).await;
        cancel.check()?;
        if has_finished {
            return Ok(Status::Done);
        }
    }
}

/// Starts an agent, and returns once it has its seat, so that the first one named is player 1.
fn seat_agent(recipe: Recipe, seed: u64, delay: Duration, address: Address, cancel: Cancel) {
    let (seated, wait) = mpsc::channel();
    let mut player = recipe.start(seed, Span::ManyGames);
    let thinker = Thinker::new(move |board, cancel| {
        std::thread::sleep(delay);
        Ok(Some(player.choose(board, cancel)?.column))
    });
    std::thread::spawn(move || {
        attend(&address, Duration::MAX, &thinker, &cancel, |event| {
            if let Event::Seated(_) = event {
                // Only the first seating has anyone waiting for it.
                let _ = seated.send(());
            }
            ControlFlow::Continue(())
        })
    });
    // The wait also ends if the agent does.
    let _ = wait.recv();
}
