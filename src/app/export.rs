//! Weights as text to paste into a program, a shell or a chess tool.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::error::{Result, refuse};
use crate::games::tetris::export::{self, Language};
use crate::games::tetris::guide::Guide;
use crate::json;
use crate::names::{excerpt, one_line, quoted};
use crate::weights::Weights;

const CELLS_IN_A_LINE: usize = 8;
/// Upper-case names that C's headers or a shell have taken.
const TAKEN_IN_C: [&str; 10] =
    ["NULL", "EOF", "NAN", "INFINITY", "FILE", "I", "BUFSIZ", "RAND_MAX", "INT_MAX", "INT_MIN"];
const TAKEN_IN_SHELL: [&str; 12] = [
    "PATH", "HOME", "IFS", "PWD", "SHELL", "USER", "UID", "EUID", "PPID", "RANDOM", "SECONDS",
    "LANG",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Form {
    /// Python constants
    #[value(alias = "py")]
    Python,
    /// Rust constants
    Rust,
    /// C or C++ constants
    #[value(alias = "c++", alias = "cpp")]
    C,
    /// JavaScript constants
    #[value(alias = "javascript")]
    Js,
    /// Environment variables
    Env,
    /// Command-line flags
    Args,
    /// UCI's `setoption` lines
    Uci,
    /// OpenBench's `name, value` lines
    Openbench,
    /// A Tetris player in one Python file
    PythonPlayer,
    /// The same in JavaScript
    JsPlayer,
}

/// The forms that are a list of values.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Python,
    Rust,
    C,
    Js,
    Env,
    Args,
    Uci,
    Openbench,
}

/// The weights called `name` in this form, with a final newline.
pub(crate) fn export(name: &str, weights: &Weights, form: Form) -> Result<String> {
    let notation = match form {
        Form::PythonPlayer => return export::player(name, weights, Language::Python),
        Form::JsPlayer => return export::player(name, weights, Language::JavaScript),
        Form::Python => Notation::Python,
        Form::Rust => Notation::Rust,
        Form::C => Notation::C,
        Form::Js => Notation::Js,
        Form::Env => Notation::Env,
        Form::Args => Notation::Args,
        Form::Uci => Notation::Uci,
        Form::Openbench => Notation::Openbench,
    };
    let is_odd_table =
        |value: &Value| value.as_array().is_some_and(|cells| !cells.iter().all(Value::is_number));
    let table = json::object(weights.to_table());
    if notation.is_code()
        && let Some((name, _)) = table.iter().find(|(_, value)| is_odd_table(value))
    {
        refuse!("the table `{}` must hold only numbers", excerpt(name));
    }
    Ok(values(weights, notation))
}

/// What to know before using the weights called `name` in this form.
pub(crate) fn warnings(name: &str, weights: &Weights, form: Form) -> Result<Vec<String>> {
    const FOR_A_SEARCH: &str = "these weights were tuned for a search that the player lacks, and may play badly one piece at a time";
    const NO_FORMULAS: &str = "some of these weights are for formulas, which this form leaves out; the weights file defines them";
    if !matches!(form, Form::PythonPlayer | Form::JsPlayer) {
        let mut warnings = Vec::new();
        if weights.formulas().is_ok_and(|formulas| !formulas.is_empty()) {
            warnings.push(NO_FORMULAS.into());
        }
        let keeps_names = matches!(form, Form::Uci | Form::Openbench);
        if !keeps_names && let Some((name, _)) = weights.iter().find(|(name, _)| !name.is_ascii()) {
            warnings.push(format!(
                "this form keeps only the ASCII letters of a name such as `{}`",
                excerpt(name)
            ));
        }
        return Ok(warnings);
    }
    let Guide { hint, tuned_for, .. } = Guide::new(name, weights)?;
    let searches =
        tuned_for.is_some_and(|settings| settings.solver().is_some() || settings.has_foresight());
    Ok(hint.into_iter().chain(searches.then(|| FOR_A_SEARCH.into())).collect())
}

fn values(weights: &Weights, form: Notation) -> String {
    // For each name, the last number that it was tried with.
    let (mut used, mut numbers) = (HashSet::new(), HashMap::new());
    let entry = |(name, value): (String, Value)| {
        let safe = form.name(&name);
        let (mut unique, number) = (safe.clone(), numbers.entry(safe.clone()).or_insert(1));
        while !used.insert(unique.clone()) {
            *number += 1;
            unique = format!("{safe}_{number}");
        }
        form.entry(&unique, &value)
    };
    // An engine has an option for each cell of a table.
    let table = match form {
        Notation::Uci | Notation::Openbench => weights.to_flat_table(),
        _ => json::object(weights.to_table()),
    };
    let entries: Vec<String> = table.into_iter().map(entry).collect();
    entries.join(if form == Notation::Args { " " } else { "\n" }) + "\n"
}

