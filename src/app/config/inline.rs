//! A program and its parameters as the command line gives them, with no config.

use std::path::Path;

use serde_json::{Value, json};

use super::Draft;
use crate::error::{At, Error, Result, refuse};
use crate::json::Object;
use crate::names::{self, excerpt, quoted};

/// Each is named for its flag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inline {
    pub(crate) parameters: Vec<String>,
    pub(crate) score: Option<String>,
    pub(crate) minimize: bool,
    /// What follows `--`.
    pub(crate) run: Vec<String>,
}

impl Inline {
    /// The draft of a run that names no config, unless no program is given either.
    pub(crate) fn draft(&self) -> Result<Option<Draft>> {
        match (self.run.first(), self.parameters.is_empty()) {
            (None, true) => Ok(None),
            (None, false) => {
                refuse!("give the program after --, as in: -- ./bot --depth {{depth}}")
            }
            (Some(_), true) => refuse!("say what to tune, as in --parameter depth=1..8"),
            (Some(program), false) => {
                // In `python3 bot.py`, the script is the better name.
                let file = self
                    .run
                    .iter()
                    .take(2)
                    .find(|word| Path::new(word).is_file() && !Path::new(word).is_absolute());
                let name = Path::new(file.unwrap_or(program)).file_stem().unwrap_or_default();
                let table = json!({"name": name.to_string_lossy(), "objective": {}});
                Draft::of_table(crate::json::object(table), "").map(Some)
            }
        }
    }

    pub(super) fn apply(&self, draft: &mut Draft) -> Result<()> {
        let mut parameters = Object::new();
        for text in &self.parameters {
            let (name, entry) =
                parameter(text).at(format_args!("--parameter {}", excerpt(text)))?;
            if parameters.insert(name.into(), entry).is_some() {
                refuse!("--parameter {} is given twice", excerpt(name));
            }
        }
        let objective = [
            ("run", Some(&self.run).filter(|run| !run.is_empty()).map(|run| json!(run))),
            ("score", self.score.clone().map(Value::from)),
            ("goal", self.minimize.then(|| "minimize".into())),
        ];
        let objective: Object =
            objective.into_iter().filter_map(|(key, own)| Some((key.into(), own?))).collect();
        if !objective.is_empty() && !draft.table.contains_key("objective") {
            refuse!(
                "--score, --minimize and a program after -- are for your own program, not for this game"
            );
        }
        for (key, given) in [("parameters", parameters), ("objective", objective)] {
            if !given.is_empty() {
                let table = draft.table.entry(key).or_insert(json!({})).as_object_mut();
                table
                    .ok_or_else(|| Error::input(format_args!("`{key}` is not a table")))?
                    .extend(given);
            }
        }
        Ok(())
    }

    /// The flags that give it, each after a space. They must come last.
    pub(super) fn flags(&self) -> String {
        let parameters = self.parameters.iter().map(|own| format!(" --parameter {}", quoted(own)));
        let score = self.score.iter().map(|pattern| format!(" --score {}", quoted(pattern)));
        let run = (!self.run.is_empty()).then(|| format!(" -- {}", names::command_line(&self.run)));
        parameters
            .chain(score)
            .chain(self.minimize.then(|| " --minimize".into()))
            .chain(run)
            .collect()
    }
}

/// The name and the entry of `depth=1..8`, `temp=0.0..2.0@0.5` or `style=rush,turtle`.
fn parameter(text: &str) -> Result<(&str, Value)> {
    let (name, values) = text.split_once('=').unwrap_or((text, ""));
    let (values, start) =
        values.rsplit_once('@').map_or((values, None), |(a, b)| (a, Some(b.trim())));
    let number = |word: &str| word.trim().parse::<f64>().ok().filter(|own| own.is_finite());
    let entry = match values.split_once("..").filter(|_| !values.contains(',')) {
        Some((min, max)) => {
            let max = max.trim_start_matches('=');
            let integer = [min, max].iter().all(|end| end.trim().parse::<i64>().is_ok());
            let (Some(min), Some(max)) =
                (number(min), number(max).filter(|_| !values.contains("...")))
            else {
                refuse!("expected two numbers, as in 1..8 or 0.0..2.0");
            };
            let start = start.map(|word| number(word).map_or(word.into(), Value::from));
            json!({"min": min, "max": max, "integer": integer, "start": start})
        }
        None if values.contains(',') => {
            let words: Vec<&str> = values.split(',').map(str::trim).collect();
            if words.iter().any(|word| word.is_empty()) {
                refuse!("one of the choices is empty");
            }
            json!({"choices": words.into_iter().map(choice).collect::<Vec<_>>(), "start": start})
        }
        None => refuse!(
            "expected a range such as depth=1..8 or temp=0.0..2.0, or choices such as style=rush,turtle"
        ),
    };
    Ok((name.trim(), entry))
}

/// A number or a switch, if the program would then still get the very `word`.
fn choice(word: &str) -> Value {
    let plain = |value: &Value| {
        (value.is_number() || value.is_boolean()) && crate::json::word(value) == word
    };
    serde_json::from_str(word).ok().filter(plain).unwrap_or(word.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_bounds_make_an_integer_and_a_list_makes_choices() {
        let entry = |text| parameter(text).map(|(_, entry)| entry);
        assert_eq!(
            entry("a=-1..8"),
            Ok(json!({"min": -1.0, "max": 8.0, "integer": true, "start": null}))
        );
        assert_eq!(
            entry("a=0..2.0@.5"),
            Ok(json!({"min": 0.0, "max": 2.0, "integer": false, "start": 0.5}))
        );
        assert_eq!(
            entry("a=../x, 007,1,true").unwrap()["choices"],
            json!(["../x", "007", 1, true])
        );
        assert!(
            ["a", "a=1-8", "a=1...8", "a=1..x", "a=b,,c"].map(entry).iter().all(Result::is_err)
        );
    }
}
