//! Reading a value as one of our types, whatever the letter case of its keys and choices.

use std::fmt::{self, Display};

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::Value;

use super::switch;
use crate::error::{Error, Result};
use crate::names;

/// Reads `value` as a `T`. An error names the key, and offers the nearest to a misspelt name.
pub(crate) fn typed<T: DeserializeOwned>(value: Value) -> Result<T> {
    T::deserialize(Entry { key: None, value }).map_err(Fault::into_error)
}

#[derive(Debug)]
struct Fault {
    path: Vec<String>,
    error: Error,
}

impl Fault {
    #[cold]
    fn misfit(expected: &str, found: Value) -> Self {
        let found = names::excerpt(&found.to_string());
        de::Error::custom(format_args!("expected {expected}, not {found}"))
    }

    #[cold]
    fn under(mut self, key: Option<String>) -> Self {
        self.path.splice(..0, key);
        self
    }

    #[cold]
    fn into_error(self) -> Error {
        if self.path.is_empty() { self.error } else { self.error.at(self.path.join(".")) }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for Fault {}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { path: Vec::new(), error }
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Error::input(message).into()
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = match found {
            de::Unexpected::Float(number) => format!("{number:?}"),
            de::Unexpected::Signed(number) => number.to_string(),
            de::Unexpected::Unsigned(number) => number.to_string(),
            de::Unexpected::Bool(flag) => flag.to_string(),
            de::Unexpected::Str(text) => format!("{text:?}"),
            de::Unexpected::Seq => "a list".into(),
            de::Unexpected::Map => "a table".into(),
            de::Unexpected::Unit => "null".into(),
            other => other.to_string(),
        };
        Self::custom(format_args!("expected {expected}, not {}", names::excerpt(&found)))
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        names::unknown("key", key, known).into()
    }

    fn unknown_variant(choice: &str, known: &'static [&'static str]) -> Self {
        names::unknown("value", choice, known).into()
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("`{key}` is missing"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::custom(format_args!("`{key}` is given twice"))
    }
}

/// What serde_json's own errors should have said.
pub(crate) fn plainly(error: serde_json::Error) -> Error {
    const JARGON: [(&str, &str); 5] = [
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("floating point ", ""),
        ("expected u64", "expected a whole number from 0 up"),
        ("expected f64", "expected a number"),
    ];
    let plain =
        JARGON.iter().fold(error.to_string(), |text, (term, word)| text.replace(term, word));
    Error::input(names::excerpt(&plain))
}

/// A value, with its key or index in whatever holds it.
struct Entry {
    key: Option<String>,
    value: Value,
}

impl IntoDeserializer<'_, Fault> for Entry {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl Entry {
    /// Reads the value if it is what is `expected`, and puts its key before any fault.
    ///
    /// It is compiled for every type that is read, so the work on faults is kept out of it.
    fn read<T>(
        self,
        expected: &str,
        fits: fn(&Value) -> bool,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let Self { key, value } = self;
        let result = if fits(&value) { read(value) } else { Err(Fault::misfit(expected, value)) };
        result.map_err(|fault| fault.under(key))
    }
}

/// `name` as it is spelt among the `known` ones, if it is one.
fn spelt(name: String, known: &[&str]) -> String {
    if known.is_empty() {
        name
    } else {
        names::position("", &name, known).map_or(name, |i| known[i].into())
    }
}

fn entries<'de>(table: super::Object, known: &[&str]) -> impl de::MapAccess<'de, Error = Fault> {
    MapDeserializer::new(table.into_iter().map(|(key, value)| {
        let key = spelt(key, known);
        (key.clone(), Entry { key: Some(key), value })
    }))
}

fn items(list: Value) -> impl Iterator<Item = Entry> {
    let items = if let Value::Array(items) = list { items } else { Vec::new() };
    items
        .into_iter()
        .enumerate()
        .map(|(index, value)| Entry { key: Some(index.to_string()), value })
}

