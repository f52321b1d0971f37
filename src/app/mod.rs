//! What the command line and the web page both do.

pub(crate) mod connect4;
pub(crate) mod matches;
pub(crate) mod puzzle;
pub(crate) mod shipped;
pub(crate) mod tron;
