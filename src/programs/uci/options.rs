//! The options that an engine declares.

use serde_json::Value;

use crate::error::{Result, refuse};
use crate::json;
use crate::names::{self, excerpt};

/// Hash tables are cleared for each game, so a small one is quicker.
const HASH_MEGABYTES: i64 = 8;
/// Parts of the names of options that are about the machine or the session, and not about play.
const NOT_PLAY: [&str; 26] = [
    "thread",
    "split",
    "cores",
    "cpus",
    "hash",
    "cache",
    "numa",
    "book",
    "learn",
    "ponder",
    "multipv",
    "uci_",
    "log",
    "debug",
    "verbose",
    "minimal",
    "syzygy",
    "nalimov",
    "gaviota",
    "bitbase",
    "tablebase",
    "nnue",
    "overhead",
    "random",
    "skill",
    "nodestime",
];
/// Whole names of options that would overrule the config's limits.
const LIMITS: [&str; 3] = ["search_time", "search_depth", "slow_mover"];
const TYPES: [&str; 5] = ["check", "spin", "combo", "button", "string"];
/// The words that start the fields after an option's type.
const KEYS: [&str; 4] = ["default", "min", "max", "var"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EngineOption {
    pub(crate) name: String,
    pub(crate) kind: OptionKind,
    pub(crate) default: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum OptionKind {
    Spin {
        min: i64,
        max: i64,
    },
    Check,
    Combo(Vec<String>),
    Button,
    /// A string, which engines also use for real numbers, or a type that UCI does not have.
    Text,
}

impl EngineOption {
    /// Reads a line such as `option name King Safety type spin default 100 min 0 max 200`.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", words @ ..] = &words[..] else { return None };
        // A name may have the word `type` in it too.
        let is_type = |pair: &[&str]| pair[0] == "type" && TYPES.contains(&pair[1]);
        let type_at = words.windows(2).position(is_type);
        let type_at = type_at.or_else(|| words.iter().position(|&word| word == "type"))?;
        let (name @ [_, ..], [_, type_name, rest @ ..]) = words.split_at(type_at) else {
            return None;
        };

        let mut fields: Vec<(&str, Vec<&str>)> = Vec::new();
        for &word in rest {
            let is_in_text = *type_name == "string" && !fields.is_empty();
            match fields.last_mut() {
                _ if KEYS.contains(&word) && !is_in_text => fields.push((word, Vec::new())),
                Some((_, value)) => value.push(word),
                None => {}
            }
        }
        let all =
            |key| fields.iter().filter(move |field| field.0 == key).map(|field| field.1.join(" "));
        let bound = |key| all(key).next()?.parse().ok();
        let kind = match (*type_name, bound("min"), bound("max")) {
            ("spin", Some(min), Some(max)) => OptionKind::Spin { min, max },
            ("check", ..) => OptionKind::Check,
            ("combo", ..) => OptionKind::Combo(all("var").collect()),
            ("button", ..) => OptionKind::Button,
            _ => OptionKind::Text,
        };
        Some(Self {
            name: name.join(" "),
            kind,
            default: all("default").next().unwrap_or_default(),
        })
    }

    /// The value that makes games fair and repeatable, for the few options that need one.
    pub(crate) fn safe_value(&self) -> Option<Value> {
        match (names::fold(&self.name).as_str(), &self.kind) {
            ("threads" | "number_of_threads" | "cores", &OptionKind::Spin { min, max }) => {
                Some(max.min(1).max(min).into())
            }
            ("hash", &OptionKind::Spin { min, max }) => {
                Some(HASH_MEGABYTES.min(max).max(min).into())
            }
            ("ownbook" | "ponder", OptionKind::Check) => Some(false.into()),
            _ => None,
        }
    }

    /// Whether its name suggests that it changes how well the engine plays.
    pub(crate) fn is_about_play(&self) -> bool {
        let name = names::fold(&self.name);
        // `LmrLogScale` is no log file.
        let is_log = !matches!(self.kind, OptionKind::Spin { .. });
        let names_it = |part: &&str| name.contains(part) && (*part != "log" || is_log);
        !NOT_PLAY.iter().any(names_it) && !LIMITS.contains(&name.as_str())
    }

    /// `value` as the engine spells it. One that it would ignore or cut is refused.
    pub(super) fn spell(&self, value: &Value) -> Result<String> {
        let word = json::argument(value);
        let shown = excerpt(&word);
        match &self.kind {
            _ if word.contains(char::is_control) => refuse!("a value must be one line of text"),
            OptionKind::Spin { min, max }
                if !word.parse().is_ok_and(|n: i64| (*min..=*max).contains(&n)) =>
            {
                refuse!("the engine takes a whole number from {min} to {max}, not {shown}")
            }
            OptionKind::Check if word != "true" && word != "false" => {
                refuse!("the engine takes true or false, not {shown}")
            }
            OptionKind::Combo(choices) => {
                Ok(choices[names::position("choice", &word, choices)?].clone())
            }
            _ => Ok(word),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_and_choices_may_have_spaces_and_brackets() {
        let parse = |rest| {
            EngineOption::parse(&format!("option name Pruning (PV) type {rest}\r\n")).unwrap()
        };
        let combo = parse("combo default Fail High var Always var Fail High");
        assert_eq!((&*combo.name, &*combo.default), ("Pruning (PV)", "Fail High"));
        assert_eq!(combo.kind, OptionKind::Combo(vec!["Always".into(), "Fail High".into()]));
        let spin = parse("spin default 0 min -5 max 5");
        assert!(spin.spell(&(-5).into()).is_ok() && spin.spell(&6.into()).is_err());
        assert_eq!(combo.spell(&"fail_high".into()), Ok("Fail High".into()));
        let text =
            EngineOption::parse("option\tname Net type  type string default max net").unwrap();
        assert_eq!((&*text.name, &*text.default), ("Net type", "max net"));
        assert_eq!(text.spell(&(-3.3e-6).into()), Ok("-0.0000033".into()));
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(1000))]

        /// An option that is no longer a spin has no bounds to get wrong, and `init` lists it so.
        #[test]
        fn only_a_part_of_a_number_changes_a_spins_bounds(at in any::<prop::sample::Index>(), damage in "[ -~]") {
            let mut line = String::from("option name Nerve type spin default 3 min 1 max 9");
            line.insert_str(at.index(line.len() + 1), &damage);
            let is_explained = damage.contains(|mark: char| mark.is_ascii_digit() || mark == '-');
            if let Some(OptionKind::Spin { min, max }) = EngineOption::parse(&line).map(|option| option.kind) {
                prop_assert!((min, max) == (1, 9) || is_explained, "{}", line);
            }
        }
    }
}
