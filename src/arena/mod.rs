//! Paired matches, Elo and SPRT.
