//! `weightsmith tune`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Status;
use super::flags::{self, BackendFlags};
use super::terminal::{self, note, say};
use crate::app::config::{Config, Draft, Overrides};
use crate::app::runs::{self, Event, Place, Session};
use crate::error::{At, ErrorKind, Result};
use crate::json;
use crate::names::quoted;
use crate::report::{Table, short};
use crate::tune::{RunBudget, Verdict};

/// Evolve weights by playing, and save the best
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  weightsmith tune --generations 200
  weightsmith tune tetris-10x10 --optimizer ce --time 60
  weightsmith tune --resume runs/tetris-1 --generations 400"
)]
pub(super) struct Args {
    #[command(flatten)]
    new: NewRun,
    /// Go on with the run in this folder, or extend it with a larger budget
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
    /// Print the result as JSON: best.json, with the run's folder under `run`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    backend: BackendFlags,
}

#[derive(clap::Args)]
struct NewRun {
    /// A TOML file, or the name of a built-in config [default: tetris]
    config: Option<String>,
    /// The genetic algorithm, CMA-ES, noisy cross-entropy or SPSA
    #[arg(long, value_name = "ga|cma|ce|spsa")]
    optimizer: Option<String>,
    /// Candidates in a generation
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    /// Games that each candidate plays in a generation
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The GA's chance that a child has two parents
    #[arg(long, value_name = "P", value_parser = flags::chance)]
    crossover: Option<f64>,
    /// The GA's chance that a gene mutates
    #[arg(long, value_name = "P", value_parser = flags::chance)]
    mutation: Option<f64>,
    /// How many of the GA's best go on unchanged
    #[arg(long, value_name = "N")]
    elites: Option<usize>,
    /// Start from these weights
    #[arg(long, value_name = "WEIGHTS")]
    from: Option<String>,
    /// Change any key of the config, as in rows=10
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The seed that all of the run's luck comes from [default: 1]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    /// The run's folder [default: a new one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl NewRun {
    fn start(self, budget: RunBudget) -> Result<Session> {
        let name = self.config.as_deref().unwrap_or("tetris");
        let Self { set, population, games, crossover, mutation, elites, from, seed, .. } = self;
        let optimizer =
            self.optimizer.map(|word| json::typed(word.into())).transpose().at("optimizer")?;
        let overrides = Overrides {
            budget,
            set,
            optimizer,
            population,
            games,
            crossover,
            mutation,
            elites,
            from,
            seed,
        };
        let place = self.out.as_deref().map_or(Place::Under(Path::new("runs")), Place::In);
        Session::start(overrides.new_run(name, Draft::load(name)?)?, place)
    }
}

pub(super) fn run(args: Args) -> Result<Status> {
    let seconds = args.time.map(|time| time.as_secs_f64());
    let budget = RunBudget { generations: args.generations, episodes: args.episodes, seconds };
    let cancel = terminal::catch_interrupts();
    let backend = args.backend.open(&cancel)?;
    let mut session = match &args.resume {
        Some(folder) => Session::resume(folder, budget)?,
        None => args.new.start(budget)?,
    };
    let folder = quoted(&session.path().to_string_lossy());
    let Config { name, settings, .. } = &session.config;
    note!(
        "Tuning {name} with {}, population {}, in {folder}",
        settings.method,
        settings.population
    );

    let mut progress = Progress::new();
    let outcome = session.run(&backend, &cancel, &mut |event| progress.show(event));
    progress.bar.finish_and_clear();
    let verdict = outcome.inspect_err(|error| {
        if error.kind() == ErrorKind::Failure && session.config.spec().game().is_none() {
            note!("To change the program's command, folder or timeout, edit {folder}/config.toml.");
        }
        note!(
            "The run stopped, and nothing is lost. Go on with: weightsmith tune --resume {folder}"
        );
    })?;
    if args.json {
        say!(
            "{}",
            session.answer(&verdict).with_note("run", session.path().to_string_lossy()).to_json()
        );
    } else {
        print_result(&session, &verdict, &folder)?;
    }
    Ok(Status::Done)
}

fn print_result(session: &Session, verdict: &Verdict, folder: &str) -> Result<()> {
    let config = &session.config;
    let mut table = Table::new(["weight", "value"]);
    for (parameter, &value) in config.space().parameters().iter().zip(&verdict.weights) {
        table.push([parameter.name.as_str().into(), (&parameter.written(value)).into()]);
    }
    let goal = config.objective().goal();
    say!("{table}\n\n{}\n", runs::verdict_lines(verdict, goal).join("\n"));

    let best = quoted(&session.path().join("best.json").to_string_lossy());
    say!("The weights are in {best}. Next:\n  weightsmith inspect {folder}");
    let next_steps = config.spec().game().map_or(&[][..], |game| game.next_steps);
    next_steps.iter().for_each(|step| say!("  weightsmith {}", step.replace("{}", &best)));
    if config.objective().has_opponent() {
        say!("  weightsmith match {folder} {folder} start");
    } else if next_steps.is_empty() {
        say!("  weightsmith eval {folder}");
    }
    Ok(())
}

/// A bar on a terminal, and elsewhere a line now and then.
struct Progress {
    bar: ProgressBar,
    next_line: Instant,
    /// When the first generation seen here ended, and the progress then.
    first: Option<(Instant, f64)>,
}

impl Progress {
    const STEPS: u64 = 1000;

    fn new() -> Self {
        let style =
            ProgressStyle::with_template("{bar:16} {wide_msg}").expect("the template is valid");
        Self {
            bar: ProgressBar::new(Self::STEPS).with_style(style),
            next_line: Instant::now(),
            first: None,
        }
    }

    fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Warning(warning) => self.bar.suspend(|| note!("warning: {warning}")),
            Event::Stopped(_) => self.bar.set_message("playing the held-out games"),
            Event::Generation { record, progress } => {
                let now = Instant::now();
                let (since, from) = *self.first.get_or_insert((now, progress));
                if now < self.next_line {
                    return;
                }
                let (best, mean) = (short(record.best), short(record.mean));
                let mut line =
                    format!("generation {}  best {best}  mean {mean}", record.generation);
                line.extend(record.elo.map(|elo| format!("  Elo {elo:+.0}")));
                let left =
                    (now - since).as_secs_f64() * (1.0 - progress).max(0.0) / (progress - from);
                if let Ok(left) = Duration::try_from_secs_f64(left) {
                    line += &format!("  {:#} left", indicatif::HumanDuration(left));
                }
                if std::io::stderr().is_terminal() {
                    self.bar.set_position((progress * Self::STEPS as f64) as u64);
                    self.bar.set_message(line);
                    self.next_line = now + Duration::from_millis(50);
                } else {
                    note!("{line}");
                    self.next_line = now + Duration::from_secs(5);
                }
            }
        }
    }
}
