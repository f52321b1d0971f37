//! Sliding puzzles.

mod solve;
mod study;