/// A struct's fields by name. A list gives them in the order of their `keys`.
fn fields(value: Value, keys: &[&str]) -> Result<super::Object, Fault> {
    match value {
        Value::Object(table) => Ok(table),
        Value::Array(items) if items.len() <= keys.len() => {
            Ok(keys.iter().map(|&key| key.to_owned()).zip(items).collect())
        }
        other => Err(Fault::misfit(TABLE, other)),
    }
}

// Each way of visiting is compiled for every type that may take it, so each kind of value has its own.

fn visit_any<'de, V: Visitor<'de>>(value: Value, visitor: V) -> Result<V::Value, Fault> {
    match value {
        Value::Null => visitor.visit_unit(),
        Value::Bool(flag) => visitor.visit_bool(flag),
        Value::Number(_) => visit_number(value, visitor),
        Value::String(text) => visitor.visit_string(text),
        Value::Array(_) => visit_list(value, visitor),
        Value::Object(table) => visitor.visit_map(entries(table, &[])),
    }
}

fn visit_number<'de, V: Visitor<'de>>(number: Value, visitor: V) -> Result<V::Value, Fault> {
    match (number.as_u64(), number.as_i64()) {
        (Some(whole), _) => visitor.visit_u64(whole),
        (_, Some(whole)) => visitor.visit_i64(whole),
        _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
    }
}

fn visit_switch<'de, V: Visitor<'de>>(value: Value, visitor: V) -> Result<V::Value, Fault> {
    visitor.visit_bool(switch(&value) == Some(true))
}

/// A word that is all digits, such as a puzzle's goal, is typed with no quotes too.
fn visit_text<'de, V: Visitor<'de>>(value: Value, visitor: V) -> Result<V::Value, Fault> {
    if value.is_u64() { visitor.visit_string(value.to_string()) } else { visit_any(value, visitor) }
}

fn visit_list<'de, V: Visitor<'de>>(list: Value, visitor: V) -> Result<V::Value, Fault> {
    SeqDeserializer::new(items(list)).deserialize_any(visitor)
}

macro_rules! expecting {
    ($($($method:ident)+: $expected:expr, $fits:expr, $visit:ident;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.read($expected, $fits, |value| $visit(value, visitor))
        }
    )+)*};
}

const TABLE: &str = "a table of keys and values";

impl<'de> Deserializer<'de> for Entry {
    type Error = Fault;

    expecting! {
        deserialize_any: "", |_| true, visit_any;
        deserialize_bool: "true or false", |value| switch(value).is_some(), visit_switch;
        deserialize_string: "", |_| true, visit_text;
        deserialize_u8: "a whole number from 0 to 255", |value| value.as_u64().is_some_and(|n| n < 256), visit_number;
        deserialize_u32: "a whole number from 0 to 4294967295", |value| value.as_u64().is_some_and(|n| n >> 32 == 0), visit_number;
        deserialize_u64: "a whole number from 0 up", Value::is_u64, visit_number;
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_u16 deserialize_i64: "a whole number", Value::is_i64, visit_number;
        deserialize_f32 deserialize_f64: "a number", Value::is_number, visit_number;
        deserialize_seq: "a list", Value::is_array, visit_list;
        deserialize_map: TABLE, |value| value.is_object() || value.is_null(), visit_any;
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.read(TABLE, |_| true, |value| visitor.visit_map(entries(fields(value, keys)?, keys)))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        choices: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let fits = |value: &Value| {
            value.is_string() || value.as_object().is_some_and(|one| one.len() == 1)
        };
        self.read(&format!("one of {}", choices.join(", ")), fits, |value| match value {
            Value::Object(one) => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(one, choices)))
            }
            word => visitor
                .visit_enum(spelt(word.as_str().unwrap_or("").into(), choices).into_deserializer()),
        })
    }

    forward_to_deserialize_any! {
        char str bytes byte_buf unit unit_struct tuple tuple_struct identifier
        ignored_any
    }
}
