//! Listing, following, starting, stopping and resuming runs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::puzzle::MOST_NODES;
use super::tuners::check_is_built_in;
use super::{Context, Nothing};
use crate::app::config::{Draft, Overrides};
use crate::app::fit::FitView;
use crate::app::runs::{Place, RunView, Session, account, folder};
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::limits::within;
use crate::shipped;
use crate::tune::{Method, Record, RunBudget};
use crate::{games, names};

/// Bytes of a log in one answer.
const LOG_BYTES: u64 = 8 << 20;
const MOST_COMPARED: usize = 1000;
const MOST_POPULATION: usize = 10_000;

/// Every run. One that cannot be read has the status `damaged`, and its `problem`.
pub(crate) fn list(context: &Context<'_>, _: Nothing) -> Result<Vec<Object>> {
    let bench = context.bench;
    let summary = |name: &str| -> Result<Object> {
        let path = bench.store.run(name)?;
        if folder::is_fit(&path) {
            return Ok(FitView::open(&path)?.listing());
        }
        let view = RunView::open(&path)?;
        let mut run = view.summary();
        run.insert("problem".into(), bench.tuners.failure(name).or(view.problem).into());
        run.insert("score".into(), view.verdict.map(|verdict| verdict.held_out.to_string()).into());
        Ok(run)
    };
    let describe = |name: String| {
        let is_ours = bench.tuners.is_running(&name);
        let mut run = summary(&name).unwrap_or_else(|error| {
            json::object(json!({"status": "damaged", "problem": error.to_string()}))
        });
        // It tells a run from an earlier one of the same name.
        let edition =
            bench.store.configured(&name).and_then(|at| at.duration_since(UNIX_EPOCH).ok());
        run.extend(json::object(json!({
            "word": names::path_word(&bench.store.folder().join(&name)),
            "edition": edition.map(|since| since.as_nanos().to_string()),
            "name": name,
            "can_stop": is_ours,
        })));
        run
    };
    Ok(bench.store.runs().into_iter().map(describe).collect())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Report {
    names: Vec<String>,
}

/// What `inspect` says of the first run, and of them all side by side.
pub(crate) fn report(context: &Context<'_>, Report { names }: Report) -> Result<Value> {
    within("the number of runs", names.len(), 1..=MOST_COMPARED)?;
    let store = &context.bench.store;
    let paths: Vec<_> = names.iter().map(|name| store.run(name)).collect::<Result<_>>()?;
    account(&paths, store.folder())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Named {
    name: String,
}

/// What `inspect` says of a fit.
pub(crate) fn fit(context: &Context<'_>, Named { name }: Named) -> Result<Value> {
    Ok(FitView::open(&context.bench.store.run(&name)?)?.account())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Follow {
    name: String,
    /// The `next` of the last answer.
    #[serde(default)]
    from: u64,
}

#[derive(Serialize)]
pub(crate) struct LogPart {
    records: Vec<Record<Box<RawValue>>>,
    next: u64,
    has_more: bool,
}

/// The log's whole lines from a byte on, so that following a run costs only what is new.
pub(crate) fn log(context: &Context<'_>, Follow { name, from }: Follow) -> Result<LogPart> {
    let path = context.bench.store.run(&name)?.join("log.jsonl");
    let mut bytes = Vec::new();
    let read = File::open(&path).and_then(|mut file| {
        file.seek(SeekFrom::Start(from))?;
        file.take(LOG_BYTES).read_to_end(&mut bytes)
    });
    if let Some(error) = read.err().filter(|error| error.kind() != io::ErrorKind::NotFound) {
        return Err(Error::input(error).at(path.display()));
    }
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    let records = serde_json::Deserializer::from_slice(&bytes[..whole]).into_iter();
    let records = records.collect::<Result<_, _>>().map_err(Error::input);
    Ok(LogPart {
        records: records.at("it is damaged").at(path.display())?,
        next: from + whole as u64,
        has_more: whole > 0 && bytes.len() as u64 == LOG_BYTES,
    })
}

/// A built-in config, and the flags of `tune` that change it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Start {
    config: String,
    #[serde(default)]
    flags: Flags,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Flags {
    optimizer: Option<Method>,
    generations: Option<u64>,
    episodes: Option<u64>,
    population: Option<usize>,
    crossover: Option<f64>,
    mutation: Option<f64>,
    elites: Option<usize>,
    seed: Option<u32>,
}

/// Starts a run in a new folder, and gives its name.
pub(crate) fn start(context: &Context<'_>, Start { config, flags }: Start) -> Result<String> {
    within("population", flags.population.unwrap_or(1), 1..=MOST_POPULATION)?;
    let known = shipped::CONFIGS.names();
    let name = &known[names::position("config", &config, &known)?];
    let Flags { optimizer, generations, episodes, population, crossover, mutation, elites, seed } =
        flags;
    let (budget, seed) = (RunBudget { generations, episodes, seconds: None }, seed.map(u64::from));
    let mut overrides = Overrides { budget, optimizer, population, seed, ..Overrides::default() };
    let elites = elites.map(|count| count as f64);
    for (key, value) in [("crossover", crossover), ("mutation", mutation), ("elites", elites)] {
        if let Some(value) = value {
            overrides.set_ga_rate(key, value);
        }
    }
    let config = overrides.new_run(name, Draft::built_in(name)?)?;
    let folder = context.bench.store.folder();
    context.bench.tuners.start(folder, || Session::start(config, Place::Under(folder)))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resume {
    name: String,
    /// A new total.
    generations: Option<u64>,
    episodes: Option<u64>,
}

pub(crate) fn resume(
    context: &Context<'_>,
    Resume { name, generations, episodes }: Resume,
) -> Result<String> {
    let path = context.bench.store.run(&name)?;
    check_is_built_in(&RunView::open(&path)?.config)?;
    let budget = RunBudget { generations, episodes, seconds: None };
    context.bench.tuners.start(context.bench.store.folder(), || Session::resume(&path, budget))
}

/// Stops a run that the page started, and answers once it is saved.
pub(crate) fn stop(context: &Context<'_>, Named { name }: Named) -> Result<Value> {
    context.bench.tuners.stop(&name).map(|()| name.into())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Preview {
    weights: String,
    seed: u32,
}

/// A short game by a run's best weights so far. It is kept cheap, because the run needs the cores.
pub(crate) fn preview(
    context: &Context<'_>,
    Preview { weights: name, seed }: Preview,
) -> Result<Object> {
    let weights = context.bench.store.weights(&name)?;
    let Some(game) = weights.game().and_then(|game| games::named(game).ok()) else {
        refuse!("only a built-in game can be watched");
    };
    let budget = context.budget().time(Duration::from_secs(1)).nodes(MOST_NODES);
    let mut answer = json::object((game.preview)(&weights, seed.into(), &budget).at(&name)?);
    answer.insert("game".into(), game.name.into());
    Ok(answer)
}
