//! Weights by the page's names for them, and on their way in and out.

use std::path::PathBuf;

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Context;
use super::documents::Document;
use super::store::RunStore;
use crate::app::export::{self, Form};
use crate::error::{At, Error, Result, refuse};
use crate::games::{self, BuiltIn};
use crate::json::Object;
use crate::names::{excerpt, for_file, unmistakable};
use crate::shipped;
use crate::weights::Weights;
use crate::{files, limits};

/// Marks a name of weights as a run's, as in `run:tetris-1`.
const RUN: &str = "run:";
/// Marks it as a file's at the top of the runs folder, as in `file:mine.json`.
const FILE: &str = "file:";
/// The notes that still hold after an edit. A score, a command or a credit does not.
const LASTING_NOTES: [&str; 3] = ["formulas", "tuned_for", "tasks"];

impl RunStore {
    /// Built-in weights by their name, a run's or a file's.
    pub(super) fn weights(&self, name: &str) -> Result<Weights> {
        match (name.strip_prefix(RUN), name.strip_prefix(FILE)) {
            (Some(run), _) => Weights::load(self.run(run)?.join(files::BEST)),
            (_, Some(file)) => Weights::load(self.document("file", file)?),
            _ => shipped::built_in_weights(name),
        }
    }

    /// What the command line calls the weights of this `name`.
    pub(super) fn source(&self, name: &str) -> PathBuf {
        let inside = name.strip_prefix(RUN).or(name.strip_prefix(FILE));
        inside.map_or(name.into(), |entry| self.folder().join(entry))
    }

    /// All the weights that can be read, with their names.
    pub(super) fn all_weights(&self, documents: &[(String, Document)]) -> Vec<(String, Weights)> {
        let read = |name: String| self.weights(&name).ok().map(|weights| (name, weights));
        let built_in = shipped::WEIGHTS.names().into_iter().filter_map(read);
        let saved = documents.iter().filter_map(|(name, document)| match document {
            Document::Weights(weights) => Some((format!("{FILE}{name}"), weights.clone())),
            _ => None,
        });
        let of_runs = self.runs().into_iter().filter_map(|run| read(format!("{RUN}{run}")));
        built_in.chain(saved).chain(of_runs).collect()
    }

    /// The weights in `table`, which the user made of those called `name`.
    pub(super) fn edited(&self, name: &str, game: &BuiltIn, table: Object) -> Result<Weights> {
        // The table is whole, so an edit outlives the run that it began from.
        let base = self.weights(name).ok().filter(|weights| weights.check_game(game.name).is_ok());
        let notes = LASTING_NOTES.iter().filter_map(|key| Some((key, base.as_ref()?.note(key)?)));
        let weights = Weights::from_json(json!({"game": game.name, "weights": table}))?;
        Ok(notes.fold(weights, |weights, (key, note)| weights.with_note(key, note)))
    }

    /// Saves `weights` as `stem`.json, and gives their name unless another file has it.
    fn keep(&self, stem: &str, weights: &Weights) -> Result<Option<String>> {
        let (file, name) = (format!("{stem}.json"), format!("{FILE}{stem}.json"));
        let is_there = self.weights(&name).is_ok_and(|stored| stored == *weights);
        let is_kept =
            is_there || files::write_new(&self.folder().join(file), &weights.file_text())?;
        Ok(is_kept.then_some(name))
    }
}

/// A file's name without its ending.
fn stem(name: &str) -> &str {
    let parts = name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("json"));
    parts.map_or(name, |(stem, _)| stem)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    name: String,
    game: String,
    /// The weights that the edit began from.
    weights: String,
    edited: Object,
}

/// Saves edited weights in a new file, and gives their name.
pub(crate) fn save(context: &Context<'_>, request: Save) -> Result<String> {
    let (store, game) = (&context.bench.store, games::named(&request.game)?);
    let stem = stem(request.name.trim());
    if stem.is_empty() || for_file(stem) != stem.replace(' ', "-") {
        refuse!("the name must be 1 to 60 letters, digits, spaces, `-` or `_`");
    }
    let about = format!("Edited by hand, from {}", store.source(&request.weights).display());
    let weights = store.edited(&request.weights, game, request.edited)?.with_note("about", about);
    game.fit(&weights)?;
    let taken = || Error::input(format_args!("{stem}.json is taken; choose another name"));
    store.keep(stem, &weights)?.ok_or_else(taken)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Open {
    /// The file's own.
    name: String,
    game: String,
    text: String,
}

/// Copies a user's weights into the runs folder, where commands can name them, and gives the name.
pub(crate) fn open(context: &Context<'_>, Open { name, game, text }: Open) -> Result<String> {
    let text = files::read_up_to(text.as_bytes(), limits::FILE_BYTES)?;
    let weights = Weights::parse(&text).at(excerpt(&name))?;
    games::named(&game)?.fit(&weights).at(excerpt(&name))?;
    let base =
        Some(for_file(stem(&name))).filter(|stem| !stem.is_empty()).unwrap_or("weights".into());
    let stems = [base.clone()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
    let mut kept = stems.filter_map(|stem| context.bench.store.keep(&stem, &weights).transpose());
    kept.next().expect("there are numbers enough")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Export {
    weights: String,
    /// One of `export --as`. Without it, the weights file itself.
    form: Option<String>,
}

/// What `export` prints, and a name for the file.
pub(crate) fn export(
    context: &Context<'_>,
    Export { weights: name, form }: Export,
) -> Result<Value> {
    let (weights, path) = (context.bench.store.weights(&name)?, context.bench.store.source(&name));
    let stem = for_file(stem(&path.file_name().unwrap_or_default().to_string_lossy()));
    let Some(form) = form else {
        let text = weights.file_text();
        return Ok(json!({"file": format!("{stem}.json"), "text": text, "warnings": []}));
    };
    let (form, source) = (Form::from_str(&form, true).map_err(Error::input)?, unmistakable(&path));
    let ending = match form {
        Form::Python | Form::PythonPlayer => "py",
        Form::Js | Form::JsPlayer => "js",
        Form::Rust => "rs",
        Form::C => "h",
        Form::Env => "env",
        Form::Args | Form::Uci | Form::Openbench => "txt",
    };
    Ok(json!({
        "file": format!("{stem}.{ending}"),
        "text": export::export(&source, &weights, form)?,
        "warnings": export::warnings(&source, &weights, form)?,
    }))
}
