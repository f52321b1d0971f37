//! What a run found, in the words that every front end shows.

use super::influence::stand_in_lines;
use crate::app::config::Config;
use crate::names::{counted, excerpt};
use crate::stats::Estimate;
use crate::tune::{FailureCounts, Forfeits, Goal, OnTask, Rejected, Split, Verdict, elo};

/// A cap that ends more than one game in this many gets a warning.
const GAMES_PER_CAP: usize = 5;
/// The ratio of nodes a move above which a gain is put down to a wider search.
const WIDER_SEARCH: f64 = 1.1;
/// The games to suggest, in multiples of the held-out ones, and at the least.
const MORE_GAMES: [f64; 2] = [8.0, 32.0];
const FEWEST_SUGGESTED: f64 = 100.0;

/// A finished run's verdict, with what is needed to word it.
struct Wording<'a> {
    verdict: &'a Verdict,
    goal: Goal,
    /// Whether the answer is the start.
    is_start: bool,
    scores_training_instances: bool,
    /// The run's folder, as one word of a command.
    run: &'a str,
}

/// What the finished run in the folder `run` showed, in plain words.
pub(crate) fn verdict_lines(verdict: &Verdict, config: &Config, run: &str) -> Vec<String> {
    let is_start = verdict.weights == config.space().start_values();
    let scores_training_instances = config.spec().typed_settings().scores_training_instances();
    let wording = Wording {
        verdict,
        goal: config.objective().goal(),
        is_start,
        scores_training_instances,
        run,
    };
    let mut lines = wording.figures();
    lines.extend(task_lines(verdict, config));
    lines.extend(wording.finding());
    lines.extend(stand_in_lines(config.space(), verdict));
    lines.extend(wording.doubts());
    lines.extend(wording.failures());
    let unused = config.space().unused_names(&verdict.weights);
    if !unused.is_empty() {
        lines.push(format!(
            "Unused in the answer, and left at the start: {}",
            excerpt(&unused.join(", "))
        ));
    }
    lines
}

/// The score on each task, and how those make the fitness that training went by.
fn task_lines(verdict: &Verdict, config: &Config) -> Vec<String> {
    let (mut lines, mut terms) = (Vec::new(), Vec::new());
    let tasks = config.task_labels().into_iter().zip(&config.training.whole.tasks);
    for (((name, unit), task), OnTask { score, gain }) in tasks.zip(&verdict.tasks) {
        let score = score.map_or("every game failed".into(), |score| format!("{score} {unit}"));
        let gain = gain.map(|gain| format!(", tuned minus start {}", gain.signed()));
        lines.push(format!("On {name}: {score}{}", gain.unwrap_or_default()));
        terms.push(if task.weight == 1.0 { name } else { format!("{} × {name}", task.weight) });
    }
    if !terms.is_empty() {
        lines.push(format!(
            "Fitness in training was {}, so it is on another scale than the held-out score.",
            terms.join(" + ")
        ));
    }
    lines
}

