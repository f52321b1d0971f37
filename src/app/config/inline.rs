//! A program and its parameters as the command line gives them, with no config.

use std::path::Path;

use serde_json::{Value, json};

use super::Draft;
use crate::error::{At, Error, Result, refuse};
use crate::json::Object;
use crate::names::{self, excerpt, quoted};
use crate::warnings::{Notes, noting};

/// Each is named for its flag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inline {
    pub(crate) parameters: Vec<String>,
    pub(crate) score: Option<String>,
    pub(crate) minimize: bool,
    pub(crate) instances: Option<String>,
    pub(crate) test_instances: Option<String>,
    pub(crate) stdin: Option<String>,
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
            let place = format!("--parameter {}", excerpt(text));
            let (name, entry) = noting(&place, |notes| parameter(text, notes)).at(&place)?;
            if parameters.insert(name.into(), entry).is_some() {
                refuse!("--parameter {} is given twice", excerpt(name));
            }
        }
        // A list of features would freeze any parameter that it lacks.
        if let Some(Value::Array(features)) = draft.table.get_mut("features") {
            features.extend(parameters.keys().map(|name| name.as_str().into()));
        }
        let mut objective: Object =
            self.texts().map(|(key, text)| (key.into(), text.into())).collect();
        if !self.run.is_empty() {
            objective.insert("run".into(), json!(self.run));
        }
        if self.minimize {
            objective.insert("goal".into(), "minimize".into());
        }
        if !objective.is_empty() && !draft.table.contains_key("objective") {
            refuse!(
                "--score, --minimize, --instances, --stdin and a program after -- are for your own program, not for this game"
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

    /// The keys of `[objective]` that it gives as text.
    fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        let Self { score, instances, test_instances, stdin, .. } = self;
        let keys = ["score", "instances", "test_instances", "stdin"].into_iter();
        let texts = keys.zip([score, instances, test_instances, stdin]);
        texts.filter_map(|(key, text)| Some((key, text.as_deref()?)))
    }

    /// The flags that give it, each after a space. They must come last.
    pub(super) fn flags(&self) -> String {
        let parameters =
            self.parameters.iter().map(|text| format!(" --parameter {}", quoted(text)));
        let texts = self
            .texts()
            .map(|(key, text)| format!(" --{} {}", key.replace('_', "-"), quoted(text)));
        let run = (!self.run.is_empty()).then(|| format!(" -- {}", names::command_line(&self.run)));
        parameters
            .chain(texts)
            .chain(self.minimize.then(|| " --minimize".into()))
            .chain(run)
            .collect()
    }
}

/// The name and the entry of `depth=1..8`, `temp=0.0..2.0@0.5`, `rate=1e-4..1:log` or `style=rush,turtle`.
fn parameter<'a>(text: &'a str, notes: &mut Notes) -> Result<(&'a str, Value)> {
    let (name, values) = text.split_once('=').unwrap_or((text, ""));
    let (values, start) =
        values.rsplit_once('@').map_or((values, None), |(a, b)| (a, Some(b.trim())));
    let number = |word: &str| word.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let entry = match values.split_once("..").filter(|_| !values.contains(',')) {
        Some((min, max)) => {
            let (max, scale) = without_scale(max.strip_prefix('=').unwrap_or(max));
            let (start, late_scale) = start.map(without_scale).unzip();
            let integer = [min, max].iter().all(|end| end.trim().parse::<i64>().is_ok());
            let (Some(min), Some(max)) =
                (number(min), number(max).filter(|_| !values.contains("...")))
            else {
                refuse!("expected two numbers, as in 1..8, 0.0..2.0 or 1e-4..1:log");
            };
            let start = start.map(|word| number(word).map_or(word.into(), Value::from));
            let mut entry = json!({"min": min, "max": max, "integer": integer, "start": start});
            if let Some(scale) = scale.or(late_scale.flatten()) {
                entry["scale"] = scale.into();
            }
            entry
        }
        None if values.contains(',') => {
            let words: Vec<&str> = values.split(',').map(str::trim).collect();
            for word in &words {
                check_choice(word)?;
            }
            let has_numbers = words.iter().any(|word| number(word).is_some());
            let has_scale = |word: &str| without_scale(word).1.is_some();
            let is_in_doubt = |word: &str| {
                has_numbers && (may_be_scrap(word) || has_scale(word))
                    || word.starts_with(['"', '\''])
            };
            if let Some(word) = words.iter().find(|word| is_in_doubt(word)) {
                notes.add(|| {
                    format!(
                        "`{}` is one of {} choices, just as it is written",
                        excerpt(word),
                        words.len()
                    )
                });
            }
            json!({"choices": words.into_iter().map(choice).collect::<Vec<_>>(), "start": start})
        }
        None => refuse!(
            "expected a range such as depth=1..8 or temp=0.0..2.0, or choices such as style=rush,turtle"
        ),
    };
    Ok((name.trim(), entry))
}

