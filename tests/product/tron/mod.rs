//! The `tron` command.
