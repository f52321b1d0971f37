//! `weightsmith ask-tell`, which the Python module starts.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;

use super::Status;
use super::terminal::say;
use crate::app::backend::Backend;
use crate::app::config::{Config, Draft};
use crate::app::runs::{Event, Place, Session};
use crate::cancel::Cancel;
use crate::error::{At, Error, Result, refuse};
use crate::evaluate::by_job;
use crate::json::Object;
use crate::tune::{Episode, Evaluator, Job, RunBudget, Space};
use crate::{names, seed};

const BUDGETS: [&str; 3] = ["generations", "episodes", "time"];

/// Tune a game that the caller plays, over standard streams. The lines are private to one version
#[derive(clap::Args)]
pub(super) struct Args {}

/// The caller's first line.
#[derive(Deserialize)]
struct Request {
    config: Object,
    folder: PathBuf,
    resume: bool,
}

fn read_line<T: serde::de::DeserializeOwned>() -> Result<T> {
    let line = std::io::stdin().lines().next().ok_or_else(Error::interrupted)?;
    serde_json::from_str(&line.map_err(Error::input)?).map_err(Error::input)
}

/// Asks the caller for each batch of games, and waits for their scores, or for null to stop.
struct Caller(Space);

impl Evaluator for Caller {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        let job = |job: &Job<'_>| {
            let seeds: Vec<u64> = job.seeds.iter().copied().map(seed::short).collect();
            json!([self.0.named(job.weights).to_table(), seeds])
        };
        say!("{}", json!({"jobs": jobs.iter().map(job).collect::<Vec<_>>()}));
        let scores = read_line::<Option<Vec<f64>>>()?.ok_or_else(Error::interrupted)?;
        Ok(by_job(jobs, scores.into_iter().map(Episode::new)))
    }
}

/// Refuses any of the `given` keys that `asked` has another value for than the `run`.
fn check_settings(given: &[String], asked: &Config, run: &Config) -> Result<()> {
    let (asked, run) = (asked.to_table(), run.to_table());
    // The parameters have a check of their own.
    let is_setting = |key: &str| key != "parameters" && !BUDGETS.contains(&key);
    let is_changed = |key: &&String| is_setting(key) && asked.get(*key) != run.get(*key);
    if let Some(key) = given.iter().find(is_changed) {
        let was = run.get(key).map_or("none".into(), |value| names::excerpt(&value.to_string()));
        refuse!("the run has `{key}` = {was}, and a resume can change only its budget");
    }
    Ok(())
}

pub(super) fn run(_: Args) -> Result<Status> {
    let Request { config, folder, resume } = read_line()?;
    let given: Vec<String> = config.keys().map(|key| names::fold(key)).collect();
    let has_budget = given.iter().any(|key| BUDGETS.contains(&key.as_str()));
    let config = Config::read(Draft::of_table(config, "")?)?;
    let caller = Caller(config.space().clone());
    let mut session = if resume {
        let budget = if has_budget { config.settings.budget } else { RunBudget::default() };
        let check = |run: &Config| {
            if !run.is_of(&config.spec().settings(), config.space()) {
                refuse!("the run in {} has other parameters or another goal", folder.display());
            }
            check_settings(&given, &config, run).at(folder.display())
        };
        Session::resume_if(&folder, budget, &check)?
    } else {
        Session::start(config, Place::In(&folder))?
    };
    let mut next_line = Instant::now();
    session.run(&Backend::Caller(&caller), &Cancel::new(), &mut |event| match event {
        Event::Generation { record, progress } if Instant::now() >= next_line => {
            say!("{}", json!({"progress": [progress, record.generation, record.mean]}));
            next_line = Instant::now() + Duration::from_millis(100);
        }
        Event::Warning(warning) => say!("{}", json!({"warning": warning})),
        _ => {}
    })?;
    Ok(Status::Done)
}