/// A number's text, and the name of a scale if one follows it.
fn without_scale(text: &str) -> (&str, Option<&str>) {
    let parts = text.split_once(':').filter(|(_, scale)| scale.contains(char::is_alphabetic));
    parts.map_or((text, None), |(number, scale)| (number, Some(scale.trim())))
}

/// Refuses a `word` that a comma has cut out of a range or a list.
fn check_choice(word: &str) -> Result<()> {
    let is_numeric = |mark: char| mark.is_ascii_digit() || " .…+-=eE".contains(mark);
    let count = |mark: char| word.matches(mark).count();
    let is_unpaired = [('[', ']'), ('(', ')'), ('{', '}')]
        .iter()
        .any(|&(open, close)| count(open) != count(close));
    let has_lone_quote =
        ['"', '\''].iter().any(|&quote| word.starts_with(quote) != word.ends_with(quote));
    let has_dots = word.contains("..") || word.contains('…');
    match word {
        "" => refuse!("one of the choices is empty"),
        // A folder is no range.
        ".." => Ok(()),
        _ if has_dots && word.chars().all(is_numeric) => refuse!(
            "`{}` is no choice; write a range with decimal points, as in 0.5..1.5, or list every choice",
            excerpt(word)
        ),
        _ if is_unpaired || has_lone_quote => refuse!(
            "`{}` is no choice; write choices with no brackets or quotes around them, as in 1,2,3",
            excerpt(word)
        ),
        _ => Ok(()),
    }
}

/// Whether a `word` could be what commas leave of other numbers, as in `0,5;1,5` or `1,000`.
fn may_be_scrap(word: &str) -> bool {
    let is_thousands = word.len() == 3 && word.starts_with('0') && !word.contains('.');
    word.contains(|mark: char| mark.is_ascii_digit())
        && !word.contains(char::is_alphabetic)
        && (is_thousands || word.ends_with('.') || word.parse::<f64>().is_err())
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
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn whole_bounds_make_an_integer_and_a_list_makes_choices() {
        let entry = |text| parameter(text, &mut Notes::default()).map(|(_, entry)| entry);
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

    /// The entry, and whether it came with a warning.
    fn read(text: &str) -> Result<(Value, bool)> {
        let mut notes = Notes::default();
        Ok((parameter(text, &mut notes)?.1, !notes.into_lines().is_empty()))
    }

    #[test]
    fn scraps_of_a_range_or_a_list_are_no_choices() {
        for text in
            ["n=0,5..1,5", "n=0..1,5", "n=1,2,...,9", "n=[1,2,3]", "n={a,b}", "n=(0,5)", "n='a,b'"]
        {
            assert!(read(text).unwrap_err().to_string().contains("is no choice"), "{text}");
        }
        let has_warning = |text| read(text).unwrap().1;
        assert_eq!(["n=0,5;1,5", "n=0,5-1,5", "n=1,000", "n='a','b'"].map(has_warning), [true; 4]);
        assert_eq!(
            ["n=0.5,1,auto", "n=f(1),it's", "n=1:2,3:4", "n=..,../a"].map(has_warning),
            [false; 4]
        );
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(1000))]

        #[test]
        fn a_damaged_range_is_still_a_range_or_is_refused(at in 2..=9usize, damage in "[ -~]") {
            let mut text = String::from("n=10..250");
            text.insert_str(at, &damage);
            if let Ok((entry, false)) = read(&text) {
                let is_same = entry["min"] == 10.0 && entry["max"] == 250.0;
                let is_explained = damage.contains(|mark: char| mark.is_ascii_digit() || ".-eE@".contains(mark));
                prop_assert!(entry["choices"].is_null() && (is_same || is_explained), "{}", text);
            }
        }
    }
}
