//! Flags that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::terminal::{self, note};
use crate::app::backend::Backend;
use crate::app::config::key_and_value;
use crate::cancel::Cancel;
use crate::error::{At, Error, Result, refuse};
use crate::json::Object;
use crate::report::{Figures, Report, Table};
use crate::search::Budget;
use crate::{files, limits, names};

/// The limits of a search.
#[derive(clap::Args)]
pub(super) struct BudgetFlags {
    /// Stop searching after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub(super) time: Option<Duration>,
    /// Stop searching after expanding this many nodes
    #[arg(long, value_name = "N")]
    pub(super) nodes: Option<u64>,
    /// Hold at most this much memory
    #[arg(long, value_name = "MB", default_value_t = limits::DEFAULT_SEARCH_MEGABYTES)]
    pub(super) memory: usize,
}

impl BudgetFlags {
    /// The budget, which has `default_time` when neither time nor nodes are given.
    pub(super) fn budget(&self, default_time: Option<Duration>) -> Budget {
        let time = self.time.or(default_time.filter(|_| self.nodes.is_none()));
        Budget { time, nodes: self.nodes, ..Budget::default() }.megabytes(self.memory)
    }
}

/// The size of the thread pool.
#[derive(clap::Args)]
pub(super) struct ThreadFlag {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
}

impl ThreadFlag {
    /// Sizes rayon's global pool, which all parallel work runs on.
    pub(super) fn apply(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let threads = limits::within("--threads", threads, 1..=limits::THREADS)?;
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(|error| {
            Error::failure(error).at(format_args!("cannot start {threads} threads"))
        })
    }
}

/// Where episodes are played.
#[derive(clap::Args)]
pub(super) struct BackendFlags {
    #[command(flatten)]
    threads: ThreadFlag,
    /// Play on the Dask cluster whose scheduler is here, as in tcp://HOST:8786
    #[arg(long, value_name = "ADDRESS")]
    dask: Option<String>,
}

impl BackendFlags {
    pub(super) fn open(&self, cancel: &Cancel) -> Result<Backend<'static>> {
        self.threads.apply()?;
        self.dask.as_ref().map_or(Ok(Backend::Threads), |address| Backend::dask(address, cancel))
    }
}

/// The notations that a command can print its tables in.
#[derive(clap::Args)]
pub(super) struct NotationFlags {
    /// Print the tables alone, as Markdown
    #[arg(long, conflicts_with_all = ["csv", "json", "latex"])]
    markdown: bool,
    /// Print the tables alone, as LaTeX
    #[arg(long, conflicts_with_all = ["csv", "json"])]
    latex: bool,
}

impl NotationFlags {
    pub(super) fn is_wanted(&self) -> bool {
        self.markdown || self.latex
    }

    pub(super) fn print(&self, tables: impl IntoIterator<Item = Table>) {
        let write = if self.markdown { Table::markdown } else { Table::latex };
        let tables = tables.into_iter().filter(|table| !table.is_empty());
        terminal::print(tables.map(|table| write(&table)).collect::<Vec<_>>().join("\n"));
    }
}

/// The files that a command can write its report to.
#[derive(clap::Args)]
pub(super) struct ReportFlags {
    /// Also write a self-contained HTML report
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    html: Option<PathBuf>,
    #[command(flatten)]
    svg: SvgFlag,
}

impl ReportFlags {
    pub(super) fn is_wanted(&self) -> bool {
        self.html.is_some() || self.svg.svg.is_some()
    }

    /// Refuses paths that cannot be written, before any work is done.
    pub(super) fn prepare(&self) -> Result<()> {
        if let Some(path) = &self.html {
            files::prepare_for(path)?;
        }
        self.svg.prepare()
    }

    pub(super) fn write(&self, title: &str, report: impl FnOnce() -> Report) -> Result<()> {
        if !self.is_wanted() {
            return Ok(());
        }
        let report = report();
        if let Some(path) = &self.html {
            write_report(path, report.html(title))?;
        }
        self.svg.write(|| report.into_figures())
    }
}

#[derive(clap::Args)]
pub(super) struct SvgFlag {
    /// Also write each figure, to PREFIX-NAME.svg
    #[arg(long, value_name = "PREFIX")]
    svg: Option<String>,
}

impl SvgFlag {
    pub(super) fn prepare(&self) -> Result<()> {
        match &self.svg {
            Some(prefix) => files::prepare_for(&figure_path(prefix, "NAME")),
            None => Ok(()),
        }
    }

    pub(super) fn write(&self, figures: impl FnOnce() -> Figures) -> Result<()> {
        let Some(prefix) = &self.svg else { return Ok(()) };
        for (name, figure) in figures() {
            write_report(&figure_path(prefix, &name), figure.svg())?;
        }
        Ok(())
    }
}

fn figure_path(prefix: &str, name: &str) -> PathBuf {
    format!("{prefix}-{name}.svg").into()
}

pub(super) fn write_report(path: &Path, text: String) -> Result<()> {
    files::write_atomically(path, text)?;
    note!("Wrote {}", path.display());
    Ok(())
}

/// Parses the path for an HTML report, which may replace an earlier report but no other file.
pub(super) fn report_path(text: &str) -> Result<PathBuf> {
    let (path, name) = (PathBuf::from(text), text.to_lowercase());
    if path.is_file() && !name.ends_with(".html") && !name.ends_with(".htm") {
        refuse!("it exists and is no .html file; choose another name");
    }
    Ok(path)
}

/// It is one value to clap, which would take a `Vec` for a flag that is given many times.
pub(super) type Chances = Box<[f64]>;

/// Parses a flag's value as probabilities between commas.
pub(super) fn chances(text: &str) -> Result<Chances> {
    if text.trim().strip_prefix("0,").is_some_and(|rest| rest != "1" && !rest.contains(['.', ',']))
    {
        refuse!("write a chance with a point, as in 0.25; a comma makes a list");
    }
    text.split(',').map(chance).collect()
}

/// Parses a flag's value as a probability.
pub(super) fn chance(text: &str) -> Result<f64> {
    let number =
        text.trim().parse().map_err(|_| Error::input("expected a chance, such as 0.25"))?;
    limits::within("the chance", number, 0.0..=1.0)
}

/// Parses a flag's value as a time in seconds.
pub(super) fn seconds(text: &str) -> Result<Duration> {
    let number = text.strip_suffix('s').unwrap_or(text).trim().parse();
    let number = number.map_err(|_| Error::input("expected seconds, such as 2 or 0.5"))?;
    limits::within("the time", number, 0.0..=limits::SECONDS).map(Duration::from_secs_f64)
}

#[derive(clap::Args)]
pub(super) struct SettingsFlag {
    /// Change a game setting, as in preview=1
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl SettingsFlag {
    /// Warns of any of these `keys`, which a bot's host decides.
    pub(super) fn warn_of_hosts_keys(&self, keys: &[&str]) -> Result<()> {
        for key in self.changes()?.keys().filter(|key| keys.contains(&key.as_str())) {
            note!("warning: --set {key} does nothing, since that is for the host to decide");
        }
        Ok(())
    }

    pub(super) fn changes(&self) -> Result<Object> {
        let change = |text: &String| {
            let (key, value) = key_and_value(text).at("--set")?;
            Ok((names::fold(key), value))
        };
        self.set.iter().map(change).collect()
    }
}
