//! A config that tunes a UCI engine, from the options that the engine declares.

use std::path::Path;

use serde_json::Value;

use crate::error::{Result, refuse};
use crate::programs::uci::{self, EngineOption, OptionKind};
use crate::{files, names, warnings};

/// The limits of a first run: few enough nodes for many games, or else a clock as short as is safe.
const NODES: u64 = 1000;
const CLOCK: &str = "0.5+0.005";

/// The file's name and its text, for the engine that `command` starts and a config in `folder`.
pub(super) fn config(command: &[String], folder: &Path) -> Result<(String, String)> {
    let Some(program) = command.first().map(Path::new) else {
        refuse!("name the engine, as in: weightsmith init uci ./glaurung");
    };
    let (mut command, is_local) = (command.to_vec(), program.is_file() && program.is_relative());
    if is_local && !command[0].contains(std::path::is_separator) {
        command[0].insert_str(0, "./");
    }
    let (mut fixed, mut parameters, mut others) = (String::new(), String::new(), String::new());
    let mut texts = String::new();
    for option in uci::options_of(&command)? {
        let name = toml_text(&option.name);
        match (option.safe_value(), entry(&option)) {
            (Some(value), _) => fixed += &format!("{name} = {value}\n"),
            (None, Some(entry)) if option.is_about_play() => {
                parameters += &format!("{name} = {entry}\n")
            }
            (None, Some(entry)) => others += &format!("# {name} = {entry}\n"),
            (None, None) if option.kind == OptionKind::Button => {}
            (None, None) => texts += &format!("# {name} = {}\n", toml_text(&option.default)),
        }
    }
    if !texts.is_empty() {
        texts.insert_str(
            0,
            "# These have no range. To tune one that is a number, give it one in [parameters].\n",
        );
    }
    let engine = match &command[..] {
        [alone] if !alone.contains([' ', '\\', '\'', '"']) => toml_text(alone),
        words => toml_list(words),
    };
    let way_back = files::relative(Path::new("."), folder);
    let folder = if way_back == Path::new(".") {
        String::new()
    } else {
        format!("folder = {}\n", toml_text(&way_back.to_string_lossy()))
    };
    let limit = limit_for(&command);
    let text = format!(
        "# An episode is a pair of games.\nepisodes = 10000\n\n[objective]\nengine = {engine}\n{folder}\n\
         [chess]\n{limit}\n# book = \"openings.epd\"\n\n\
         [chess.options]\n{fixed}{texts}\n\
         # Delete any that should keep their defaults. Fewer parameters need fewer games.\n\
         [parameters]\n{parameters}\n# These do not seem to be about play.\n{others}"
    );
    let name = names::for_file(&program.file_stem().unwrap_or_default().to_string_lossy());
    Ok((format!("{name}.toml"), text))
}

/// A limit that charges for search. At a fixed depth, any wider search would pass for a gain.
fn limit_for(command: &[String]) -> String {
    let advice = "# A larger limit is slower, and nearer to real play. A fixed `depth` rewards any wider search.";
    if uci::obeys_nodes(command, NODES) {
        format!("{advice}\nnodes = {NODES}\n# tc = \"10+0.1\"")
    } else {
        format!(
            "{advice}\n# This engine did not keep to `go nodes`, so it plays on a clock.\ntc = \"{CLOCK}\""
        )
    }
}

/// The option as an entry of `[parameters]`, if it has values to choose from.
fn entry(EngineOption { name, kind, default }: &EngineOption) -> Option<String> {
    match kind {
        OptionKind::Spin { min, max } if min < max => {
            let default = default.parse::<i64>().ok()?;
            let start = default.clamp(*min, *max);
            if start != default {
                let name = names::excerpt(name);
                warnings::warn(&format!(
                    "`{name}` starts at {start}, since its default of {default} is out of its bounds"
                ));
            }
            Some(format!("{{ min = {min}, max = {max}, start = {start}, integer = true }}"))
        }
        OptionKind::Check => Some(format!(
            "{{ choices = [false, true], start = {} }}",
            names::fold(default) == "true"
        )),
        OptionKind::Combo(choices) if choices.len() > 1 => {
            let start = &choices[names::position("", default, choices).ok()?];
            Some(format!("{{ choices = {}, start = {} }}", toml_list(choices), toml_text(start)))
        }
        _ => None,
    }
}

/// JSON's escapes are TOML's too, and keep any text on one line.
fn toml_text(text: &str) -> String {
    Value::from(text).to_string().replace('\x7f', "\\u007f")
}

fn toml_list(words: &[String]) -> String {
    format!("[{}]", words.iter().map(|word| toml_text(word)).collect::<Vec<_>>().join(", "))
}
