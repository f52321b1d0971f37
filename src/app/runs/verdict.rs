//! What a run found, in the words that every front end shows.

use super::RunView;
use crate::report::{Bars, Cell, Table};
use crate::tune::{Goal, Verdict};

/// What a finished run showed, in plain words.
pub(crate) fn verdict_lines(verdict: &Verdict, goal: Goal) -> Vec<String> {
    let Verdict { held_out, games, capped, failed, .. } = *verdict;
    let unit = if verdict.elo.is_some() { "pairs of games" } else { "games" };
    let mut lines =
        vec![format!("Held-out score: {held_out} (95% interval, {games} unseen {unit})")];
    lines.push(match verdict.gain {
        Some(gain) => {
            format!("Tuned minus start: {}{gain}", if gain.mean > 0.0 { "+" } else { "" })
        }
        None => "The starting weights failed every held-out game.".into(),
    });
    lines.extend(verdict.elo.map(|elo| {
        let interval = verdict.elo_interval(goal);
        let ends = interval.map(|[low, high]| format!(" (95% interval {low:+.0} to {high:+.0})"));
        format!("Elo against the start: {elo:+.0}{}", ends.unwrap_or_default())
    }));
    if !verdict.shows_gain(goal) {
        lines.push(
            "This run shows no gain over its start. Try more episodes or wider ranges; the \
             parameters may also make no difference."
                .into(),
        );
    }
    if capped * 5 > games {
        lines.push(format!(
            "A cap on game length ended {capped} of the {games} {unit}, which hides the \
             differences between good weights. Raise the cap, or make the game harder."
        ));
    }
    if failed > 0 {
        lines.push(format!(
            "{failed} of the held-out {unit} failed, and are left out of the score."
        ));
    }
    lines
}

impl RunView {
    /// What the changes in [`Self::effects`] are measured in.
    fn effect_unit(&self) -> &'static str {
        if self.config.objective().has_opponent() { "Elo" } else { "score" }
    }

    /// Which parameters mattered, and which the games could not tell.
    pub(super) fn effects_table(&self) -> Table {
        let change = format!("changes the {} by", self.effect_unit());
        let mut table = Table::new(["parameter", "from", "moved to", &change, "finding"]);
        let tuned = self.best.clone().unwrap_or_default().to_table();
        for effect in &self.effects {
            table.push([
                effect.name.as_str().into(),
                Cell::from(&tuned[&effect.name]),
                Cell::from(&effect.instead),
                effect.change.into(),
                if effect.mattered { "mattered" } else { "the games could not tell" }.into(),
            ]);
        }
        table
    }

    pub(super) fn effects_bars(&self, most: usize) -> Bars {
        let bars = Bars::new(&format!("Change in {} when one parameter moves", self.effect_unit()));
        self.effects.iter().take(most).fold(bars, |bars, effect| {
            bars.with(&effect.name, effect.change.mean, effect.change.ci95)
        })
    }
}
