//! Showing a run as it goes.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::app::runs::Event;
use crate::cli::terminal::note;
use crate::report::short;
use crate::warnings;

/// A bar on a terminal, and elsewhere a line now and then.
pub(super) struct Progress {
    bar: ProgressBar,
    next_line: Instant,
    /// When the first generation seen here ended, and the progress then.
    first: Option<(Instant, f64)>,
    /// The latest look in self-play, where the candidates' scores say nothing.
    elo: Option<f64>,
}

impl Progress {
    const STEPS: u64 = 1000;

    pub(super) fn new() -> Self {
        let style =
            ProgressStyle::with_template("{bar:16} {wide_msg}").expect("the template is valid");
        Self {
            bar: ProgressBar::new(Self::STEPS).with_style(style),
            next_line: Instant::now(),
            first: None,
            elo: None,
        }
    }

    pub(super) fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(warning) => self.bar.suspend(|| warnings::warn(warning)),
            Event::Stopped(_) => self.bar.set_message("playing the held-out games"),
            Event::Generation { record, progress } => {
                let now = Instant::now();
                let (since, from) = *self.first.get_or_insert((now, progress));
                self.elo = record.elo.or(self.elo);
                if now < self.next_line {
                    return;
                }
                let standing = match self.elo {
                    Some(elo) => format!("Elo about {elo:+.0}"),
                    None => format!("best {}  mean {}", short(record.best), short(record.mean)),
                };
                let mut line = format!("generation {}  {standing}", record.generation);
                let left =
                    (now - since).as_secs_f64() * (1.0 - progress).max(0.0) / (progress - from);
                if let Ok(left) = Duration::try_from_secs_f64(left) {
                    line += &format!("  {:#} left", indicatif::HumanDuration(left));
                }
                if std::io::stderr().is_terminal() {
                    self.bar.set_position((progress * Self::STEPS as f64) as u64);
                    self.bar.set_message(line);
                    self.next_line = now + Duration::from_millis(50);
                } else {
                    note!("{line}");
                    self.next_line = now + Duration::from_secs(5);
                }
            }
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
