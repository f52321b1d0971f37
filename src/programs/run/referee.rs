//! A referee that starts two to four players, and prints a score for each.

use std::cmp::Ordering;
use std::path::Path;

use super::failing::FailingPlayers;
use super::{Runner, Values};
use crate::arena::{Contest, Entrant, Mover, Pairing, Played};
use crate::cancel::Cancel;
use crate::error::{At, Error, Result, refuse};
use crate::files::InputFiles;
use crate::programs::ProgramSettings;
use crate::tune::{Episode, Job, Objective, Playable, Space, Split};
use crate::{files, limits, names, stats, warnings};

pub(crate) struct Referee {
    runner: Runner,
    /// Without any, the game is self-play.
    rivals: Vec<String>,
    failing: FailingPlayers,
}

/// A player's command line, and the values that keep its file and its binary on disk.
type Seated<'a> = (String, Option<Values<'a>>);

impl Referee {
    pub(crate) fn new(settings: &ProgramSettings, space: Space) -> Result<Self> {
        let rivals = settings.for_run.rivals.clone().unwrap_or_default();
        limits::within("the number of rivals", rivals.len(), 0..=limits::STAGES)?;
        if rivals.iter().any(|rival| rival.trim().is_empty()) {
            refuse!("a rival's command is empty");
        }
        if rivals.iter().any(|rival| rival.contains("{seed}") || rival.contains("{instance}")) {
            warnings::warn(
                "a rival's command is given as it is written, with no placeholder filled in",
            );
        }
        if settings.for_run.combine.is_some() {
            warnings::warn(
                "`combine` does nothing with a referee, whose games are only won or lost",
            );
        }
        Ok(Self {
            runner: Runner::new(settings, space)?,
            rivals,
            failing: FailingPlayers::default(),
        })
    }

