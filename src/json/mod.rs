//! JSON as people type it: comments, single quotes and trailing commas are fine.

mod typed;

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

pub(crate) use self::typed::{plainly, typed};
use crate::error::{Error, Result, refuse};
use crate::{limits, names};

/// A JSON object, or a TOML table read as one.
pub(crate) type Object = Map<String, Value>;

/// Parses `text`, refusing what would be misread: a repeated key, NaN, infinity.
pub(crate) fn parse(text: &str) -> Result<Value> {
    json5::from_str::<Document>(text).map(|document| document.0).map_err(|error| {
        use json5::ErrorCode::*;
        match error.code() {
            Some(
                EofParsingArray
                | EofParsingBool
                | EofParsingComment
                | EofParsingEscapeSequence
                | EofParsingIdentifier
                | EofParsingNull
                | EofParsingNumber
                | EofParsingObject
                | EofParsingString
                | EofParsingValue,
            ) => Error::input(
                "the JSON ends too early; the file is empty, cut off or missing a bracket",
            ),
            _ => Error::input(format_args!("bad JSON: {error}")),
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

/// Our own plain data as JSON. Panics on what JSON cannot hold, such as a map with list keys.
pub(crate) fn value(data: impl serde::Serialize) -> Value {
    serde_json::to_value(data).expect("our own types are plain data")
}

/// Like [`value`], as text. A tree of values would take ten times the room.
pub(crate) fn text(data: impl serde::Serialize) -> String {
    serde_json::to_string(&data).expect("our own types are plain data")
}

/// What a `value` stands for, if it is true or false, or a word for either.
pub(crate) fn switch(value: &Value) -> Option<bool> {
    match value.as_str().map(names::fold).as_deref() {
        Some("on" | "true") => Some(true),
        Some("off" | "false") => Some(false),
        _ => value.as_bool(),
    }
}

/// For leaving a count out of a file.
pub(crate) fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// A value as a command line or a label has it: text goes without its quotes.
pub(crate) fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Like [`word`], for another program to read. A number has no exponent, since argparse takes
/// `-3.3e-6` for a flag, and YAML takes `1e-7` for text.
pub(crate) fn argument(value: &Value) -> String {
    match value.as_f64().filter(|_| value.is_f64()) {
        Some(real) if real.fract() == 0.0 => format!("{real}.0"),
        Some(real) => real.to_string(),
        None if value.is_array() => {
            leaves(value).into_iter().map(argument).collect::<Vec<_>>().join(",")
        }
        None => word(value),
    }
}

/// The items of a list in order, however deep they are in rows, or else the `value` itself.
pub(crate) fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

/// Our own struct as an object. Panics on anything else.
pub(crate) fn object(data: impl serde::Serialize) -> Object {
    match value(data) {
        Value::Object(table) => table,
        other => panic!("{other} is not a struct"),
    }
}

/// `table` with its keys as names are compared. Two that are then the same are refused.
pub(crate) fn folded(table: Object) -> Result<Object> {
    let mut folded = Object::new();
    for (key, value) in table {
        if folded.insert(names::fold(&key), value).is_some() {
            refuse!("`{}` is given twice", names::excerpt(&key));
        }
    }
    Ok(folded)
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
        let mut table = Object::new();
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
        assert_eq!(typed(json!(["min"])), Ok(Settings { best_goal }));
        assert!(typed::<Settings>(json!(["min", "max"])).is_err());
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
        fn an_argument_is_the_same_number_in_plain_decimals(number in prop::num::f64::NORMAL) {
            let word = argument(&number.into());
            prop_assert!(word.contains('.') && !word.contains('e'), "{}", word);
            prop_assert_eq!(word.parse(), Ok(number));
        }

        #[test]
        fn floats_survive_a_save_and_load(number in prop::num::f64::NORMAL) {
            prop_assert_eq!(parse(&json!(number).to_string()).unwrap().as_f64(), Some(number));
        }
    }
}
