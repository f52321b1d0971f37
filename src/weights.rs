//! Named weights and their JSON file.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde_json::Value;

use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::{files, limits, names};

/// A heuristic's weights by name. A name that is left out weighs 0, and a choice is its index.
/// The cells of a table are `name[0]` and so on.
///
/// ```
/// let weights = weightsmith::Weights::parse(r#"{"weights": {"holes": -4, "lines": 1}}"#)?;
/// assert_eq!(weights.get("holes"), -4.0);
/// assert_eq!(weights.get("wells"), 0.0);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Weights {
    values: Vec<(String, f64)>,
    /// The names whose values are written with no decimal point.
    integers: HashSet<String>,
    /// The names whose cells are written as one array.
    tables: HashSet<String>,
    /// The file's other keys, such as `game`, `tuned_for` and `held_out`, kept as they came.
    notes: Object,
}

/// The note that lists the values of each name that is a choice.
const CHOICES: &str = "choices";

/// The note that defines the names that are no feature of the game's own.
const FORMULAS: &str = "formulas";
/// The keys that are no weights in a flat file, such as `{"holes": -4}`.
const FLAT_NOTES: [&str; 6] = ["format", "game", FORMULAS, "tuned_for", "credit", "comment"];

/// The notes that we write with a plain value. A program's parameter may have the same name.
const OWN_NOTES: [&str; 6] = ["game", "about", "credit", "comment", "elo", "run"];

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values && self.notes == other.notes
    }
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
        files::write_atomically(path.as_ref(), self.file_text())
    }

    pub(crate) fn file_text(&self) -> String {
        format!("{:#}\n", self.to_json())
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
        let given = self.read_in_order(features, |_, name, value| self.number(name, value))?;
        Ok(given.into_iter().map(|value| value.unwrap_or(0.0)).collect())
    }

    /// Like [`Self::in_order`], with `None` for a feature that is left out. Each weight is `read`
    /// from its feature's index, its own name and its value.
    pub(crate) fn read_in_order<S: AsRef<str>>(
        &self,
        features: &[S],
        read: impl Fn(usize, &str, f64) -> Result<f64>,
    ) -> Result<Vec<Option<f64>>> {
        self.check_none_is_outside(features)?;
        let mut ordered = vec![None; features.len()];
        let exact: HashMap<&str, usize> = features.iter().map(AsRef::as_ref).zip(0..).collect();
        for (name, value) in self.iter() {
            let index = exact
                .get(name)
                .map_or_else(|| names::position("feature", name, features), |&i| Ok(i))?;
            if ordered[index].replace(read(index, name, value)?).is_some() {
                refuse!("`{}` is given twice", features[index].as_ref());
            }
        }
        Ok(ordered)
    }

    /// The same, with each name as it stands among `features`.
    #[cfg(feature = "web")]
    pub(crate) fn spelt_as(&self, features: &[&str]) -> Result<Self> {
        let numbers = self.in_order(features)?;
        let respell = |(name, _)| {
            let index = names::position("feature", name, features)?;
            Ok((features[index].to_owned(), numbers[index]))
        };
        let mut spelt = self.clone();
        spelt.values = self.iter().map(respell).collect::<Result<_>>()?;
        spelt.notes.shift_remove(CHOICES);
        Ok(spelt)
    }

    /// Other keys are notes, so a weight that slipped outside `weights` would count for nothing.
    fn check_none_is_outside<S: AsRef<str>>(&self, features: &[S]) -> Result<()> {
        let is_value = |value: &Value| !value.is_object() && !value.is_array();
        let notes = self
            .notes
            .iter()
            .filter(|(key, value)| is_value(value) && !OWN_NOTES.contains(&key.as_str()));
        let keys: HashSet<&String> = notes.map(|(key, _)| key).collect();
        match features
            .iter()
            .find(|name| !keys.is_empty() && keys.contains(&names::fold(name.as_ref())))
        {
            Some(name) => refuse!("`{}` is outside `weights`; move it inside", name.as_ref()),
            None => Ok(()),
        }
    }

    /// The same with `name` at this `value`, as a file would give it.
    pub(crate) fn with_value(&self, name: &str, value: Value) -> Result<Self> {
        let mut document = self.to_json();
        let (name, mut table) = (names::fold(name), json::object(self.to_table()));
        if !value.is_array() {
            table = self.to_flat_table();
        }
        // One value stands for every cell of a table.
        let is_meant = |key: &&String| {
            names::fold(key) == name || table_name(key).is_some_and(|its| names::fold(its) == name)
        };
        let mut keys: Vec<String> = table.keys().filter(is_meant).cloned().collect();
        if keys.is_empty() {
            keys.push(name);
        }
        for key in keys {
            table.insert(key, value.clone());
        }
        document["weights"] = table.into();
        Self::of_parameters(document)
    }

    /// What this `value` of `name` stands for, if `name` is a choice.
    pub(crate) fn choice(&self, name: &str, value: f64) -> Option<&Value> {
        self.note(CHOICES)?.get(name)?.get(value as usize)
    }

    /// This `value` of `name`, where a number is wanted.
    pub(crate) fn number(&self, name: &str, value: f64) -> Result<f64> {
        self.choice(name, value).map_or(Ok(value), |choice| number(name, choice))
    }

    /// Marks `name` as a whole number, and as an index of `choices` if there are any.
    pub(crate) fn declare_integer(&mut self, name: &str, choices: &[Value]) {
        self.integers.insert(name.into());
        if !choices.is_empty() {
            let listed = self.notes.entry(CHOICES).or_insert(Object::new().into());
            listed.as_object_mut().map(|listed| listed.insert(name.into(), choices.into()));
        }
    }

    /// Whether `name` is written with no decimal point.
    pub(crate) fn is_integer(&self, name: &str) -> bool {
        self.integers.contains(name)
    }

    pub(crate) fn declare_table(&mut self, name: &str) {
        self.tables.insert(name.into());
    }

    /// The game that the file says these weights are for.
    pub(crate) fn game(&self) -> Option<&str> {
        self.note("game")?.as_str()
    }

    /// Refuses weights that say they are for another game.
    pub(crate) fn check_game(&self, game: &str) -> Result<()> {
        match self.game() {
            Some(named) if names::fold(named) != game => {
                refuse!("these weights are for `{}`, not {game}", names::excerpt(named))
            }
            _ => Ok(()),
        }
    }

    /// The game settings that these weights were tuned under.
    pub(crate) fn tuned_for(&self) -> Option<&Object> {
        self.note("tuned_for")?.as_object()
    }

    pub(crate) fn formulas(&self) -> Result<Object> {
        self.note(FORMULAS).cloned().map_or(Ok(Object::new()), json::typed).at(FORMULAS)
    }

    pub(crate) fn with_formulas(self, formulas: &Object) -> Self {
        if formulas.is_empty() { self } else { self.with_note(FORMULAS, formulas) }
    }

    pub(crate) fn note(&self, key: &str) -> Option<&Value> {
        self.notes.get(key)
    }

    pub(crate) fn with_note(mut self, key: &str, note: impl serde::Serialize) -> Self {
        self.notes.insert(key.into(), json::value(note));
        self
    }

    pub(crate) fn from_json(document: Value) -> Result<Self> {
        Self::read(document, false)
    }

    /// Reads weights for parameters, of which any may be a choice that the file does not list.
    pub(crate) fn of_parameters(document: Value) -> Result<Self> {
        Self::read(document, true)
    }

    fn read(document: Value, takes_unlisted: bool) -> Result<Self> {
        const SHAPE: &str = r#"expected weights such as {"weights": {"holes": -4, "lines": 1}}"#;
        let Value::Object(mut table) = document else { refuse!("{SHAPE}") };
        if !table.keys().any(|key| names::fold(key) == "weights") {
            let is_note =
                |(key, _): &(String, Value)| FLAT_NOTES.contains(&names::fold(key).as_str());
            let flat: Object;
            (table, flat) = table.into_iter().partition(is_note);
            let is_weight = |value: &Value| match value {
                Value::Array(_) => json::leaves(value).iter().all(|cell| cell.is_number()),
                _ => !value.is_object(),
            };
            if !flat.is_empty() && flat.values().all(is_weight) {
                table.insert("weights".into(), flat.into());
            }
        }
        let mut notes = json::folded(table)?;
        if let Some(format) = notes.shift_remove("format") {
            files::check_format(json::typed(format).at("format")?)?;
        }
        let Some(Value::Object(given)) = notes.shift_remove("weights") else { refuse!("{SHAPE}") };
        let mut weights = Self { notes, ..Self::default() };
        let given = weights.with_cells_apart(given)?;
        limits::within("the number of weights", given.len(), 0..=limits::WEIGHTS)?;
        for (name, written) in given {
            let listed = weights.note(CHOICES).and_then(|all| all.get(&name)?.as_array());
            let is_word = written.is_string() || written.is_boolean();
            let value = match (listed, number(&name, &written)) {
                (Some(choices), _) => index_among(choices, &written).at(&name),
                (None, Err(_)) if takes_unlisted && is_word => {
                    weights.declare_integer(&name, std::slice::from_ref(&written));
                    weights.choice(&name, 0.0).map_or_else(|| number(&name, &written), |_| Ok(0.0))
                }
                (None, number) => number,
            };
            if written.is_i64() {
                weights.integers.insert(name.clone());
            }
            weights.values.push((name, value.at("weights")?));
        }
        Ok(weights)
    }

    /// Each of the `given` weights, and each cell of those that are tables, which it notes.
    fn with_cells_apart(&mut self, given: Object) -> Result<Vec<(String, Value)>> {
        let mut flat = Vec::new();
        for (name, written) in given {
            if !written.is_array() {
                flat.push((name, written));
                continue;
            }
            let cells = json::leaves(&written);
            if cells.is_empty() {
                refuse!("weights: `{}` is an empty list", names::excerpt(&name));
            }
            limits::within("a table's length", cells.len(), 1..=limits::WEIGHTS)?;
            flat.extend((0..).zip(cells).map(|(at, cell)| (cell_name(&name, at), cell.clone())));
            self.tables.insert(name);
        }
        Ok(flat)
    }

    /// The weights alone, as a JSON object.
    pub(crate) fn to_table(&self) -> Value {
        let mut grouped = Object::new();
        for (name, value) in self.to_flat_table() {
            match table_name(&name).filter(|&table| self.tables.contains(table)) {
                Some(table) => {
                    let cells = grouped.entry(table).or_insert(Value::Array(Vec::new()));
                    cells.as_array_mut().into_iter().for_each(|cells| cells.push(value.clone()));
                }
                None => drop(grouped.insert(name, value)),
            }
        }
        grouped.into()
    }

    /// The same, with a key for each cell of a table.
    pub(crate) fn to_flat_table(&self) -> Object {
        let entry = |(name, value): (&str, f64)| {
            (name.into(), written(value, self.choice(name, value), self.integers.contains(name)))
        };
        self.iter().map(entry).collect()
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
        Self { values, ..Self::default() }
    }
}

