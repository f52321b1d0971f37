//! Driving a run in its folder, from where it stands to its end.

use std::path::Path;
use std::time::Instant;

use serde_json::json;

use super::checkpoint::{Checkpoint, Layout};
use super::folder::{self, Folder};
use crate::app::config::{Config, Draft, Playable};
use crate::app::venue::Venue;
use crate::cancel::Cancel;
use crate::error::{Result, refuse};
use crate::json::{self, Table};
use crate::seed::{self, Purpose};
use crate::tune::{Allowance, Record, Run, Stage, State, Verdict};
use crate::weights::Weights;

/// Every generation is saved, unless they are so quick that saving would take more than one part
/// in this many of the time. A resume replays those few exactly.
const SAVING_SHARE: u32 = 12;

/// What a front end may show while a run goes on.
pub(crate) enum Event<'a> {
    Generation {
        record: &'a Record,
        progress: f64,
    },
    /// The generations are over, and the held-out games begin.
    Finale,
    Warning(&'a str),
}

/// A run whose folder is ours.
pub(crate) struct Session {
    folder: Folder,
    pub(crate) config: Config,
    saved: Checkpoint,
    /// Log lines since the last save.
    unsaved_log: Vec<u8>,
}

impl Session {
    /// Begins a run in `out`.
    pub(crate) fn start_in(config: Config, out: &Path) -> Result<Self> {
        let text = config.to_toml()?;
        Self::begin(Folder::create(out)?, config, &text)
    }

    /// Begins a run in a new folder under `runs`.
    pub(crate) fn start_under(config: Config, runs: &Path) -> Result<Self> {
        let text = config.to_toml()?;
        Self::begin(Folder::create_numbered(runs, &config.name)?, config, &text)
    }

    fn begin(folder: Folder, config: Config, text: &str) -> Result<Self> {
        folder.write(folder::CONFIG, text)?;
        Self::open(folder, config)
    }

    /// Takes up the run in `path`, with a new `allowance` unless that is empty.
    pub(crate) fn resume(path: &Path, allowance: Allowance) -> Result<Self> {
        let folder = Folder::open(path)?;
        let mut draft = Draft::of_file(&path.join(folder::CONFIG))?;
        draft.set_allowance(allowance);
        let mut session = Self::open(folder, Config::resolve(draft)?)?;
        let done = session.saved.state.generation;
        if allowance.generations.is_some_and(|total| total < done) {
            refuse!("the run already has {done} generations; --generations is the total to reach");
        }
        let played =
            session.saved.verdict.as_ref().map_or(session.saved.state.episodes, |v| v.episodes);
        if allowance.episodes.is_some_and(|total| total < played) {
            refuse!("the run already has {played} episodes; --episodes is the total to reach");
        }
        if !allowance.is_empty() {
            let config = &mut session.config;
            let (first, _) = config.made_by.split_once(" && ").unwrap_or((&config.made_by, ""));
            config.made_by = format!("{first} && weightsmith tune --resume RUN{allowance}");
            session.folder.write(folder::CONFIG, config.to_toml()?)?;
        }
        Ok(session)
    }

