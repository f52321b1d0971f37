//! Jobs on puzzle.