pub(crate) fn cell_name(table: &str, index: usize) -> String {
    format!("{table}[{index}]")
}

/// The name of the table that a cell of this `name` would be in.
pub(crate) fn table_name(name: &str) -> Option<&str> {
    cell_of(name).map(|(table, _)| table)
}

/// The table and the index in a cell's `name`.
pub(crate) fn cell_of(name: &str) -> Option<(&str, usize)> {
    let (table, index) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some((table, index.parse().ok()?))
}

/// The value of `name` among `written` weights, where it may be a cell of an array.
pub(crate) fn cell_or_value<'a>(written: &'a Object, name: &str) -> Option<&'a Value> {
    let cell = || cell_of(name).and_then(|(table, index)| written.get(table)?.get(index));
    written.get(name).or_else(cell)
}

/// `value` as a program or a file is given it: the `choice` that it stands for, or a number.
pub(crate) fn written(value: f64, choice: Option<&Value>, is_integer: bool) -> Value {
    match choice {
        Some(choice) => choice.clone(),
        // `range(3.0)` is an error in Python, so whole numbers go without a point.
        None if is_integer && value as i64 as f64 == value => (value as i64).into(),
        None => value.into(),
    }
}

pub(crate) fn number(name: &str, written: &Value) -> Result<f64> {
    // Spreadsheets and shell scripts often quote their numbers.
    let quoted = written.as_str().and_then(|text| text.trim().parse::<f64>().ok());
    written.as_f64().or(quoted).filter(|number| number.is_finite()).ok_or_else(|| {
        Error::input(format_args!(
            "`{}` must be a finite number such as -1.5, not {}",
            names::excerpt(name),
            names::excerpt(&written.to_string())
        ))
    })
}

