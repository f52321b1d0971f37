//! The `puzzle` command.
