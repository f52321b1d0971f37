//! What a run found, in the words that every front end shows.

use super::RunView;
use crate::names::excerpt;
use crate::report::{Bars, Cell, Table};
use crate::stats::Estimate;
use crate::tune::{Goal, Split, Verdict};

/// What a finished run showed, in plain words.
pub(crate) fn verdict_lines(verdict: &Verdict, goal: Goal) -> Vec<String> {
    let Verdict { held_out, games, capped, failed, .. } = *verdict;
    let unit = match verdict.elo {
        Some(_) => "pairs of games",
        None if verdict.rivals.is_empty() => "games",
        None => "rounds of games",
    };
    let signed = |gain: Estimate| format!("{}{gain}", if gain.mean > 0.0 { "+" } else { "" });
    let mut lines =
        vec![format!("Held-out score: {held_out} (95% interval, {games} unseen {unit})")];
    lines.push(match verdict.gain {
        Some(gain) => format!("Tuned minus start: {}", signed(gain)),
        None => "The starting weights failed every held-out game.".into(),
    });
    lines.extend(verdict.relative_gain.map(|gain| {
        format!("With each instance weighed equally: {} % of its score", signed(gain.times(100.0)))
    }));
    lines.extend(verdict.rivals.iter().map(|own| {
        let gain = own.gain.map(|gain| format!(", tuned minus start {}", signed(gain)));
        format!("Against {}: {}{}", excerpt(&own.rival), own.score, gain.unwrap_or_default())
    }));
    lines.extend(verdict.instances.map(|Split { held_out, total }| match held_out {
        0 => "No instance was held out, so these scores may not hold on others.".into(),
        _ => format!(
            "{held_out} of {total} instances were held out, and these scores are from those alone."
        ),
    }));
    lines.extend(verdict.elo.map(|elo| {
        let interval = verdict.elo_interval(goal);
        let ends = interval.map(|[low, high]| format!(" (95% interval {low:+.0} to {high:+.0})"));
        format!("Elo against the start: {elo:+.0}{}", ends.unwrap_or_default())
    }));
    if !verdict.shows_gain(goal) {
        let more =
            if verdict.instances.is_some() { "instances, more episodes" } else { "episodes" };
        lines.push(format!(
            "This run shows no gain over its start. Try more {more} or wider ranges; the \
             parameters may also make no difference."
        ));
    }
    let is_certain = |estimate: Estimate| estimate.margin() == Some(0.0);
    if is_certain(held_out) && verdict.gain.is_some_and(|gain| gain.mean == 0.0 && is_certain(gain))
    {
        lines.push(
            "Every one of those games scored the same. Check that this is the number that you mean \
             as the score, and that the parameters reach the game."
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
