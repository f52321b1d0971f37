//! `tron bot`, `tron play`, and Tron in `match` and `tune`.

mod bot;
mod matches;
mod play;
