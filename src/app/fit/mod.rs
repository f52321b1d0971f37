//! `fit`: from rows to a run folder, and that folder for a reader.

mod game_rows;
mod record;
mod report;
mod start;
mod verdict;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

pub(crate) use self::game_rows::GameRows;
pub(crate) use self::record::FitView;
use self::record::{Record, TableColumns};
pub(crate) use self::start::Start;
use super::runs::folder::{self, Folder};
use crate::error::{At, Error, Result};
use crate::fit::{self, Columns, Fitted, Loss, Reader, Rows, Task};
use crate::weights::Weights;
use crate::{files, json};

/// The folder that a fit goes into, under a new name, unless it is given one.
const RUNS: &str = "runs";

pub(crate) enum Source {
    File(PathBuf),
    StandardInput,
    /// Rows that we made, and what to call them.
    Text(String, String),
}

pub(crate) struct Request {
    pub(crate) loss: Loss,
    pub(crate) columns: Columns,
    pub(crate) start: Start,
    pub(crate) pull: Option<f64>,
    pub(crate) scale: Option<f64>,
    pub(crate) out: Option<PathBuf>,
    /// The command that repeats it.
    pub(crate) made_by: String,
}

impl Request {
    /// Refuses now what would otherwise be refused after the work.
    pub(crate) fn check(&self) -> Result<()> {
        self.out.as_deref().map_or(Ok(()), folder::check_is_unused)
    }

    /// Fits the rows of `sources`, and saves the result in a new folder.
    pub(crate) fn fit(&self, sources: Vec<Source>) -> Result<FitView> {
        let began = Instant::now();
        let rows = self.read(sources)?;
        let terms = self.start.terms(&rows)?;
        let repair = |values| self.start.nearest_allowed(values);
        let task = Task { terms: &terms, pull: self.pull, scale: self.scale, repair: &repair };
        let fitted = fit::fit(&rows, &task);

        let best = self.with_notes(self.start.named(&rows.names, &fitted.weights)?, &rows, &fitted);
        let record = Record::new(self, &rows, &terms, fitted, began.elapsed());
        let path = match &self.out {
            Some(path) => path.clone(),
            None => folder::numbered(Path::new(RUNS), "fit")?,
        };
        let folder = Folder::create(&path)?;
        // The record goes first, so that a config is never taken for a run that can be resumed.
        folder.write(folder::FIT, format!("{:#}\n", json::value(&record)))?;
        folder.write(folder::BEST, best.file_text())?;
        if let Some(config) = &self.start.config {
            folder.write(folder::CONFIG, config.to_toml_in(&path)?)?;
        }
        Ok(FitView { name: path.display().to_string(), record, best })
    }

    fn read(&self, sources: Vec<Source>) -> Result<Rows> {
        let mut reader = Reader::new(self.loss, self.columns.clone(), self.start.vocabulary());
        for source in sources {
            match source {
                Source::File(path) => {
                    let name = path.display().to_string();
                    reader.read(&name, File::open(&path).map_err(Error::input).at(&name)?)?;
                }
                Source::StandardInput => reader.read("standard input", std::io::stdin())?,
                Source::Text(name, text) => reader.read(&name, text.as_bytes())?,
            }
        }
        reader.finish()
    }

    fn with_notes(&self, mut best: Weights, rows: &Rows, fitted: &Fitted) -> Weights {
        if let Some((config, game)) = self.start.config.as_ref().zip(self.start.game()) {
            best =
                best.with_note("game", game.name).with_note("tuned_for", config.spec().settings());
        }
        let made_by = json!({
            "command": self.made_by,
            "version": env!("CARGO_PKG_VERSION"),
            "loss": self.loss,
            "rows": rows.count(),
            "pull": fitted.pull,
            "scale": fitted.scale.points,
        });
        best.with_note("made_by", made_by)
    }

    fn table_columns(&self) -> TableColumns {
        let tables = self.start.config.iter().flat_map(|config| config.space().variables());
        tables.filter_map(|table| Some((table.name.into(), table.columns()?))).collect()
    }
}

/// The record and the weights in the folder at `path`.
fn load(path: &Path) -> Result<(Record, Weights)> {
    let file = path.join(folder::FIT);
    let read = |text: String| {
        let document = json::parse(&text)?;
        files::check_format(document["format"].as_u64().unwrap_or(files::FORMAT))?;
        json::typed(document)
    };
    let record = files::read_text(&file).and_then(read).at(file.display())?;
    Ok((record, Weights::load(path.join(folder::BEST))?))
}
