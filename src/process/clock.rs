//! The time that programs are held to. It stands still while this process does, as after Ctrl-Z.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Whoever waits for a program looks at the clock at every poll. So a longer gap than this was
/// spent stopped, or with no program to time.
const LONGEST_STEP: Duration = super::POLL.saturating_mul(5);

/// Measures a wait for a program.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Duration);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(time_awake())
    }

    pub(crate) fn elapsed(self) -> Duration {
        time_awake() - self.0
    }
}

fn time_awake() -> Duration {
    static LAST_LOOK: Mutex<Option<(Instant, Duration)>> = Mutex::new(None);
    let mut last_look = LAST_LOOK.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    let (then, awake) = last_look.unwrap_or((now, Duration::ZERO));
    let awake = awake + (now - then).min(LONGEST_STEP);
    *last_look = Some((now, awake));
    awake
}
