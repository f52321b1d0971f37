//! `weightsmith tune`.

mod new_run;
mod progress;

use std::path::{Path, PathBuf};
use std::time::Duration;

use self::new_run::NewRun;
use self::progress::Progress;
use super::Status;
use super::flags::{self, BackendFlags};
use super::terminal::{self, note, say};
use crate::app::backend::Backend;
use crate::app::config::Config;
use crate::app::runs::{self, RunView, Session};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::files;
use crate::names::path_word;
use crate::tune::{RunBudget, Verdict};

/// Evolve weights by playing, and save the best
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  weightsmith tune --generations 200
  weightsmith tune --parameter depth=1..8 --episodes 1000 -- ./bot --depth {depth} --seed {seed}
  weightsmith tune tetris-10x10 --optimizer ce --time 60
  weightsmith tune tetris-10x10 --generations 30 --seed 1..10 --optimizer ga,cma,ce
  weightsmith tune --generations 30 --seed 1..3 --mutation 0.02,0.2 --set selection=rank,roulette
  weightsmith tune --resume runs/tetris-1 --generations 400"
)]
pub(super) struct Args {
    #[command(flatten)]
    new: NewRun,
    /// Go on with the run or runs in this folder, or extend them with a larger budget
    #[arg(long, value_name = "DIR", conflicts_with = "NewRun")]
    resume: Option<PathBuf>,
    /// End after this many generations in all
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// Play at most this many episodes in all, held-out ones included
    #[arg(long, value_name = "N")]
    episodes: Option<u64>,
    /// End after about this long in all
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    time: Option<Duration>,
    /// Stop after this generation as Ctrl-C would, and leave the run to be resumed
    #[arg(long, value_name = "N")]
    stop_after: Option<u64>,
    /// Print the result as JSON: best.json, with the run's folder under `run`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    backend: BackendFlags,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let seconds = args.time.map(|time| time.as_secs_f64());
    let budget = RunBudget { generations: args.generations, episodes: args.episodes, seconds };
    let cancel = terminal::catch_interrupts();
    let backend = args.backend.open(&cancel)?;
    let tuning = Tuning { backend, cancel, stop_after: args.stop_after, json: args.json };
    match args.resume {
        Some(folder) if runs::runs_at(&folder) == [&*folder] => {
            tuning.one(Session::resume(&folder, budget)?)
        }
        Some(folder) => tuning.study(&folder, &runs::runs_at(&folder), budget),
        None => match <[_; 1]>::try_from(args.new.configs(budget, &tuning.cancel)?) {
            Ok([(_, config)]) => tuning.one(Session::start(config, args.new.place())?),
            Err(configs) => {
                let (folder, paths) = runs::create_study(configs, args.new.place())?;
                tuning.study(&folder, &paths, RunBudget::default())
            }
        },
    }
    .map(|()| Status::Done)
}

struct Tuning {
    backend: Backend<'static>,
    cancel: Cancel,
    stop_after: Option<u64>,
    json: bool,
}

impl Tuning {
    fn one(&self, mut session: Session) -> Result<()> {
        let folder = path_word(session.path());
        if let Some(verdict) = self.finish(&mut session, &folder)?.filter(|_| !self.json) {
            print_result(&session, &verdict, &folder);
        }
        Ok(())
    }

    fn study(&self, folder: &Path, paths: &[PathBuf], budget: RunBudget) -> Result<()> {
        let folder = path_word(folder);
        for path in paths {
            self.finish(&mut Session::resume(path, budget)?, &folder)?;
        }
        if !self.json {
            let report =
                runs::report(&RunView::open_for_charts(paths)?).terminal(terminal::has_colour());
            terminal::paint(report);
            say!("\nNext:\n  weightsmith inspect {folder} --html study.html");
        }
        Ok(())
    }

    /// Runs `session` to its end, or to `--stop-after`. If it stops, resuming `to_resume` goes on.
    fn finish(&self, session: &mut Session, to_resume: &str) -> Result<Option<Verdict>> {
        session.stop_after = self.stop_after;
        let folder = path_word(session.path());
        let Config { name, settings, .. } = &session.config;
        let (method, population) = (settings.method, settings.population);
        note!("Tuning {name} with {method}, population {population}, in {folder}");

        let mut progress = Progress::new();
        let outcome = session.run(&self.backend, &self.cancel, &mut |event| progress.show(event));
        drop(progress);
        let outcome = outcome.inspect_err(|error| {
            if error.is_of_game() && session.config.spec().game().is_none() {
                note!("To change the program's command, folder or timeout, edit {folder}/config.toml.");
            }
            note!("The run stopped, and nothing is lost. Go on with: weightsmith tune --resume {to_resume}");
        });
        let verdict = match outcome {
            Err(error) if error.kind() == ErrorKind::Interrupted && !self.cancel.is_cancelled() => {
                return Ok(None);
            }
            outcome => outcome?,
        };
        if self.json {
            let best = session.answer(&verdict).with_note("run", session.path().to_string_lossy());
            say!("{}", best.to_json());
        }
        Ok(Some(verdict))
    }
}

fn print_result(session: &Session, verdict: &Verdict, folder: &str) {
    let config = &session.config;
    let weights = runs::answer_text(config.space(), verdict, terminal::has_colour());
    terminal::paint(weights);
    say!("\n{}\n", runs::verdict_lines(verdict, config, folder).join("\n"));

    let best = path_word(&session.path().join(files::BEST));
    say!("The weights are in {best}. Next:\n  weightsmith inspect {folder}");
    let next_steps = config.spec().game().map_or(&[][..], |game| game.next_steps);
    next_steps.iter().for_each(|step| say!("  weightsmith {}", step.replace("{}", &best)));
    if config.objective().has_opponent() {
        say!("  weightsmith match {folder} {folder} start");
    } else if next_steps.is_empty() {
        say!("  weightsmith eval {folder}");
    }
    if let Some(form) = config.spec().typed_settings().export_form() {
        say!("  weightsmith export {folder} --as {form}");
    }
}
