//! The `connect4` command.
