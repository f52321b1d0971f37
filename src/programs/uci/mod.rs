//! A UCI chess engine, tuned by games against itself.

mod book;
mod effort;
mod engine;
mod game;
mod openings;
mod options;
pub(crate) mod pgn;
mod position;
mod probe;
mod settings;
mod time_control;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use serde_json::Value;

use self::engine::{Engine, Process};
use self::openings::Book;
pub(crate) use self::options::{EngineOption, OptionKind};
pub(crate) use self::probe::{obeys_nodes, options_of};
pub(crate) use self::settings::ChessSettings;
use self::settings::Limit;
use super::launcher::Launcher;
use crate::arena::{Contest, Entrant, Fault, Mover, Pairing, Played};
use crate::cancel::Cancel;
use crate::error::{At, Error, ErrorKind, Result, refuse};
use crate::names;
use crate::tune::{Episode, Forfeits, Job, Objective, Parameter, Playable, Space};

/// With fewer openings than this, a run learns those few games.
const SMALL_BOOK: usize = 100;

/// Runs two engines for each thread that plays, and keeps them between games.
pub(crate) struct Chess {
    settings: ChessSettings,
    space: Space,
    launcher: Launcher,
    limit: Limit,
    book: OnceLock<Result<Book>>,
    idle: Mutex<Vec<(Role, Process)>>,
}

/// Which players may share a process. It keeps every option that it was ever sent, so only those
/// that set the same ones may.
#[derive(PartialEq)]
struct Role {
    command: Vec<String>,
    has_weights: bool,
}

/// One side of a game.
struct EngineSide {
    command: Vec<String>,
    /// The parameters' values, unless it is another engine.
    weights: Option<Vec<f64>>,
    limit: Limit,
}

impl EngineSide {
    fn role(&self) -> Role {
        Role { command: self.command.clone(), has_weights: self.weights.is_some() }
    }
}

/// The two games of one opening.
struct Pair {
    games: [Played; 2],
    /// Its index in the book.
    opening: Option<usize>,
    nodes_a_move: Option<[f64; 2]>,
}

impl Pair {
    fn episode(&self, limit: &Limit) -> Episode {
        let [first, second] = &self.games;
        let plies = self.games.iter().map(|game| game.moves.split_whitespace().count() as u64);
        let forfeits =
            || self.games.iter().filter_map(|game| game.forfeits.iter().flatten().next());
        Episode {
            // Off the clock, an opening gives the same games every time.
            instance: self.opening.filter(|_| !limit.is_timed()).map(|index| index as u32),
            forfeits: Forfeits {
                games: 2,
                forfeited: forfeits().count() as u64,
                on_time: forfeits().filter(|forfeit| forfeit.fault == Fault::Late).count() as u64,
            },
            nodes_a_move: self.nodes_a_move.filter(|_| !limit.charges_for_search()),
            ..Episode::of_both_seats(first.result, 1.0 - second.result).work(plies.sum())
        }
    }
}

impl Chess {
    pub(crate) fn new(settings: &ChessSettings, space: Space) -> Result<Self> {
        if settings.engine.is_empty() {
            refuse!(
                "the engine is missing; in [objective], give one such as engine = \"./glaurung\""
            );
        }
        if let Some(name) = settings
            .options
            .keys()
            .find(|option| space.names().any(|name| names::fold(name) == names::fold(option)))
        {
            refuse!(
                "`{}` is both a parameter and a fixed option; take one out",
                names::excerpt(name)
            );
        }
        Ok(Self {
            launcher: Launcher::new(&settings.folder, settings.timeout, settings.on_failure)?,
            limit: settings.limit()?,
            settings: settings.clone(),
            space,
            book: OnceLock::new(),
            idle: Mutex::default(),
        })
    }

    fn book(&self) -> Result<&Book> {
        let load = || match &self.settings.book {
            Some(path) => Book::load(&self.launcher.folder.join(path)).at("book"),
            None => Ok(Book::default()),
        };
        self.book.get_or_init(load).as_ref().map_err(Error::clone)
    }

    fn player(&self, weights: &[f64]) -> EngineSide {
        EngineSide {
            command: self.settings.engine.clone(),
            weights: Some(weights.into()),
            limit: self.limit,
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(Role, Process)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn engine<'a>(&'a self, player: &'a EngineSide, cancel: &'a Cancel) -> Result<Engine<'a>> {
        let (wanted, mut idle) = (player.role(), self.idle());
        let found = idle.iter().rposition(|(role, _)| *role == wanted).map(|at| idle.remove(at).1);
        drop(idle);
        let is_new = found.is_none();
        let engine = Engine::new(&player.command, found, &self.launcher, cancel)?;
        if is_new && wanted.has_weights {
            self.check_options(&engine.process.options)?;
        }
        Ok(engine)
    }

    /// An engine says nothing of a value that it does not take, and a run would tune thin air.
    fn check_options(&self, options: &[EngineOption]) -> Result<()> {
        let known: Vec<&str> = options.iter().map(|option| &*option.name).collect();
        let named = |name| names::position("engine option", name, &known).map(|at| &options[at]);
        for (name, value) in &self.settings.options {
            named(name)?.spell(value).at(format_args!("chess.options.{name}"))?;
        }
        for parameter in self.space.parameters() {
            let (Parameter { name, min, max, choices, .. }, place) =
                (parameter, format!("parameters.{}", parameter.name));
            let option = named(name)?;
            if matches!(option.kind, OptionKind::Spin { .. })
                && parameter.is_free()
                && !parameter.integer
            {
                refuse!("{place}: the engine takes whole numbers; add integer = true");
            }
            let ends = [*min, *max].map(|end| parameter.written(end));
            for value in ends.iter().chain(choices) {
                option.spell(value).at(&place)?;
            }
        }
        Ok(())
    }

