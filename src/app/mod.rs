//! What the command line and the web page both do.

pub(crate) mod ask_tell;
pub(crate) mod backend;
pub(crate) mod config;
pub(crate) mod connect4;
pub(crate) mod evaluation;
pub(crate) mod export;
pub(crate) mod fit;
pub(crate) mod matches;
pub(crate) mod puzzle;
pub(crate) mod runs;
pub(crate) mod starters;
pub(crate) mod sweep;
pub(crate) mod tetris;
pub(crate) mod tron;
pub(crate) mod tuner;
