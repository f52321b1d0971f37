//! Named weights and their JSON file.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::{files, limits, names};

/// A heuristic's weights by name. A name that is left out weighs 0.
///
/// ```
/// let weights = weightsmith::Weights::parse(r#"{"weights": {"holes": -4, "lines": 1}}"#)?;
/// assert_eq!(weights.get("holes"), -4.0);
/// assert_eq!(weights.get("wells"), 0.0);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    values: Vec<(String, f64)>,
    /// The file's other keys, such as `game`, `tuned_for` and `held_out`, kept as they came.
    notes: Object,
}

impl Weights {
    /// Reads the text of a weights file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_json(json::parse(text)?)
    }

    /// Reads a weights file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&files::read_text(path)?).at(path.display())
    }

    /// Writes a weights file, replacing it whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        if let Some((name, value)) = self.iter().find(|(_, value)| !value.is_finite()) {
            refuse!("`{name}` must be a finite number, not {value}");
        }
        files::write_atomically(path.as_ref(), format!("{:#}\n", self.to_json()))
    }

    /// The weight of `name`.
    pub fn get(&self, name: &str) -> f64 {
        self.iter().find(|(known, _)| *known == name).map_or(0.0, |(_, value)| value)
    }

    /// Each name with its weight, in the file's order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.values.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// The weights in the order of `features`. A name that is not among them is an error.
    pub(crate) fn in_order<S: AsRef<str>>(&self, features: &[S]) -> Result<Vec<f64>> {
        Ok(self.by_position(features)?.into_iter().map(|value| value.unwrap_or(0.0)).collect())
    }

    /// Like [`Self::in_order`], with `None` for a feature that is left out.
    pub(crate) fn by_position<S: AsRef<str>>(&self, features: &[S]) -> Result<Vec<Option<f64>>> {
        let mut ordered = vec![None; features.len()];
        let exact: HashMap<&str, usize> = features.iter().map(AsRef::as_ref).zip(0..).collect();
        for (name, value) in self.iter() {
            let index = exact
                .get(name)
                .map_or_else(|| names::position("feature", name, features), |&i| Ok(i))?;
            if ordered[index].replace(value).is_some() {
                refuse!("`{}` is given twice", features[index].as_ref());
            }
        }
        Ok(ordered)
    }

    /// The game that the file says these weights are for.
    pub(crate) fn game(&self) -> Option<&str> {
        self.note("game")?.as_str()
    }

    /// Refuses weights that say they are for another game.
    pub(crate) fn check_game(&self, game: &str) -> Result<()> {
        match self.game() {
            Some(own) if names::fold(own) != game => {
                refuse!("these weights are for `{}`, not {game}", names::excerpt(own))
            }
            _ => Ok(()),
        }
    }

    /// The game settings that these weights were tuned under.
    pub(crate) fn tuned_for(&self) -> Option<&Object> {
        self.note("tuned_for")?.as_object()
    }

    pub(crate) fn note(&self, key: &str) -> Option<&Value> {
        self.notes.get(key)
    }

    pub(crate) fn with_note(mut self, key: &str, note: impl serde::Serialize) -> Self {
        self.notes.insert(key.into(), json::value(note));
        self
    }

    pub(crate) fn from_json(document: Value) -> Result<Self> {
        const SHAPE: &str = r#"expected weights such as {"weights": {"holes": -4, "lines": 1}}"#;
        let Value::Object(table) = document else { refuse!("{SHAPE}") };
        let mut notes: Object = table.into_iter().map(|(k, v)| (names::fold(&k), v)).collect();
        if let Some(format) = notes.shift_remove("format") {
            files::check_format(json::typed(format).at("format")?)?;
        }
        let Some(Value::Object(given)) = notes.shift_remove("weights") else { refuse!("{SHAPE}") };
        limits::within("the number of weights", given.len(), 0..=limits::PARAMETERS)?;
        let values = given.into_iter().map(|(name, value)| {
            // Spreadsheets and shell scripts often quote their numbers.
            let quoted = value.as_str().and_then(|text| text.trim().parse::<f64>().ok());
            match value.as_f64().or(quoted).filter(|number| number.is_finite()) {
                Some(number) => Ok((name, number)),
                None => Err(Error::input(format_args!(
                    "`{}` must be a finite number such as -1.5, not {}",
                    names::excerpt(&name),
                    names::excerpt(&value.to_string())
                ))),
            }
        });
        Ok(Self { values: values.collect::<Result<_>>().at("weights")?, notes })
    }

    /// The weights alone, as a JSON object.
    pub(crate) fn to_table(&self) -> Value {
        self.iter().collect()
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut document = Object::from_iter([("format".into(), files::FORMAT.into())]);
        document.extend(self.game().map(|game| ("game".into(), game.into())));
        document.insert("weights".into(), self.to_table());
        document.extend(self.notes.clone());
        document.into()
    }
}

impl<S: Into<String>> FromIterator<(S, f64)> for Weights {
    fn from_iter<I: IntoIterator<Item = (S, f64)>>(pairs: I) -> Self {
        let values = pairs.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { values, notes: Object::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_keeps_its_notes_through_a_save() {
        let text = r#"{"format":1,"game":"tetris","weights":{"b":0.1,"a":-2.0},"credit":"them"}"#;
        assert_eq!(Weights::parse(text).unwrap().to_json().to_string(), text);
    }

    #[test]
    fn features_left_out_weigh_nothing_and_unknown_ones_are_refused() {
        let weights = Weights::from_iter([("Holes", -4.0)]);
        assert_eq!(weights.in_order(&["lines", "holes"]), Ok(vec![0.0, -4.0]));
        assert!(weights.in_order(&["lines"]).is_err());
    }

    #[test]
    fn a_newer_format_is_refused() {
        let error = Weights::parse(r#"{"format": 2, "weights": {}}"#).unwrap_err();
        assert!(error.to_string().contains("update weightsmith"));
    }
}