impl Wording<'_> {
    fn unit(&self) -> &'static str {
        match self.verdict.elo {
            Some(_) => "pairs of games",
            None if self.verdict.rivals.is_empty() => "games",
            None => "rounds of games",
        }
    }

    /// That is a draw by symmetry, so no held-out games are played.
    fn is_start_against_itself(&self) -> bool {
        self.is_start && self.verdict.elo.is_some()
    }

    fn figures(&self) -> Vec<String> {
        let (verdict, unit) = (self.verdict, self.unit());
        let Verdict { held_out, games, .. } = *verdict;
        let basis = if verdict.is_exact {
            "no replay on another seed showed any luck".into()
        } else if self.is_start_against_itself() {
            "the start against itself".into()
        } else {
            format!("95% interval, {games} unseen {unit}")
        };
        let mut lines = vec![format!("Held-out score: {held_out} ({basis})")];
        lines.push(match verdict.gain {
            Some(gain) => format!("Tuned minus start: {}", gain.signed()),
            None => "The starting weights failed every held-out game.".into(),
        });
        lines.extend(verdict.relative_gain.map(|gain| {
            format!(
                "With each instance weighed equally: {} % of its score",
                gain.times(100.0).signed()
            )
        }));
        lines.extend(verdict.rivals.iter().map(|against| {
            let gain = against.gain.map(|gain| format!(", tuned minus start {}", gain.signed()));
            format!(
                "Against {}: {}{}",
                excerpt(&against.rival),
                against.score,
                gain.unwrap_or_default()
            )
        }));
        lines.extend(verdict.instances.map(|Split { held_out, total }| match held_out {
            0 => "No instance was held out, so these scores may not hold on others.".into(),
            _ if self.scores_training_instances => "By `part`, these scores include instances that were tuned on, and may not hold on others.".into(),
            _ => format!(
                "{held_out} of {total} instances were held out, and these scores are from those alone."
            ),
        }));
        lines.extend(verdict.elo.map(|elo| {
            let interval = verdict.elo_interval(self.goal);
            let ends =
                interval.map(|[low, high]| format!(" (95% interval {low:+.0} to {high:+.0})"));
            format!("Elo against the start: {elo:+.0}{}", ends.unwrap_or_default())
        }));
        lines
    }

    /// What to make of a run that shows no clear gain.
    fn finding(&self) -> Option<String> {
        let verdict = self.verdict;
        let Forfeits { games, forfeited, .. } = verdict.forfeits;
        if forfeited > 0 && forfeited == games {
            return Some(
                "Every game ended in a forfeit, so this run says nothing of the parameters. Mend \
                 that first: allow more time, or see stderr.log."
                    .into(),
            );
        }
        if let Some(rejected) = verdict.rejected {
            return Some(self.rejection(rejected));
        }
        let gain = verdict.deciding_gain().filter(|_| !verdict.shows_gain(self.goal))?;
        let could_be_gain =
            gain.ci95.is_none_or(|ends| ends.iter().any(|end| end * self.goal.sign() > 0.0));
        Some(if could_be_gain {
            self.way_to_settle(gain)
        } else {
            "This run shows no gain over its start. The start may be about as good as these \
             ranges allow, or the parameters may make no difference."
                .into()
        })
    }

    fn rejection(&self, Rejected { gain, games, more_failures }: Rejected) -> String {
        let how = match gain.filter(|_| more_failures == 0) {
            None => format!("failed {more_failures} more than it"),
            Some(gain) if self.verdict.elo.is_some() => {
                format!("were {:.0} Elo behind it", -elo(0.5 + gain.mean, games, self.goal))
            }
            Some(gain) => format!("scored {} beside it", gain.signed()),
        };
        format!(
            "This run shows no gain, and its answer is the start: in {games} {}, the tuned weights \
             {how}. The start may be about as good as this many episodes can find.",
            self.unit()
        )
    }

    fn way_to_settle(&self, gain: Estimate) -> String {
        let (verdict, run) = (self.verdict, self.run);
        // Enough to bring the interval down to half of the gain that was seen.
        let widths = 2.0 * gain.margin().unwrap_or(f64::INFINITY) / gain.mean.abs();
        let multiple = (widths * widths).clamp(MORE_GAMES[0], MORE_GAMES[1]);
        let games = (multiple * verdict.games as f64 / FEWEST_SUGGESTED).ceil() * FEWEST_SUGGESTED;
        let command = match verdict.elo {
            Some(_) => format!("weightsmith match {run} {run} start --games {}", 2.0 * games),
            None => format!("weightsmith eval {run} --baseline start --games {games}"),
        };
        let advice = match verdict.instances {
            Some(Split { held_out, .. }) if (1..=verdict.games).contains(&held_out) => {
                "More instances would help most. To play these again"
            }
            _ => "To settle it",
        };
        format!(
            "These {} could not tell whether the tuned weights beat the start. {advice}: {command}",
            self.unit()
        )
    }

    /// Reasons to distrust the figures.
    fn doubts(&self) -> Vec<String> {
        let Verdict { held_out, gain, games, capped, is_skewed, nodes_a_move, .. } = *self.verdict;
        let mut lines = Vec::new();
        if held_out.margin() == Some(0.0)
            && gain == Some(Estimate::exactly(0.0))
            && self.verdict.rejected.is_none()
            && !(self.verdict.is_exact || self.is_start_against_itself())
        {
            lines.push(
                "Every one of those games scored the same. Check that this is the number that you mean \
                 as the score, and that the parameters reach the game."
                    .into(),
            );
        }
        if is_skewed {
            lines.push(format!(
                "The scores are too skewed to trust these intervals: rare games count for much, \
                 and {games} are too few to show how often they come. Play many more with `eval`."
            ));
        }
        if capped * GAMES_PER_CAP > games {
            lines.push(format!(
                "A cap on game length ended {capped} of the {games} {}, which hides the \
                 differences between good weights. Raise the cap, or make the game harder.",
                self.unit()
            ));
        }
        lines.extend(nodes_a_move.map(|[tuned, start]| {
            let counts = format!(
                "Nodes a move: {tuned:.0} for the tuned options, and {start:.0} for the start."
            );
            if tuned <= WIDER_SEARCH * start {
                return counts;
            }
            format!(
                "{counts} A fixed depth charges nothing for that wider search, so a gain may have \
                 been bought with it, and may be a loss on a clock. Tune with `nodes` or `tc`."
            )
        }));
        lines
    }

    fn failures(&self) -> Vec<String> {
        let (Verdict { failed, failures, forfeits, .. }, unit) = (self.verdict, self.unit());
        let FailureCounts { start, both } =
            failures.unwrap_or(FailureCounts { start: *failed, both: *failed });
        let mut lines = Vec::new();
        if *failed > both || start > both {
            lines.push(format!(
                "Of the held-out {unit}, {} failed for the tuned weights alone and {} for the start \
                 alone. Each counts as the worst score.",
                failed - both,
                start - both
            ));
        }
        if both > 0 {
            let whose = if failures.is_some() { " for the start too" } else { "" };
            lines.push(format!(
                "{both} of the held-out {unit} failed{whose}, and are left out of the score."
            ));
        }
        if forfeits.forfeited > 0 {
            lines.push(format!(
                "{} of the run's {} ended in a forfeit, {} of them on time.",
                forfeits.forfeited,
                counted(forfeits.games, "game"),
                forfeits.on_time
            ));
        }
        lines
    }
}
