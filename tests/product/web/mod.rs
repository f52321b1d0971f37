//! `weightsmith serve`: its safety rules. `tests/browser` drives the page itself.

mod listener;
mod runs;
pub mod server;
mod weights;
