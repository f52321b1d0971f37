//! The shell line that repeats a run, with each change of budget that it has had.
//!
//! The line is all that a run stores of its history, in every release, so it is read back here.

use std::path::Path;

use super::checkpoint::Invocation;
use crate::app::config::Config;
use crate::names::{self, command_line, split_command};
use crate::tune::RunBudget;

const RESUME: &str = " && weightsmith tune --resume ";

/// The line of a run that goes on under `config` after the `last` invocation. If that was cut
/// short of its budget, it was after the generation `stopped`.
pub(super) fn continued(last: Invocation, config: &Config, stopped: Option<u64>) -> String {
    match CommandHistory::parse(&last.made_by) {
        Some(history) if last.budget != config.settings.budget => {
            history.extend(last.budget, config, stopped).made_by(config)
        }
        _ => last.made_by,
    }
}

/// Each command as words. The first makes the run, and the rest resume it.
pub(super) struct CommandHistory(Vec<Vec<String>>);

impl CommandHistory {
    /// Those in a line of `made_by`, unless it has no command.
    pub(super) fn parse(made_by: &str) -> Option<Self> {
        if !made_by.starts_with("weightsmith tune") {
            return None;
        }
        let mut commands = made_by.split(RESUME);
        let mut history = vec![split_command(commands.next()?)?];
        for resume in commands {
            // Its first word is the folder, which is named anew whenever the line is written.
            history.push(split_command(resume)?.into_iter().skip(1).collect());
        }
        Some(Self(history))
    }

    fn extend(mut self, former: RunBudget, config: &Config, stopped: Option<u64>) -> Self {
        let budget = config.settings.budget;
        let counts_generations =
            |budget: RunBudget| budget.episodes.is_none() && budget.seconds.is_none();
        // Stages begin at shares of the budget, and episodes also decide sizes.
        let is_as_one = self.0.len() == 1
            && config.training.stages.is_empty()
            && [former, budget].into_iter().all(counts_generations);
        let last = self.0.last_mut().expect("there is a first command");
        match budget.generations.filter(|_| is_as_one) {
            Some(total) => set_flag(last, "--generations", total.to_string()),
            None => {
                if let Some(done) = stopped {
                    set_flag(last, "--stop-after", done.to_string());
                }
                self.0.push(budget.to_string().split_whitespace().map(Into::into).collect());
            }
        }
        self
    }

    /// The line as a run keeps it. It names a folder only if it must, to resume it.
    fn made_by(self, config: &Config) -> String {
        match &self.0[..] {
            [only] => command_line(only),
            _ => self
                .into_folder(Path::new(&format!("runs/{}-again", names::for_file(&config.name)))),
        }
    }

    /// The line that makes the run anew in `folder`.
    pub(super) fn into_folder(mut self, folder: &Path) -> String {
        set_flag(&mut self.0[0], "--out", names::unmistakable(folder));
        let lines: Vec<_> = self.0.iter().map(|words| command_line(words)).collect();
        lines.join(&format!("{RESUME}{} ", names::path_word(folder)))
    }
}

/// Gives `flag` this `value`, among the words that come before any program's own.
fn set_flag(words: &mut Vec<String>, flag: &str, value: String) {
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    match words[..end].windows(2).position(|pair| pair[0] == flag) {
        Some(place) => words[place + 1] = value,
        None => drop(words.splice(end..end, [flag.into(), value])),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extended(made_by: &str, budget: RunBudget, stopped: Option<u64>) -> String {
        let mut config = Config::load("puzzle", &[]).unwrap();
        let last = Invocation { made_by: made_by.into(), budget: config.settings.budget };
        config.settings.budget = budget;
        continued(last, &config, stopped)
    }

    #[test]
    fn our_flags_go_before_the_programs() {
        let budget = RunBudget { episodes: Some(900), ..RunBudget::default() };
        assert_eq!(
            extended("weightsmith tune -- bot --out 'a b'", budget, Some(3)),
            "weightsmith tune --stop-after 3 --out runs/puzzle-again -- bot --out 'a b' \
             && weightsmith tune --resume runs/puzzle-again --episodes 900"
        );
    }

    #[test]
    fn the_first_releases_line_gains_a_folder() {
        let budget = RunBudget { generations: Some(9), ..RunBudget::default() };
        let old = "weightsmith tune puzzle && weightsmith tune --resume RUN --generations 5";
        assert_eq!(
            extended(old, budget, None),
            "weightsmith tune puzzle --out runs/puzzle-again \
             && weightsmith tune --resume runs/puzzle-again --generations 5 \
             && weightsmith tune --resume runs/puzzle-again --generations 9"
        );
    }
}