    /// The inner error is a fault of the player's build.
    fn seat<'a>(
        &'a self,
        weights: &'a [f64],
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Result<Seated<'a>>> {
        let values = self.runner.values(weights, seed)?.prepared(cancel)?;
        Ok(values.map(|values| (line_of_player(&values), Some(values))))
    }

    /// The scores of one game in the order of `players`, where the first has this `seat` and the
    /// others follow it round the table.
    fn game(
        &self,
        players: &[&str],
        seat: usize,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Result<Vec<f64>>> {
        let mut seats = players.to_vec();
        seats.rotate_right(seat);
        let scores = self
            .runner
            .play(&Values { seats: &seats, ..self.runner.values(&[], seed)? }, cancel)?;
        Ok(scores.map(|mut scores| {
            scores.rotate_left(seat);
            scores
        }))
    }

    /// The first player's result against each of the others: 1, 0.5 or 0.
    fn results(&self, scores: &[f64]) -> Vec<f64> {
        let merit = |score: f64| {
            let has_failed = self.runner.failure_score.is_named(score);
            if has_failed { f64::NEG_INFINITY } else { self.runner.settings.goal.sign() * score }
        };
        let result = |&other: &f64| match merit(scores[0]).partial_cmp(&merit(other)) {
            Some(Ordering::Greater) => 1.0,
            Some(Ordering::Less) => 0.0,
            _ => 0.5,
        };
        scores[1..].iter().map(result).collect()
    }

    /// Shows [`FailingPlayers`] one game, whose players have these `names`.
    fn watch<'a>(&self, names: impl Iterator<Item = &'a str>, scores: &[f64]) {
        let sign = self.runner.settings.goal.sign();
        for (name, &score) in names.zip(scores) {
            let has_lost = scores.iter().any(|other| sign * other > sign * score);
            self.failing.observe(name, score, has_lost);
        }
    }

    /// A command that was typed in the current folder, as it must read in the referee's. No path
    /// is written in full, since many referees split a line at every space, quoted or not.
    fn line_of(&self, words: &[String]) -> String {
        let folder = &self.runner.launcher.folder;
        let is_here = files::relative(Path::new("."), folder) == Path::new(".");
        let from_folder = |(index, word): (usize, &String)| {
            let path = Path::new(word);
            let is_bare_program = index == 0 && !word.contains(std::path::is_separator);
            if !path.is_file() || path.is_absolute() || is_here && !is_bare_program {
                return word.clone();
            }
            // The file itself may be a link that must stay one, as a virtual environment's Python.
            let parent = Path::new(".").join(path).with_file_name("");
            let moved = files::relative(&parent, folder).join(path.file_name().unwrap_or_default());
            moved.to_string_lossy().into_owned()
        };
        names::command_line(&words.iter().enumerate().map(from_folder).collect::<Vec<_>>())
    }

    /// Meets every one of `others` from every seat.
    fn episode(
        &self,
        candidate: &str,
        others: &[String],
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Episode> {
        let seats = self.runner.recipe()?.seats;
        let (mut results, mut games) = (vec![Vec::new(); others.len()], 0);
        for first in (0..others.len()).step_by(seats - 1) {
            let table = (first..first + seats - 1).map(|index| index % others.len());
            let players: Vec<&str> =
                [candidate].into_iter().chain(table.clone().map(|i| &*others[i])).collect();
            for seat in 0..seats {
                let scores = match self.game(&players, seat, seed, cancel)? {
                    Ok(scores) => scores,
                    Err(fault) => return self.runner.launcher.excuse(fault, cancel),
                };
                if self.runner.failure_score.is_named(scores[0]) {
                    return Ok(Episode::failure());
                }
                let tuned = self.runner.settings.for_run.player.as_deref().unwrap_or_default();
                let rivals =
                    table.clone().map(|i| self.rivals.get(i).map_or(tuned, String::as_str));
                self.watch([tuned].into_iter().chain(rivals), &scores);
                for (other, result) in table.clone().zip(self.results(&scores)) {
                    results[other].push(result);
                }
                games += 1;
            }
        }
        let means: Vec<f64> = results.iter().map(|scores| stats::mean(scores)).collect();
        let episode = self.runner.marked(Episode::new(stats::mean(&means)).work(games), seed);
        Ok(Episode { rivals: self.rivals.iter().cloned().zip(means).collect(), ..episode })
    }

    /// A player that cannot start merely loses, and a whole run would go by without a word.
    fn missing_programs(&self) -> Result<impl Iterator<Item = String>> {
        let start = self.space().start_values();
        let values = self.runner.values(&start, 0)?;
        // A program that is built is not there yet, and nor is a copy of the template.
        let line = Some(line_of_player(&values)).filter(|line| !line.starts_with("''"));
        let missing = line
            .iter()
            .chain(&self.rivals)
            .filter_map(|line| self.runner.launcher.missing_program(line));
        Ok(missing.collect::<Vec<_>>().into_iter())
    }

    fn play_trial_game(&self, seed: u64, cancel: &Cancel) -> Result<(u64, Option<String>)> {
        let start = self.space().start_values();
        let (candidate, _kept) = self.seat(&start, seed, cancel)??;
        let others = self.rivals.iter().chain(std::iter::repeat(&candidate));
        let players = [&candidate].into_iter().chain(others).map(String::as_str);
        let players: Vec<&str> = players.take(self.runner.recipe()?.seats).collect();
        let scores = match self.game(&players, 0, seed, cancel)? {
            Ok(scores) => scores,
            Err(fault) => return self.runner.launcher.excuse(fault, cancel).map(|_| (1, None)),
        };
        let warning = players.iter().zip(scores).find(|&(_, score)| score == -1.0).map(|(player, _)| {
            let player = names::excerpt(player);
            format!("`{player}` scored -1 in a trial game, which many referees give to a player that failed")
        });
        let missing = self.missing_programs()?.next();
        Ok((
            1,
            missing
                .map(|program| format!("there is no program `{}`", names::excerpt(&program)))
                .or(warning),
        ))
    }

    /// A match between two entrants, each of them weights or a command.
    pub(crate) fn contest(self, entrants: &[Entrant; 2]) -> Result<Box<dyn Contest>> {
        self.check()?;
        let side = |Entrant { name, mover, settings }: &Entrant| match mover {
            _ if !settings.is_empty() => refuse!("{name}: a referee's player takes no @settings"),
            Mover::Weights(weights) => {
                self.space().values_or_starts(weights).map(Side::Weights).at(name)
            }
            _ if self.rivals.contains(name) => Ok(Side::Command(name.clone())),
            Mover::Bot(command) => {
                let line = self.line_of(command.words());
                match self.runner.launcher.missing_program(&line) {
                    Some(program) => {
                        refuse!("{name}: there is no program `{}`", names::excerpt(&program))
                    }
                    None => Ok(Side::Command(line)),
                }
            }
            Mover::BuiltIn(_) => unreachable!("only a built-in game has built-in players"),
        };
        let sides = [side(&entrants[0])?, side(&entrants[1])?];
        let names = entrants.each_ref().map(|entrant| entrant.name.clone());
        Ok(Box::new(Match { referee: self, sides, names }))
    }
}

/// The referee splits the line again, so each value is quoted.
fn line_of_player(values: &Values<'_>) -> String {
    let player = values.recipe.player.as_ref().expect("a referee's settings have a player");
    player.fill(|index| names::quoted(&values.of(values.recipe.slots[index])))
}

