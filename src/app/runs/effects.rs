//! Which parameters mattered in a run, by name and in the score's own unit.

use serde::Serialize;
use serde_json::Value;

use super::RunView;
use crate::app::config::Config;
use crate::report::{Bars, Cell, Table};
use crate::stats::{self, Estimate};
use crate::tune::{Effect, State, Variable, Verdict};

/// What moving one parameter of the answer would do, by the run's own games.
#[derive(Serialize)]
pub(super) struct NamedEffect {
    #[serde(rename = "parameter")]
    pub(super) name: String,
    pub(super) instead: Value,
    /// In the score's own unit and sign, or in Elo in a game for two.
    pub(super) change: Estimate,
    pub(super) mattered: bool,
    /// The table that the parameter is a cell of.
    #[serde(skip)]
    table: Option<String>,
}

pub(super) fn effects(
    config: &Config,
    state: &State,
    verdict: Option<&Verdict>,
) -> Vec<NamedEffect> {
    let (space, objective) = (config.space(), config.objective());
    let answer = verdict.map_or_else(|| space.decode(&state.estimate()), |v| v.weights.clone());
    let unit = if objective.has_opponent() { 1.0 / stats::ELO } else { objective.goal().sign() };
    let named = |Effect { parameter, instead, change, mattered }| {
        let parameter = &space.parameters()[parameter];
        let (name, instead) = (parameter.name.clone(), parameter.written(instead));
        let table = parameter.table.as_ref().map(|table| table.name.clone());
        NamedEffect { name, instead, change: change.times(unit), mattered, table }
    };
    let mut effects: Vec<_> =
        state.stage.sensitivity.effects(space, &answer).into_iter().map(named).collect();
    let size = |effect: &NamedEffect| effect.change.mean.abs();
    effects.sort_by(|a, b| b.mattered.cmp(&a.mattered).then(size(b).total_cmp(&size(a))));
    effects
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
        let tuned = self.best.clone().unwrap_or_default().to_flat_table();
        for effect in self.effects.iter().filter(|effect| effect.table.is_none()) {
            table.push([
                effect.name.as_str().into(),
                Cell::from(tuned.get(&effect.name)),
                Cell::from(&effect.instead),
                effect.change.into(),
                if effect.mattered { "mattered" } else { "the games could not tell" }.into(),
            ]);
        }
        for variable in self.config.space().variables().filter(Variable::is_table) {
            let cells = self.effects.iter().filter(|e| e.table.as_deref() == Some(variable.name));
            let (count, mattered) = (cells.clone().count(), cells.filter(|e| e.mattered).count());
            if count > 0 {
                let finding = format!("{mattered} of {count} cells mattered");
                table.push([variable.name, "", "", "", &finding].map(Cell::from));
            }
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
