//! The changes that `--set KEY=VALUE` makes to a config.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Draft;
use super::keys::Keys;
use crate::error::{At, Result, refuse};
use crate::json::{Document, Object};
use crate::warnings::warn;
use crate::{limits, names};

impl Draft {
    /// Applies `KEY=VALUE`. The key is a dotted path, or a bare key of the top level or the game.
    pub(crate) fn apply(&mut self, change: &str) -> Result<()> {
        let (table_name, place) = (self.kind()?.table_name(), place_of(change));
        let (key, value) = key_and_value(change).at(&place)?;
        let path = self.path_of(key).at(&place)?;
        // Whoever asks for another player or length means to train on that.
        if let [table, setting] = &path[..]
            && table == table_name
            && self.any_sets("task", setting)
        {
            self.table.shift_remove("task");
        }
        self.put(&path, value).at(&place)
    }

    /// Like [`Self::apply`] where nothing is tuned, so that `time` is the time for a move.
    pub(crate) fn apply_to_play(&mut self, change: &str) -> Result<()> {
        let key = names::fold(key_and_value(change).at(place_of(change))?.0);
        let kind = self.kind()?;
        if kind.defaults()?.to_table().contains_key(&key) {
            return self.apply(&format!("{}.{}", kind.table_name(), change.trim_start()));
        }
        if Keys::is_for_tuning_alone(&key) {
            warn(&format!("--set {key} is for tuning, and does nothing here"));
        }
        self.apply(change)
    }

    /// Warns if stages keep training from seeing this `change`.
    pub(super) fn warn_if_staged(&self, change: &str) -> Result<()> {
        let path = self.path_of(key_and_value(change)?.0)?;
        if let [table, setting] = &path[..]
            && table == self.kind()?.table_name()
            && self.any_sets("stage", setting)
        {
            warn(&format!(
                "a [[stage]] sets `{setting}` too, and wins in training; --set 'stage=[]' drops the stages"
            ));
        }
        Ok(())
    }

    /// The tables that lead to `key`, and then its own name.
    fn path_of(&self, key: &str) -> Result<Vec<String>> {
        let mut path: Vec<String> = key.split('.').map(str::to_owned).collect();
        limits::within("the key's depth", path.len(), 1..=limits::NESTING)?;
        path[0] = names::fold(&path[0]);
        if names::fold(key) == "objective.opponent" {
            path.remove(0);
        }
        let kind = self.kind()?;
        let (table_name, defaults) = (kind.table_name(), kind.defaults()?);
        if path[0] == "objective" && !defaults.keys_of_objective().is_empty() {
            path[0] = table_name.into();
        }
        let mut known = Keys::names();
        known.extend(["game", table_name].map(String::from));
        let top_level = known.len();
        known.extend(defaults.to_table().into_iter().map(|(key, _)| key));
        let index = names::position("key", &path[0], &known)?;
        path[0].clone_from(&known[index]);
        if index >= top_level {
            path.insert(0, table_name.into());
        }
        Ok(path)
    }

    /// Sets the `value` at the end of `path`, and takes out the keys that it replaces.
    fn put(&mut self, path: &[String], value: Value) -> Result<()> {
        let alternatives = self.kind()?.defaults()?.alternative_keys();
        let (last, steps) = path.split_last().expect("a split is never empty");
        let is_of_parameter = ["parameters", "range"].contains(&path[0].as_str());
        let mut table = &mut self.table;
        for step in steps {
            let inner = table.entry(spelt_in(table, step)).or_insert_with(|| Object::new().into());
            if is_of_parameter && let Some([min, max]) = inner.as_array().map(Vec::as_slice) {
                *inner = json!({"min": min, "max": max});
            }
            let Value::Object(inner) = inner else { refuse!("`{step}` is not a table") };
            table = inner;
        }
        let is_in_entry = is_of_parameter && steps != ["parameters"];
        let replaced: &[&str] = match names::fold(last).as_str() {
            "value" if is_in_entry => &["min", "max", "start"],
            key if steps.len() == 1 && !is_of_parameter && alternatives.contains(&key) => {
                alternatives
            }
            _ => &[],
        };
        table.retain(|key, _| !replaced.contains(&names::fold(key).as_str()));
        // Variables that differ in their case alone are two.
        let is_variable = steps.last().is_some_and(|step| step == "env");
        table.insert(if is_variable { last.clone() } else { spelt_in(table, last) }, value);
        Ok(())
    }

    /// Whether any table in the `list` of stages or tasks has this `setting`.
    fn any_sets(&self, list: &str, setting: &str) -> bool {
        let has_it =
            |table: &Object| table.keys().any(|key| names::fold(key) == names::fold(setting));
        let tables = self.table.get(list).and_then(Value::as_array).into_iter().flatten();
        // Its settings may also be in a table of the game's name.
        tables
            .filter_map(Value::as_object)
            .any(|table| has_it(table) || table.values().filter_map(Value::as_object).any(has_it))
    }
}

fn place_of(change: &str) -> String {
    format!("--set {}", names::excerpt(change))
}

/// Splits `KEY=VALUE`. The value is as TOML would read it, or else text, so words need no quotes.
pub(crate) fn key_and_value(change: &str) -> Result<(&str, Value)> {
    let Some((key, text)) = change.split_once('=') else {
        refuse!("expected KEY=VALUE, such as rows=10");
    };
    let (key, text) = (key.trim(), text.trim());
    // No key takes a time of day, but a chess clock looks like one.
    if text.parse::<toml::value::Datetime>().is_ok() {
        return Ok((key, text.into()));
    }
    let parsed = toml::de::ValueDeserializer::parse(text).and_then(Deserialize::deserialize);
    Ok((key, parsed.map_or_else(|_| text.into(), |Document(value)| value)))
}

/// The `key` as `table` spells it, if it has it.
fn spelt_in(table: &Object, key: &str) -> String {
    let known: Vec<&String> = table.keys().collect();
    names::position("key", key, &known).map_or(key, |index| known[index]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(table: Value, change: &str) -> Value {
        let mut draft = Draft::of_table(crate::json::object(table), "").unwrap();
        draft.apply(change).unwrap();
        draft.table.into()
    }

    #[test]
    fn a_short_range_can_be_edited_or_frozen() {
        let holes = |change| {
            let config = json!({"game": "tetris", "parameters": {"holes": [-9, 3]}});
            changed(config, change)["parameters"]["holes"].take()
        };
        assert_eq!(holes("parameters.holes.max=0"), json!({"min": -9, "max": 0}));
        assert_eq!(holes("parameters.holes.value=-2"), json!({"value": -2}));
    }

    #[test]
    fn a_users_own_names_replace_nothing() {
        let config = json!({"objective": {"env": {"n": 1}}, "parameters": {"max": [0, 1]}});
        assert_eq!(changed(config.clone(), "env.N=2")["objective"]["env"], json!({"n": 1, "N": 2}));
        assert_eq!(changed(config, "parameters.value=[0,2]")["parameters"]["max"], json!([0, 1]));
    }

    #[test]
    fn a_task_is_dropped_wherever_it_has_the_setting() {
        for task in [json!({"pieces": 30}), json!({"tetris": {"pieces": 30}})] {
            assert_eq!(
                changed(json!({"game": "tetris", "task": [task]}), "pieces=10").get("task"),
                None
            );
        }
    }

    #[test]
    fn a_clock_is_text_and_replaces_any_other_limit() {
        let config = changed(json!({"chess": {"nodes": 1000}}), "TC=10:00");
        assert_eq!(config["chess"], json!({"tc": "10:00"}));
    }
}
