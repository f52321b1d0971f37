//! Tetris through the command line and the library.

mod commands;
mod reference_data;
mod strength;