    /// Every option to set, by the engine's own name for it. Another engine gets the safe ones alone.
    fn values(
        &self,
        options: &[EngineOption],
        weights: Option<&[f64]>,
    ) -> Result<Vec<(String, String)>> {
        let fixed = self.settings.options.iter().filter(|_| weights.is_some());
        let tuned = self.space.parameters().iter().zip(weights.into_iter().flatten());
        let given: HashMap<String, Value> = fixed
            .map(|(name, value)| (names::fold(name), value.clone()))
            .chain(tuned.map(|(parameter, &value)| {
                (names::fold(&parameter.name), parameter.written(value))
            }))
            .collect();
        let set = |option: &EngineOption| {
            let value =
                given.get(&names::fold(&option.name)).cloned().or_else(|| option.safe_value())?;
            Some(option.spell(&value).at(&option.name).map(|word| (option.name.clone(), word)))
        };
        options.iter().filter_map(set).collect()
    }

    /// Plays this seed's opening with each of the `players` as White.
    fn pair(&self, players: [&EngineSide; 2], seed: u64, cancel: &Cancel) -> Result<Pair> {
        let (opening, index) = self.book()?.opening(seed)?;
        let mut engines = [self.engine(players[0], cancel)?, self.engine(players[1], cancel)?];
        let mut play = |white: usize| {
            for (engine, player) in engines.iter_mut().zip(players) {
                engine
                    .begin_game(self.values(&engine.process.options, player.weights.as_deref())?)?;
            }
            let (mut seated, mut limits) = (engines.each_mut(), players.map(|player| player.limit));
            seated.swap(0, white);
            limits.swap(0, white);
            game::play(opening.clone(), seated, limits, &self.settings)
        };
        let games = [play(0)?, play(1)?];
        let nodes_a_move = engines[0].nodes_a_move().zip(engines[1].nodes_a_move()).map(Into::into);
        self.idle().extend(
            players.map(EngineSide::role).into_iter().zip(engines.map(|engine| engine.process)),
        );
        Ok(Pair { games, opening: index, nodes_a_move })
    }

    /// A match between two entrants, each of them weights or another engine.
    pub(crate) fn contest(self, entrants: &[Entrant; 2]) -> Result<Box<dyn Contest>> {
        let player = |Entrant { name, mover, settings }: &Entrant| -> Result<EngineSide> {
            let limit = self.settings.limit_with(settings).at(name)?;
            Ok(match mover {
                Mover::Weights(weights) => EngineSide {
                    limit,
                    ..self.player(&self.space.values_or_starts(weights).at(name)?)
                },
                Mover::Bot(command) => {
                    EngineSide { command: command.anywhere(), weights: None, limit }
                }
                Mover::BuiltIn(_) => unreachable!("only a built-in game has built-in players"),
            })
        };
        let players = [player(&entrants[0])?, player(&entrants[1])?];
        Ok(Box::new(Match { chess: self, players }))
    }
}

impl Objective for Chess {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let opponent = job.opponent.ok_or_else(|| Error::input("chess needs an opponent"))?;
        let players = [job.weights, opponent].map(|weights| self.player(weights));
        job.each_seed(|seed| match self.pair(players.each_ref(), seed, job.cancel) {
            Ok(pair) => Ok(pair.episode(&self.limit)),
            Err(error) if error.kind() == ErrorKind::Input => Err(error),
            Err(fault) => {
                let [own, other] =
                    [job.weights, opponent].map(|weights| self.space.named(weights).to_table());
                let fault = Error::failure(format_args!(
                    "{fault}\n  the players' options: {own} and {other}"
                ));
                self.launcher.excuse(fault, job.cancel)
            }
        })
    }

    fn has_opponent(&self) -> bool {
        true
    }
}

impl Playable for Chess {
    fn check(&self) -> Result<()> {
        self.book()?;
        self.engine(&self.player(&self.space.start_values()), &Cancel::new()).map(drop)
    }

    fn log_errors_to(&self, path: &Path) {
        self.launcher.log_errors_to(path);
    }

    fn rehearse(&self, _: u64, _: &Cancel) -> Result<(u64, Option<String>)> {
        let count = Some(self.book()?.distinct()).filter(|count| (1..SMALL_BOOK).contains(count));
        Ok((
            0,
            count.map(|count| {
                format!("the book has only {count} openings, so a gain may not hold on others")
            }),
        ))
    }

    fn excused_fault(&self) -> Option<&Error> {
        self.launcher.excused_fault()
    }
}

struct Match {
    chess: Chess,
    players: [EngineSide; 2],
}

impl Contest for Match {
    fn play(&self, Pairing { seed, cancel, .. }: Pairing<'_>) -> Result<[Played; 2]> {
        let pair = self.chess.pair(self.players.each_ref(), seed, cancel);
        pair.map(|pair| pair.games).map_err(|fault| self.chess.launcher.blame(fault, cancel))
    }
}
