//! What `run` and its keys say to start, checked and with its files read.

use std::collections::BTreeSet;

use super::instances::Instances;
use super::score::Pattern;
use super::template::Template;
use super::template_file::TemplateFile;
use crate::error::{At, Result, refuse};
use crate::process::TempFile;
use crate::programs::ProgramSettings;
use crate::tune::Space;
use crate::{json, names, warnings};

/// The placeholders besides the parameters, which follow them.
const BUILT_IN: [&str; 7] =
    ["seed", "instance", "file", "player1", "player2", "player3", "player4"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Seed,
    Instance,
    File,
    Seat(usize),
    Parameter(usize),
}

impl Slot {
    pub(super) fn at(index: usize) -> Self {
        match index {
            0..3 => [Self::Seed, Self::Instance, Self::File][index],
            _ if index < BUILT_IN.len() => Self::Seat(index - 3),
            _ => Self::Parameter(index - BUILT_IN.len()),
        }
    }
}

pub(super) struct Recipe {
    pub(super) words: Vec<Template>,
    pub(super) env: Vec<(String, Template)>,
    pub(super) stdin: Option<Template>,
    file: Option<TemplateFile>,
    pub(super) player: Option<Template>,
    pub(super) instances: Option<Instances>,
    pub(super) score: Option<Pattern>,
    /// The seats that a referee is given, or 0.
    pub(super) seats: usize,
}

impl Recipe {
    pub(super) fn read(settings: &ProgramSettings, space: &Space) -> Result<Self> {
        let (keys, folder) = (&settings.for_run, &settings.folder);
        if let Some(name) = space.names().find(|name| BUILT_IN.contains(name)) {
            refuse!("`{{{name}}}` has a meaning of its own; give that parameter another name");
        }
        let known: Vec<String> =
            BUILT_IN.into_iter().chain(space.names()).map(String::from).collect();
        let parse_bytes = |place: &str, text: &[u8], is_file: bool| {
            let template =
                Template::parse(text, &known, keys.brace_escapes.unwrap_or(true)).at(place)?;
            warn_of_braces(place, &template, is_file, keys.brace_escapes);
            Ok(template)
        };
        let parse = |key: &str, text: &String| parse_bytes(key, text.as_bytes(), false);
        let variable = |(name, value): (&String, _)| {
            if name.is_empty() || name.contains(['=', '\0']) {
                refuse!("env: `{}` cannot be a variable's name", names::excerpt(name));
            }
            Ok((name.clone(), parse("env", &json::argument(value))?))
        };
        let file = |path: &String| {
            TemplateFile::read(&folder.join(path), |text| parse_bytes(path, text, true))
        };
        let instances = |pattern: &String| {
            Instances::find(pattern, folder, keys.held_out_share, keys.part.unwrap_or_default())
        };
        let mut recipe = Self {
            words: settings
                .run
                .iter()
                .flatten()
                .map(|word| parse("run", word))
                .collect::<Result<_>>()?,
            env: keys.env.iter().flatten().map(variable).collect::<Result<_>>()?,
            stdin: keys.stdin.as_ref().map(|text| parse("stdin", text)).transpose()?,
            file: keys.template.as_ref().map(file).transpose().at("template")?,
            player: keys.player.as_ref().map(|text| parse("player", text)).transpose()?,
            instances: keys.instances.as_ref().map(instances).transpose().at("instances")?,
            score: keys.score.as_deref().map(Pattern::new).transpose().at("score")?,
            seats: 0,
        };
        let used = recipe.check(space)?;
        recipe.seats = used.iter().filter(|slot| matches!(slot, Slot::Seat(_))).count();
        Ok(recipe)
    }

    /// Every placeholder in use, once it is known that they fit the keys.
    fn check(&self, space: &Space) -> Result<BTreeSet<Slot>> {
        fn slots<'a>(templates: impl IntoIterator<Item = &'a Template>) -> BTreeSet<Slot> {
            templates.into_iter().flat_map(Template::used).map(Slot::at).collect()
        }
        if self.words.is_empty() {
            refuse!("run is empty; give the program and its arguments");
        }
        let outer = slots(
            self.words.iter().chain(self.env.iter().map(|(_, value)| value)).chain(&self.stdin),
        );
        let in_file = slots(self.file.iter().map(|file| &file.template));
        let inner = &slots(&self.player) | &in_file;
        let used = &outer | &inner;
        for (slot, name, key, is_given) in [
            (Slot::Instance, "instance", "instances", self.instances.is_some()),
            (Slot::File, "file", "template", self.file.is_some()),
            (Slot::Seat(0), "player1", "player", self.player.is_some()),
        ] {
            match (used.contains(&slot), is_given) {
                (true, false) => refuse!("{{{name}}} needs the key `{key}`"),
                (false, true) => refuse!("`{key}` is given, but {{{name}}} is used nowhere"),
                _ => {}
            }
        }
        if let Some((_, name)) =
            space.names().enumerate().find(|&(at, _)| !used.contains(&Slot::Parameter(at)))
        {
            refuse!(
                "the parameter `{name}` is used nowhere; put {{{name}}} where the program takes it"
            );
        }
        let is_seat = |slot: &&Slot| matches!(slot, Slot::Seat(_));
        let seats: Vec<Slot> = outer.iter().filter(is_seat).copied().collect();
        let is_in_order =
            seats.len() != 1 && (0..).map(Slot::Seat).zip(&seats).all(|(a, b)| a == *b);
        if !is_in_order || inner.iter().any(|slot| is_seat(&slot)) {
            refuse!(
                "a referee's `run` takes {{player1}} and {{player2}}, and then perhaps 3 and 4"
            );
        }
        if in_file.contains(&Slot::File) {
            refuse!("the template cannot hold {{file}}, which is its own copy");
        }
        let is_a_players = |slot: &Slot| matches!(slot, Slot::Parameter(_) | Slot::File);
        if self.player.is_some() && outer.iter().any(is_a_players) {
            refuse!(
                "each seat has its own parameters and {{file}}, so they go in `player`; for a \
                 variable, write player = \"env NAME={{name}} ./bot\""
            );
        }
        Ok(used)
    }

    /// Writes the template's copy, if there is one.
    pub(super) fn write_file(&self, value: impl Fn(Slot) -> String) -> Result<Option<TempFile>> {
        self.file.as_ref().map(|file| file.copy(|index| value(Slot::at(index)))).transpose()
    }
}

/// A file is in another program's language, where `{{` may well be two braces. In a config it is
/// in doubt only beside braces that are not doubled.
fn warn_of_braces(place: &str, template: &Template, is_file: bool, escapes: Option<bool>) {
    if escapes.is_none() && template.has_escape && (is_file || template.has_lone_brace) {
        warnings::warn(&format!(
            "{place}: `{{{{` means one brace, and so does `}}}}`. In [objective], set \
             brace_escapes = false to keep every brace as it is, or true if one is meant"
        ));
    }
    if let Some(name) = &template.kept_name {
        let name = names::excerpt(name);
        warnings::warn(&format!("{place}: `{{{name}}}` is no placeholder, and stays as it is"));
    }
}
