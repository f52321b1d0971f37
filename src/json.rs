//! JSON as people type it: comments, single quotes and trailing commas are fine.

use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::{limits, names};

/// A JSON object, or a TOML table read as one.
pub(crate) type Table = Map<String, Value>;

/// Parses `text`, refusing what would be misread: a repeated key, NaN, infinity.
pub(crate) fn parse(text: &str) -> Result<Value> {
    json5::from_str::<Document>(text).map(|document| document.0).map_err(|error| {
        let message = error.to_string();
        if message.starts_with("EOF") {
            Error::input("the JSON ends too early; the file is empty, cut off or missing a bracket")
        } else {
            Error::input(format_args!("bad JSON: {message}"))
        }
    })
}

/// Parses what a program wrote. NaN and infinity become null, as in JavaScript.
pub(crate) fn parse_loosely(text: &str) -> Option<Value> {
    struct Loose(Value);
    impl<'de> Deserialize<'de> for Loose {
        fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
            Checked { is_strict: false, ..Checked::ROOT }.deserialize(source).map(Self)
        }
    }
    json5::from_str::<Loose>(text).ok().map(|document| document.0)
}

/// Reads `value` as a `T`, whatever the letter case of its keys and choices. An error names the
/// key, and offers the nearest to a misspelt name.
pub(crate) fn typed<T: DeserializeOwned>(mut value: Value) -> Result<T> {
    loop {
        match serde_path_to_error::deserialize(&value) {
            Ok(typed) => return Ok(typed),
            Err(error) => respell(&mut value, &error)?,
        }
    }
}

/// Mends the name that `error` is about if only its case or separators are off, or explains it.
fn respell(root: &mut Value, error: &serde_path_to_error::Error<serde_json::Error>) -> Result<()> {
    let message = error.inner().to_string();
    let mut path: Vec<String> = error.path().iter().map(step_of).collect();
    let is_key = message.starts_with("unknown field");
    let key = if is_key { path.pop() } else { None };
    let placed = |error: Error| if path.is_empty() { error } else { error.at(path.join(".")) };
    if !is_key && !message.starts_with("unknown variant") {
        return Err(placed(Error::input(in_plain_words(&message))));
    }
    // Serde ends its message with each name that it knows, in backticks.
    let listed = message.rsplit_once(", expected ").map_or("", |(_, listed)| listed);
    let known: Vec<&str> = listed.split('`').skip(1).step_by(2).collect();
    let pointer: String = path.iter().map(|step| format!("/{step}")).collect();
    match (root.pointer_mut(&pointer), key) {
        (Some(Value::Object(table)), Some(key)) => {
            let right = known[names::position("key", &key, &known).map_err(placed)?];
            match table.shift_remove(&key) {
                Some(value) if !table.contains_key(right) => table.insert(right.into(), value),
                _ => return Err(placed(Error::input(format_args!("`{right}` is given twice")))),
            };
        }
        (Some(Value::String(choice)), None) if !known.contains(&choice.as_str()) => {
            *choice = known[names::position("value", choice, &known).map_err(placed)?].into();
        }
        _ => return Err(placed(Error::input(names::excerpt(&message)))),
    }
    Ok(())
}

fn step_of(segment: &serde_path_to_error::Segment) -> String {
    match segment {
        serde_path_to_error::Segment::Seq { index } => index.to_string(),
        other => other.to_string(),
    }
}

/// Swaps the Rust type at the end of a serde message for what a user calls it.
fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return names::excerpt(message);
    };
    let expected = match expected {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up",
        "f32" | "f64" => "a number",
        "a sequence" => "a list",
        other if other.starts_with("struct ") || other == "a map" => "a table of keys and values",
        other => other,
    };
    format!("{}, expected {expected}", names::excerpt(found))
}

/// Our own plain data as JSON. Panics on what JSON cannot hold, such as a map with list keys.
pub(crate) fn value(data: impl serde::Serialize) -> Value {
    serde_json::to_value(data).expect("our own types are plain data")
}

/// Our own struct as a table. Panics on anything else.
pub(crate) fn table(data: impl serde::Serialize) -> Table {
    match value(data) {
        Value::Object(table) => table,
        other => panic!("{other} is not a struct"),
    }
}

/// A value from any format that serde reads, with the checks of [`parse`].
pub(crate) struct Document(pub(crate) Value);

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Checked::ROOT.deserialize(source).map(Self)
    }
}

#[derive(Clone, Copy)]
struct Checked<'a> {
    key: &'a str,
    depth: usize,
    is_strict: bool,
}

impl Checked<'_> {
    const ROOT: Self = Self { key: "a value", depth: 0, is_strict: true };

    fn deeper<E: de::Error>(self) -> Result<usize, E> {
        if self.depth == limits::NESTING {
            return Err(E::custom(format_args!("nested deeper than {}", limits::NESTING)));
        }
        Ok(self.depth + 1)
    }
}

impl<'de> DeserializeSeed<'de> for Checked<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        source.deserialize_any(self)
    }
}

macro_rules! visit_as_is {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Checked<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    visit_as_is!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if self.is_strict && !number.is_finite() {
            let key = names::excerpt(self.key);
            return Err(E::custom(format_args!("`{key}` must be a finite number, not {number}")));
        }
        Ok(number.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let inner = Checked { depth: self.deeper()?, ..self };
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let depth = self.deeper()?;
        let mut table = Table::new();
        while let Some(key) = source.next_key::<String>()? {
            if table.contains_key(&key) {
                let key = names::excerpt(&key);
                return Err(de::Error::custom(format_args!("`{key}` is given twice")));
            }
            let value = source.next_value_seed(Checked { key: &key, depth, ..self })?;
            table.insert(key, value);
        }
        Ok(table.into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    #[test]
    fn typed_json_reads_like_clean_json() {
        let typed = "// mine\n{a: [1, -2.5,], 'b': +.5,}\r\n";
        assert_eq!(parse(typed), Ok(json!({"a": [1, -2.5], "b": 0.5})));
    }

    #[test]
    fn keys_and_choices_match_in_any_case_and_misspellings_get_the_nearest() {
        #[derive(Debug, Deserialize, PartialEq)]
        #[serde(deny_unknown_fields)]
        struct Settings {
            best_goal: crate::Goal,
        }
        let best_goal = crate::Goal::Minimize;
        assert_eq!(typed(json!({"Best-Goal": "MINIMIZE"})), Ok(Settings { best_goal }));
        let message = |value| typed::<Vec<Settings>>(value).unwrap_err().to_string();
        assert!(message(json!([{"best_gaol": 1}])).ends_with("did you mean `best_goal`?"));
        assert!(message(json!([{"best_goal": "minimze"}])).starts_with("0.best_goal: unknown"));
    }

    #[test]
    fn what_would_be_misread_is_refused() {
        for (text, reason) in [
            (r#"{"a": 1, "a": 2}"#, "`a` is given twice"),
            (r#"{"holes": NaN}"#, "`holes` must be a finite number"),
            (r#"{"holes": -1e999}"#, "`holes` must be a finite number"),
            (r#"{"a": [1, 2"#, "cut off"),
            (&"[".repeat(100_000), "nested deeper than 64"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(256))]

        #[test]
        fn floats_survive_a_save_and_load(number in prop::num::f64::NORMAL) {
            prop_assert_eq!(parse(&json!(number).to_string()).unwrap().as_f64(), Some(number));
        }
    }
}
