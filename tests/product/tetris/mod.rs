//! Tetris through the command line and the library.

mod commands;
mod players;
mod reference_data;
mod strength;