/// Where `written` is among `choices`: exactly, or else but for its case or its quotes.
pub(crate) fn index_among(choices: &[Value], written: &Value) -> Result<f64> {
    let word = |value: &Value| match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(number)) => number.to_string(),
        _ => value.to_string(),
    };
    let words: Vec<String> = choices.iter().map(word).collect();
    let exact = words.iter().position(|choice| *choice == word(written));
    Ok(exact.map_or_else(|| names::position("choice", &word(written), &words), Ok)? as f64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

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
    fn a_weight_outside_the_weights_is_refused_and_a_note_is_not() {
        let weights =
            Weights::parse(r#"{"weights": {"holes": -4}, "Lines": 3, "elo": 7}"#).unwrap();
        let error = weights.in_order(&["holes", "lines"]).unwrap_err();
        assert_eq!(error.to_string(), "`lines` is outside `weights`; move it inside");
        assert_eq!(weights.in_order(&["holes", "elo"]), Ok(vec![-4.0, 0.0]));
    }

    #[test]
    fn a_newer_format_is_refused() {
        let error = Weights::parse(r#"{"format": 2, "weights": {}}"#).unwrap_err();
        assert!(error.to_string().contains("update weightsmith"));
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(1000))]

        #[test]
        fn only_a_part_of_a_number_changes_a_weight(at in any::<prop::sample::Index>(), damage in "[ -~]") {
            let mut text = String::from(r#"{"weights": {"holes": -40, "lines": 1.5}}"#);
            text.insert_str(at.index(text.len() + 1), &damage);
            let is_explained = damage.contains(|mark: char| mark.is_ascii_digit() || ".-eE".contains(mark));
            if let Ok(read) = Weights::parse(&text).and_then(|weights| weights.in_order(&["holes", "lines"])) {
                prop_assert!(read == [-40.0, 1.5] || is_explained, "{}", text);
            }
        }
    }
}