    fn open(folder: Folder, config: Config) -> Result<Self> {
        let saved = match Checkpoint::read(&folder.path, &config)? {
            Some(checkpoint) => checkpoint,
            None => Checkpoint {
                layout: Layout::of(&config),
                log_bytes: 0,
                state: State::new(&config.settings, config.playable(None)?.objective()),
                verdict: None,
            },
        };
        Ok(Self { folder, config, saved, unsaved_log: Vec::new() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder.path
    }

    /// Runs to the end. After any error the folder can be resumed.
    pub(crate) fn run(
        &mut self,
        venue: &Venue,
        cancel: &Cancel,
        on: &mut dyn FnMut(Event<'_>),
    ) -> Result<Verdict> {
        let (config, error_log) = (self.config.clone(), self.path().join(folder::ERROR_LOG));
        let subjects = std::iter::once(&config.subject).chain(config.stages.iter().map(|(_, s)| s));
        let playables = subjects.clone().map(|s| s.playable(&config.space, Some(&error_log)));
        let playables: Vec<Playable> = playables.collect::<Result<_>>()?;
        let evaluators = subjects.zip(&playables).map(|(s, p)| venue.evaluator(s, p.objective()));
        let evaluators: Vec<_> = evaluators.collect();

        let (total, mut until) = (config.stages.iter().map(|(share, _)| share).sum::<f64>(), 0.0);
        let stages = config.stages.iter().zip(&evaluators[1..]).map(|((share, _), evaluator)| {
            until += share / total;
            Stage { until, evaluator: evaluator.as_ref() }
        });
        let mut run = Run {
            settings: &config.settings,
            objective: playables[0].objective(),
            judge: evaluators[0].as_ref(),
            stages: stages.collect(),
            cancel,
            state: self.saved.state.clone(),
        };
        if let Some(program) = playables[0].program().filter(|_| run.state.generation == 0) {
            let seed = seed::derive(config.settings.seed, Purpose::Monitor, 0, 0);
            program.rehearse(seed, cancel)?.inspect(|warning| on(Event::Warning(warning)));
            run.state.episodes = 2;
        }

        let outcome = self.drive(&mut run, on);
        if let Some(fault) =
            playables.iter().find_map(|playable| playable.program()?.excused_fault())
        {
            on(Event::Warning(&format!("failed games ranked last; in the first, {fault}")));
        }
        if outcome.is_err() && !self.unsaved_log.is_empty() {
            // The first error is the one to report. If this fails too, the last save stands.
            let _ = self.save(&run, None);
        }
        outcome
    }

    fn drive(&mut self, run: &mut Run<'_>, on: &mut dyn FnMut(Event<'_>)) -> Result<Verdict> {
        if let Some(verdict) = self.saved.verdict.clone().filter(|_| run.is_over()) {
            return self.save(run, Some(&verdict)).map(|()| verdict);
        }
        let mut next_save = Instant::now();
        while !run.is_over() {
            let Some(record) = run.step()? else { continue };
            on(Event::Generation { record: &record, progress: run.progress() });
            self.log(record);
            let now = Instant::now();
            if now >= next_save {
                self.save(run, None)?;
                next_save = now + SAVING_SHARE * now.elapsed();
            }
        }
        on(Event::Finale);
        let verdict = run.finish()?;
        self.save(run, Some(&verdict)).map(|()| verdict)
    }

    fn log(&mut self, record: Record) {
        // Six digits are plenty for a chart, and halve the log.
        let short = |value: f64| format!("{value:.5e}").parse::<f64>().unwrap_or(value).into();
        let names = || self.config.space.names().map(str::to_owned);
        let record =
            record.map(|values| names().zip(values.into_iter().map(short)).collect::<Table>());
        serde_json::to_writer(&mut self.unsaved_log, &record).expect("a record is plain data");
        self.unsaved_log.push(b'\n');
    }

    /// The checkpoint goes last: until it is in place, the run stands where it stood.
    fn save(&mut self, run: &Run<'_>, verdict: Option<&Verdict>) -> Result<()> {
        let checkpoint = Checkpoint {
            layout: Layout::of(&self.config),
            log_bytes: self.folder.write_log(self.saved.log_bytes, &self.unsaved_log)?,
            state: run.state.clone(),
            verdict: verdict.cloned(),
        };
        self.best(run, verdict).save(self.path().join(folder::BEST))?;
        self.folder.write(folder::CHECKPOINT, checkpoint.to_text())?;
        self.saved = checkpoint;
        self.unsaved_log.clear();
        Ok(())
    }

    /// The answer, or the estimate so far.
    fn best(&self, run: &Run<'_>, verdict: Option<&Verdict>) -> Weights {
        let config = &self.config;
        let mut best =
            config.space.named(&verdict.map_or_else(|| run.estimate(), |v| v.weights.clone()));
        if let Some(game) = config.subject.game() {
            best =
                best.with_note("game", game.name).with_note("tuned_for", config.subject.settings());
        }
        best = best.with_note(
            "made_by",
            json!({
                "command": config.made_by,
                "version": env!("CARGO_PKG_VERSION"),
                "optimizer": config.settings.method,
                "seed": config.settings.seed,
                "generations": run.state.generation,
                "episodes": verdict.map_or(run.state.episodes, |verdict| verdict.episodes),
                "finished": verdict.is_some(),
            }),
        );
        let Some(verdict) = verdict else { return best };
        let mut held_out = json::table(verdict.held_out);
        held_out.extend(json::table(json!({"games": verdict.games, "capped": verdict.capped})));
        best = best.with_note("held_out", held_out).with_note("gain", verdict.gain);
        verdict.elo.into_iter().fold(best, |best, elo| best.with_note("elo", elo))
    }
}
