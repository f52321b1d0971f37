//! Jobs on Tetris: solving, studying and timing.

pub(crate) mod bench;
pub(crate) mod solve;
pub(crate) mod study;
