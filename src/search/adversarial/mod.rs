//! Search for two-player games.