impl Notation {
    fn is_code(self) -> bool {
        matches!(self, Self::Python | Self::Rust | Self::C | Self::Js)
    }

    fn name(self, name: &str) -> String {
        let words = |kept: &[char]| {
            let words = name.split(|c: char| !c.is_ascii_alphanumeric() && !kept.contains(&c));
            words.filter(|word| !word.is_empty()).collect::<Vec<_>>()
        };
        let taken: &[&str] = match self {
            Self::Uci => return one_line(name),
            Self::Openbench => return one_line(name).replace(',', "_"),
            Self::Args => {
                let flag = words(&['_', '.']).join("-");
                return if flag.is_empty() { "weight".into() } else { flag };
            }
            Self::C => &TAKEN_IN_C,
            Self::Env => &TAKEN_IN_SHELL,
            Self::Python | Self::Rust | Self::Js => &[],
        };
        // No language here has a keyword in upper case.
        let constant = words(&[]).join("_").to_uppercase();
        if constant.starts_with(char::is_alphabetic) && !taken.contains(&constant.as_str()) {
            constant
        } else {
            format!("W_{constant}")
        }
    }

    fn entry(self, name: &str, value: &Value) -> String {
        let word = json::argument(value);
        let [rust_type, c_type] = number_types(value);
        match (self, value) {
            (Self::Python | Self::Js | Self::Rust | Self::C, Value::Array(cells)) => {
                let (count, list) = (cells.len(), listed(cells, rust_type == "f64"));
                match self {
                    Self::Python => format!("{name} = [{list}]"),
                    Self::Js => format!("const {name} = [{list}];"),
                    Self::Rust => format!("pub const {name}: [{rust_type}; {count}] = [{list}];"),
                    _ => format!("static const {c_type} {name}[{count}] = {{{list}}};"),
                }
            }
            (Self::Python, Value::Bool(is)) => {
                format!("{name} = {}", if *is { "True" } else { "False" })
            }
            (Self::Python, _) => format!("{name} = {value}"),
            (Self::Js, _) => format!("const {name} = {value};"),
            (Self::Rust, Value::String(text)) => format!("pub const {name}: &str = {text:?};"),
            (Self::Rust, Value::Bool(_)) => format!("pub const {name}: bool = {value};"),
            (Self::Rust, _) => format!("pub const {name}: {rust_type} = {value};"),
            (Self::C, Value::String(text)) => {
                format!("static const char {name}[] = \"{}\";", c_text(text))
            }
            (Self::C, Value::Bool(is)) => format!("static const int {name} = {};", u8::from(*is)),
            (Self::C, _) => format!("static const {c_type} {name} = {value};"),
            (Self::Env, _) => format!("export {name}={}", quoted(&word)),
            (Self::Args, _) => format!("--{name} {}", quoted(&word)),
            (Self::Uci, _) => format!("setoption name {name} value {}", one_line(&word)),
            (Self::Openbench, _) => format!("{name}, {}", one_line(&word)),
        }
    }
}

/// The types in Rust and in C that hold a number, or every cell of a table.
fn number_types(value: &Value) -> [&'static str; 2] {
    let whole: Option<Vec<i64>> = json::leaves(value).into_iter().map(Value::as_i64).collect();
    match whole {
        None => ["f64", "double"],
        Some(all) if all.iter().all(|&number| i32::try_from(number).is_ok()) => ["i32", "int"],
        Some(_) => ["i64", "long long"],
    }
}

/// A table's cells between commas, on indented lines of their own if there are many.
fn listed(cells: &[Value], are_real: bool) -> String {
    // Rust takes no whole number for a real one.
    let word = |cell: &Value| match cell.as_f64().filter(|_| are_real) {
        Some(real) => Value::from(real).to_string(),
        None => cell.to_string(),
    };
    let line = |row: &[Value]| row.iter().map(word).collect::<Vec<_>>().join(", ");
    if cells.len() <= CELLS_IN_A_LINE {
        return line(cells);
    }
    cells.chunks(CELLS_IN_A_LINE).map(|row| format!("\n    {},", line(row))).collect::<String>()
        + "\n"
}

/// Octal escapes end by themselves, as hexadecimal ones do not. `?` could start a trigraph.
fn c_text(text: &str) -> String {
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) && !b"\"\\?".contains(&byte);
    let written =
        |byte| if is_plain(byte) { char::from(byte).into() } else { format!("\\{byte:03o}") };
    text.bytes().map(written).collect()
}
