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

/// The placeholders besides the parameters. `{binary}` is one only beside `build`, since a program
/// that has none may have a parameter of that name.
const BUILT_IN: [(&str, Slot); 8] = [
    ("seed", Slot::Seed),
    ("instance", Slot::Instance),
    ("file", Slot::File),
    ("player1", Slot::Seat(0)),
    ("player2", Slot::Seat(1)),
    ("player3", Slot::Seat(2)),
    ("player4", Slot::Seat(3)),
    ("binary", Slot::Binary),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Seed,
    Instance,
    File,
    Binary,
    Seat(usize),
    /// A parameter, or one cell of a table, by its index.
    Parameter(usize),
    /// A whole table, by its index among the space's variables.
    Table(usize),
}

/// Each placeholder's name and meaning.
fn placeholders(space: &Space, has_build: bool) -> Result<Vec<(String, Slot)>> {
    let built_in = BUILT_IN.into_iter().filter(|&(_, slot)| has_build || slot != Slot::Binary);
    let is_taken = |name: &&str| built_in.clone().any(|(taken, _)| taken == *name);
    if let Some(name) = space.variables().map(|variable| variable.name).find(is_taken) {
        refuse!("`{{{name}}}` has a meaning of its own; give that parameter another name");
    }
    let parameters = space.names().zip((0..).map(Slot::Parameter));
    let tables = space.variables().zip(0..).filter(|(variable, _)| variable.is_table());
    let tables = tables.map(|(table, index)| (table.name, Slot::Table(index)));
    Ok(built_in.chain(tables).chain(parameters).map(|(name, slot)| (name.into(), slot)).collect())
}

pub(super) struct Recipe {
    /// What each placeholder's index in a template stands for.
    pub(super) slots: Vec<Slot>,
    pub(super) words: Vec<Template>,
    pub(super) build: Option<Vec<Template>>,
    pub(super) env: Vec<(String, Template)>,
    pub(super) stdin: Option<Template>,
    pub(super) file: Option<TemplateFile>,
    pub(super) player: Option<Template>,
    pub(super) instances: Option<Instances>,
    pub(super) score: Option<Pattern>,
    /// The seats that a referee is given, or 0.
    pub(super) seats: usize,
    /// Whether the program is given a seed or an instance, so that its games may differ.
    pub(super) varies: bool,
}

impl Recipe {
    pub(super) fn read(settings: &ProgramSettings, space: &Space) -> Result<Self> {
        let (keys, folder) = (&settings.for_run, &settings.folder);
        let (known, slots): (Vec<String>, Vec<Slot>) =
            placeholders(space, keys.build.is_some())?.into_iter().unzip();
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
        let words = |key: &str, words: &[String]| {
            if words.is_empty() {
                refuse!("{key} is empty; give the program and its arguments");
            }
            words.iter().map(|word| parse(key, word)).collect()
        };
        let mut recipe = Self {
            slots,
            words: words("run", settings.run.as_deref().unwrap_or_default())?,
            build: keys.build.as_deref().map(|build| words("build", build)).transpose()?,
            env: keys.env.iter().flatten().map(variable).collect::<Result<_>>()?,
            stdin: keys.stdin.as_ref().map(|text| parse("stdin", text)).transpose()?,
            file: keys.template.as_ref().map(file).transpose().at("template")?,
            player: keys.player.as_ref().map(|text| parse("player", text)).transpose()?,
            instances: Instances::find(keys, folder)?,
            score: keys.score.as_deref().map(Pattern::new).transpose().at("score")?,
            seats: 0,
            varies: false,
        };
        let used = recipe.check(space)?;
        recipe.seats = used.iter().filter(|slot| matches!(slot, Slot::Seat(_))).count();
        recipe.varies = used.contains(&Slot::Seed) || used.contains(&Slot::Instance);
        Ok(recipe)
    }

    pub(super) fn slots_in<'a>(
        &self,
        templates: impl IntoIterator<Item = &'a Template>,
    ) -> BTreeSet<Slot> {
        templates.into_iter().flat_map(Template::used).map(|index| self.slots[index]).collect()
    }

    /// Every placeholder in use, once it is known that they fit the keys.
    fn check(&self, space: &Space) -> Result<BTreeSet<Slot>> {
        let env = self.env.iter().map(|(_, value)| value);
        let outer = self.slots_in(self.words.iter().chain(env).chain(&self.stdin));
        let in_file = self.slots_in(self.file.iter().map(|file| &file.template));
        let (in_player, in_build) =
            (self.slots_in(&self.player), self.slots_in(self.build.iter().flatten()));
        let inner = &(&in_player | &in_file) | &in_build;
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
        check_all_are_used(space, &used)?;
        let is_played = outer.contains(&Slot::Binary) || in_player.contains(&Slot::Binary);
        if self.build.is_some() && !(in_build.contains(&Slot::Binary) && is_played) {
            refuse!(
                "`build` must write its program to {{binary}}, and `run` or `player` must use that"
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
        if in_file.contains(&Slot::File) || in_file.contains(&Slot::Binary) {
            refuse!("the template cannot hold {{file}}, which is its own copy, nor {{binary}}");
        }
        let is_a_players =
            |slot: &Slot| !matches!(slot, Slot::Seed | Slot::Instance | Slot::Seat(_));
        if self.player.is_some() && outer.iter().any(is_a_players) {
            refuse!(
                "each seat has its own parameters, {{file}} and {{binary}}, so they go in `player`; for a \
                 variable, write player = \"env NAME={{name}} ./bot\""
            );
        }
        Ok(used)
    }

    /// Writes the template's copy, if there is one.
    pub(super) fn write_file(&self, value: impl Fn(Slot) -> String) -> Result<Option<TempFile>> {
        self.file.as_ref().map(|file| file.copy(|index| value(self.slots[index]))).transpose()
    }
}

/// A table may be used whole, or cell by cell.
fn check_all_are_used(space: &Space, used: &BTreeSet<Slot>) -> Result<()> {
    for (index, variable) in space.variables().enumerate() {
        let is_missing = |&at: &usize| !used.contains(&Slot::Parameter(at));
        if let Some(at) =
            variable.range().find(is_missing).filter(|_| !used.contains(&Slot::Table(index)))
        {
            let is_whole = variable.range().all(|at| is_missing(&at));
            let name = if is_whole { variable.name } else { &space.parameters()[at].name };
            refuse!(
                "the parameter `{name}` is used nowhere; put {{{name}}} where the program takes it"
            );
        }
    }
    Ok(())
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
