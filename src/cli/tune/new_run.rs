//! The flags that describe a new run, or a study of several.

use std::path::{Path, PathBuf};

use crate::app::config::{Config, Draft, Inline, Overrides, Variation, Variations, each_once};
use crate::app::runs::Place;
use crate::cancel::Cancel;
use crate::cli::flags;
use crate::error::{At, Error, Result, refuse};
use crate::tune::{Method, RunBudget};
use crate::{json, limits};

#[derive(clap::Args)]
pub(super) struct NewRun {
    /// A TOML file, or the name of a built-in config [default: tetris]
    config: Option<String>,
    /// Model-led CMA-ES, the genetic algorithm, CMA-ES, noisy cross-entropy or SPSA. A list runs each
    #[arg(long, value_name = "model|ga|cma|ce|spsa", value_delimiter = ',')]
    optimizer: Vec<String>,
    /// Candidates in a generation. A list here, or for the next four, runs each
    #[arg(long, value_name = "N", value_delimiter = ',')]
    population: Vec<usize>,
    /// Games that each candidate plays in a generation
    #[arg(long, value_name = "N", value_delimiter = ',')]
    games: Vec<usize>,
    /// The GA's chance that a child has two parents
    #[arg(long, value_name = "P", value_parser = flags::chances)]
    crossover: Option<flags::Chances>,
    /// The GA's chance that a gene mutates
    #[arg(long, value_name = "P", value_parser = flags::chances)]
    mutation: Option<flags::Chances>,
    /// How many of the GA's best go on unchanged
    #[arg(long, value_name = "N", value_delimiter = ',')]
    elites: Vec<usize>,
    /// Start from these weights
    #[arg(long, value_name = "WEIGHTS")]
    from: Option<String>,
    /// Change any key of the config, as in rows=10. A list such as rows=8,10 runs each
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The seed that all of the run's luck comes from. 1..10 or 1,2,5 runs each [default: 1]
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = seeds)]
    seed: Vec<Vec<u64>>,
    /// The run's folder, or the folder of several [default: a new one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A parameter of your program: depth=1..8, temp=0.0..2.0 or style=rush,turtle. Add :log to a
    /// range for a log scale, and @VALUE for the value that it has now
    #[arg(long, value_name = "NAME=VALUES", alias = "param")]
    parameter: Vec<String>,
    /// A regular expression that captures its score [default: the last number that it prints]
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    score: Option<String>,
    /// A lower score is better
    #[arg(long, alias = "minimise")]
    minimize: bool,
    /// Input files for {instance}: a folder, or a pattern in quotes. A quarter are held out
    #[arg(long, value_name = "PATTERN", num_args = 1..)]
    instances: Vec<String>,
    /// Input files to hold out instead
    #[arg(long, value_name = "PATTERN", num_args = 1..)]
    test_instances: Vec<String>,
    /// A file to give it as standard input [default with no FILE: {instance}]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "{instance}")]
    stdin: Option<String>,
    /// Your program, which is started for each game with {NAME} and {seed} filled in
    #[arg(last = true, value_name = "PROGRAM")]
    run: Vec<String>,
}

impl NewRun {
    pub(super) fn place(&self) -> Place<'_> {
        self.out.as_deref().map_or(Place::Under(Path::new("runs")), Place::In)
    }

    /// A config for each combination of the lists, with a name for its folder.
    pub(super) fn configs(
        &self,
        budget: RunBudget,
        cancel: &Cancel,
    ) -> Result<Vec<(String, Config)>> {
        let inline = Inline {
            parameters: self.parameter.clone(),
            score: self.score.clone(),
            minimize: self.minimize,
            instances: one_pattern(&self.instances).at("--instances")?,
            test_instances: one_pattern(&self.test_instances).at("--test-instances")?,
            stdin: self.stdin.clone(),
            run: self.run.clone(),
        };
        let (name, draft) = match &self.config {
            Some(name) => (name.as_str(), Draft::load(name)?),
            None => inline.draft()?.map_or_else(
                || Draft::load("tetris").map(|draft| ("tetris", draft)),
                |draft| Ok(("", draft)),
            )?,
        };
        let shared = Overrides {
            budget,
            from: self.from.clone(),
            inline,
            trial: Some(cancel.clone()),
            ..Overrides::default()
        };
        let variations = self.variations(shared, &draft)?;
        let mut seeds: Vec<Option<u64>> =
            each_once(&self.seed.concat()).copied().map(Some).collect();
        if seeds.is_empty() {
            seeds.push(None);
        }
        let mut configs = Vec::new();
        for Variation { overrides, words } in variations.0 {
            for &seed in &seeds {
                let config =
                    Overrides { seed, ..overrides.clone() }.new_run(name, draft.clone())?;
                let (method, seed) =
                    (config.settings.method.to_string(), config.settings.seed.to_string());
                configs
                    .push(([vec![method], words.clone(), vec![seed]].concat().join("-"), config));
            }
        }
        Ok(configs)
    }

    fn variations(&self, shared: Overrides, draft: &Draft) -> Result<Variations> {
        let methods = self.optimizer.iter().map(|word| json::typed(word.trim().into()));
        let methods: Vec<Method> = methods.collect::<Result<_>>().at("optimizer")?;
        let mut runs = Variations::of(shared);
        runs.vary("optimizer", &methods, |_| true, |run, method| run.optimizer = Some(method))?;
        // A folder's name begins with its optimizer in any case.
        runs.0.iter_mut().for_each(|run| run.words.clear());
        runs.vary(
            "population",
            &self.population,
            |_| true,
            |run, size| run.population = Some(size),
        )?;
        runs.vary("games", &self.games, |_| true, |run, games| run.games = Some(games))?;
        // In a study, the GA's rates are for the GA's runs alone.
        let takes_rates =
            |run: &Overrides| run.optimizer == Some(Method::Ga) || !methods.contains(&Method::Ga);
        for (key, chances) in [("crossover", &self.crossover), ("mutation", &self.mutation)] {
            let chances = chances.as_deref().unwrap_or(&[]);
            runs.vary(key, chances, takes_rates, |run, chance| run.set_ga_rate(key, chance))?;
        }
        runs.vary("elites", &self.elites, takes_rates, |run, count| {
            run.set_ga_rate("elites", count)
        })?;
        runs.vary_changes(&self.set, draft)?;
        let count = runs.0.len() * self.seed.concat().len();
        limits::within("the number of runs", count, 0..=limits::RUNS).map(|_| runs)
    }
}

fn one_pattern(given: &[String]) -> Result<Option<String>> {
    if given.len() > 1 {
        refuse!(
            "it takes one folder or pattern, but has {} words; put a pattern in quotes, as in \
             'in/*.txt', so that the shell leaves it alone",
            given.len()
        );
    }
    Ok(given.first().cloned())
}

/// Parses a seed, or a range of them with both its ends.
fn seeds(text: &str) -> Result<Vec<u64>> {
    let seed = |text: &str| {
        let seed = text.trim().parse().map_err(|_| Error::input("expected a seed, or 1..10"))?;
        limits::within("the seed", seed, 0..=i64::MAX as u64)
    };
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (seed(first)?, seed(last.trim_start_matches('='))?);
    if first > last {
        refuse!("write the lower seed first");
    }
    limits::within("the number of seeds", last - first + 1, 1..=limits::RUNS as u64)?;
    Ok((first..=last).collect())
}
