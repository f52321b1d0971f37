//! `weightsmith connect4 serve`.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::agent::{Address, Event, Thinker, attend};
use crate::app::connect4::player_spec;
use crate::cancel::Cancel;
use crate::cli::terminal::{self, note, say};
use crate::cli::{Status, flags};
use crate::error::Result;
use crate::games::connect4::{PlayerSpec, Span};
use crate::json::Object;
use crate::seed::{self, Purpose};
use crate::web;
use crate::web::course::{self, News, Room};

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
    let specs = args.agents.iter().map(|word| player_spec(word, &Object::new()));
    let specs: Vec<PlayerSpec> = specs.collect::<Result<_>>()?;
    let cancel = terminal::catch_interrupts();
    let room = Arc::new(Room::new(args.pause, args.games, |news| match news {
        News::Joined(player) => note!("Player {player} connected"),
        News::Left(player) => note!("Player {player} left"),
        News::GameOver { number, message, scores } => {
            say!("game {number}: {message} Score {scores}")
        }
    }));
    let open = |bound: SocketAddr| {
        welcome(&args, specs, bound, cancel.clone())?;
        Ok(course::routes(room.clone(), bound.ip().is_loopback()))
    };
    web::serve((&args.host, args.port), open, || room.has_finished(), &cancel)
        .map(|()| Status::Done)
}

/// Says where the server is, and seats the built-in agents.
fn welcome(args: &Args, specs: Vec<PlayerSpec>, bound: SocketAddr, cancel: Cancel) -> Result<()> {
    let local = match bound {
        SocketAddr::V4(_) if bound.ip().is_unspecified() => {
            (Ipv4Addr::LOCALHOST, bound.port()).into()
        }
        SocketAddr::V6(_) if bound.ip().is_unspecified() => {
            (Ipv6Addr::LOCALHOST, bound.port()).into()
        }
        _ => bound,
    };
    say!("Agents connect to ws://{local}");
    say!("Watch at http://{local}/");
    if !bound.ip().is_loopback() {
        note!("warning: anyone who can reach {bound} can take a seat");
    }

    let address: Address = local.to_string().parse()?;
    let (seed, delay) = (args.seed, args.delay);
    std::thread::spawn(move || {
        for (index, spec) in (0..).zip(specs) {
            let seed = seed::derive(seed, Purpose::Evaluate, 0, index);
            seat_agent(spec, seed, delay, address.clone(), cancel.clone());
        }
    });
    Ok(())
}

/// Starts an agent, and returns once it has its seat, so that the first one named is player 1.
fn seat_agent(spec: PlayerSpec, seed: u64, delay: Duration, address: Address, cancel: Cancel) {
    let (seated, wait) = mpsc::channel();
    let mut player = spec.start(seed, Span::ManyGames);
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
