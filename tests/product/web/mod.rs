//! `weightsmith serve`: its safety rules. `tests/browser` drives the page itself.

mod door;
mod runs;
mod server;
