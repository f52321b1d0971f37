//! What a release promises: its files keep opening, and its flags, routes and API keep working.
//!
//! `tests/released` holds files as each format was first written. Never change them.

mod files;
mod surface;
