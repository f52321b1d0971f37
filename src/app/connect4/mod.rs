//! Jobs on connect4.
