//! Where episodes are played.

use super::config::Subject;
use crate::evaluate::Threads;
use crate::tune::{Evaluator, Objective};

pub(crate) enum Venue {
    /// On this machine's threads.
    Here,
}

impl Venue {
    /// Whoever plays `objective`, which `subject` describes.
    pub(crate) fn evaluator<'a>(
        &'a self,
        _subject: &Subject,
        objective: &'a dyn Objective,
    ) -> Box<dyn Evaluator + 'a> {
        Box::new(Threads(objective))
    }
}
