//! `weightsmith connect4`.

mod agent;
mod play;
mod running;
#[cfg(feature = "web")]
mod serve;
mod solve;
