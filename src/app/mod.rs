//! What the command line and the web page both do.

pub(crate) mod config;
pub(crate) mod connect4;
pub(crate) mod evaluation;
pub(crate) mod games;
pub(crate) mod matches;
pub(crate) mod puzzle;
pub(crate) mod runs;
pub(crate) mod shipped;
pub(crate) mod starters;
pub(crate) mod tetris;
pub(crate) mod tron;
pub(crate) mod tuner;
pub(crate) mod venue;
#[cfg(feature = "web")]
pub(crate) mod workbench;