impl Objective for Referee {
    fn space(&self) -> &Space {
        &self.runner.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        job.each_seed(|seed| {
            let sides = [Some(job.weights), job.opponent].into_iter().flatten();
            let seated = sides.map(|weights| self.seat(weights, seed, job.cancel));
            match seated.collect::<Result<Result<Vec<_>>>>()?.as_deref() {
                Ok([(candidate, _), (other, _)]) => {
                    self.episode(candidate, std::slice::from_ref(other), seed, job.cancel)
                }
                Ok(alone) => self.episode(&alone[0].0, &self.rivals, seed, job.cancel),
                Err(fault) => self.runner.launcher.excuse(fault.clone(), job.cancel),
            }
        })
    }

    fn has_opponent(&self) -> bool {
        self.rivals.is_empty()
    }
}

impl Playable for Referee {
    fn check(&self) -> Result<()> {
        self.runner.launcher.check_folder()?;
        // A bare name may mean something to the referee, and gets a warning instead.
        match self.missing_programs()?.find(|program| program.contains('/')) {
            Some(path) => refuse!(
                "the player `{}` is not in {}",
                names::excerpt(&path),
                self.runner.launcher.folder.display()
            ),
            None => Ok(()),
        }
    }

    fn log_errors_to(&self, path: &Path) {
        self.runner.launcher.log_errors_to(path);
    }

    fn rehearse(&self, seed: u64, cancel: &Cancel) -> Result<(u64, Option<String>)> {
        self.runner.rehearsed(|| self.play_trial_game(seed, cancel))
    }

    fn episodes_per_build(&self, seed: u64, cancel: &Cancel) -> Result<Option<f64>> {
        let games =
            self.runner.games_per_build(seed, cancel, || Ok(self.rehearse(seed, cancel)?.0))?;
        let Some(games) = games else { return Ok(None) };
        let seats = self.runner.recipe()?.seats;
        let games_per_episode = seats * self.rivals.len().max(1).div_ceil(seats - 1);
        let builds = if self.has_opponent() { 2.0 } else { 1.0 };
        Ok(Some(builds * games / games_per_episode as f64))
    }

    fn excused_fault(&self) -> Option<&Error> {
        self.runner.launcher.excused_fault()
    }

    fn split(&self) -> Option<Split> {
        self.runner.split()
    }

    fn input_files(&self) -> Result<InputFiles> {
        self.runner.input_files()
    }

    fn has_instances(&self) -> bool {
        self.runner.settings.for_run.instances.is_some()
    }

    fn inputs(&self, seed: u64) -> Vec<(&'static str, String)> {
        self.runner.inputs(seed)
    }
}

enum Side {
    Weights(Vec<f64>),
    Command(String),
}

struct Match {
    referee: Referee,
    sides: [Side; 2],
    names: [String; 2],
}

impl Contest for Match {
    /// Each entrant in turn takes one seat against copies of the other. With more than two seats,
    /// that seat moves on from pair to pair.
    fn play(&self, Pairing { index, seed, cancel }: Pairing<'_>) -> Result<[Played; 2]> {
        let Self { referee, sides, names } = self;
        let seated = sides.each_ref().map(|side| match side {
            Side::Weights(weights) => referee.seat(weights, seed, cancel)?,
            Side::Command(line) => Ok((line.clone(), None)),
        });
        let seated = seated.into_iter().collect::<Result<Vec<Seated<'_>>>>()?;
        let recipe = referee.runner.recipe()?;
        let seats = recipe.seats;
        if recipe.instances.as_ref().is_some_and(|instances| index == instances.count()) {
            warnings::warn(&format!(
                "there are more pairs than the {} that it plays, so the interval holds only for those",
                names::counted(index, "instance")
            ));
        }
        let play = |alone: usize| -> Result<Played> {
            let mut players = vec![&*seated[1 - alone].0; seats];
            players[0] = &seated[alone].0;
            let scores =
                referee.game(&players, if seats > 2 { index % seats } else { 0 }, seed, cancel)?;
            let scores = scores.map_err(|fault| referee.runner.launcher.blame(fault, cancel))?;
            let others = std::iter::repeat(&*names[1 - alone]);
            referee.watch([&*names[alone]].into_iter().chain(others), &scores);
            let share = stats::mean(&referee.results(&scores));
            let result = if share == 0.5 { share } else { share.round() };
            Ok(Played { result, ..Played::default() })
        };
        Ok([play(0)?, play(1)?])
    }
}
