//! Search for two-player games: minimax and alpha-beta, to a fixed depth or ever deeper.

mod game;
mod negamax;
mod score;
mod searcher;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use game::{Game, Outcome};
pub(crate) use score::Score;
pub(crate) use searcher::{Algorithm, Depth, Effort, MAX_PLIES, Options, Searcher};
