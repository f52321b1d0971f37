//! Tron.
