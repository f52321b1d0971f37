//! The garbage that waits for a player.

use std::collections::VecDeque;

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Waiting(VecDeque<Batch>);

#[derive(Clone, Copy, Debug)]
struct Batch {
    lines: u32,
    /// The first frame in which it may enter.
    ripe: u64,
}

impl Waiting {
    pub(super) fn lines(&self) -> u32 {
        self.0.iter().map(|batch| batch.lines).sum()
    }

    /// Spends this player's attack on its own garbage, and queues the rest for the `opponent`, to
    /// be `ripe` in that frame.
    pub(super) fn attack(&mut self, mut lines: u32, opponent: &mut Self, ripe: u64) {
        for batch in &mut self.0 {
            let cancelled = batch.lines.min(lines);
            batch.lines -= cancelled;
            lines -= cancelled;
        }
        self.0.retain(|batch| batch.lines > 0);
        if lines > 0 {
            opponent.0.push_back(Batch { lines, ripe });
        }
    }

    /// Takes out the lines of the oldest batch, if it is ripe by this `frame`.
    pub(super) fn take_ripe(&mut self, frame: u64) -> Option<u32> {
        self.0.pop_front_if(|batch| batch.ripe <= frame).map(|batch| batch.lines)
    }
}
