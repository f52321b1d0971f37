//! Listing, following, starting, stopping and resuming runs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::tuners::check_is_built_in;
use super::{Nothing, Visit};
use crate::app::config::{Config, Draft};
use crate::app::runs::{RunView, Session};
use crate::app::shipped::{self, ConfigFiles};
use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Table};
use crate::limits::within;
use crate::names;
use crate::tune::{Allowance, Method, Record};

/// Bytes of a log in one answer.
const LOG_BYTES: u64 = 8 << 20;
const MOST_POPULATION: u64 = 10_000;

/// Every run. One that cannot be read has the status `damaged`, and its `problem`.
pub(crate) fn list(visit: &Visit<'_>, _: Nothing) -> Result<Vec<Table>> {
    let bench = visit.bench;
    let describe = |name: String| {
        let is_ours = bench.tuners.is_running(&name);
        let mut run = match bench.shelf.run(&name).and_then(|path| RunView::open(&path)) {
            Ok(view) => {
                let mut run = view.summary();
                run.insert("problem".into(), bench.tuners.failure(&name).into());
                run
            }
            Err(error) => json::table(json!({"status": "damaged", "problem": error.to_string()})),
        };
        run.extend(json::table(json!({"name": name, "can_stop": is_ours})));
        run
    };
    Ok(bench.shelf.runs().into_iter().map(describe).collect())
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
pub(crate) fn log(visit: &Visit<'_>, Follow { name, from }: Follow) -> Result<LogPart> {
    let path = visit.bench.shelf.run(&name)?.join("log.jsonl");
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

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Flags {
    optimizer: Option<Method>,
    generations: Option<u64>,
    population: Option<u64>,
    crossover: Option<f64>,
    mutation: Option<f64>,
    elites: Option<u64>,
    seed: Option<u32>,
}

/// Starts a run in a new folder, and gives its name.
pub(crate) fn start(visit: &Visit<'_>, Start { config, flags }: Start) -> Result<String> {
    within("population", flags.population.unwrap_or(1), 1..=MOST_POPULATION)?;
    let known = shipped::names_in::<ConfigFiles>();
    let name = &known[names::position("config", &config, &known)?];
    let (mut draft, mut command) = (Draft::built_in(name)?, format!("weightsmith tune {name}"));
    for (key, value) in json::table(&flags).into_iter().filter(|(_, value)| !value.is_null()) {
        command += &format!(" --{key} {}", value.to_string().trim_matches('"'));
        draft.set(&key, value);
    }
    draft.set_allowance(Allowance { generations: flags.generations, ..Allowance::default() });
    draft.set("made_by", command);
    let config = Config::resolve(draft)?;
    let has_ga_flags = flags.crossover.or(flags.mutation).is_some() || flags.elites.is_some();
    if has_ga_flags && config.settings.method != Method::Ga {
        refuse!("crossover, mutation and elites belong to the GA; choose that optimizer");
    }
    visit.bench.tuners.start(|| Session::start_under(config, visit.bench.shelf.folder()))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resume {
    name: String,
    /// A new total.
    generations: Option<u64>,
}

pub(crate) fn resume(visit: &Visit<'_>, Resume { name, generations }: Resume) -> Result<String> {
    let path = visit.bench.shelf.run(&name)?;
    check_is_built_in(&RunView::open(&path)?.config)?;
    let allowance = Allowance { generations, ..Allowance::default() };
    visit.bench.tuners.start(|| Session::resume(&path, allowance))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stop {
    name: String,
}

/// Stops a run that the page started, and answers once it is saved.
pub(crate) fn stop(visit: &Visit<'_>, Stop { name }: Stop) -> Result<Value> {
    visit.bench.tuners.stop(&name).map(|()| name.into())
}
