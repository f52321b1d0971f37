//! The `matches` command.
