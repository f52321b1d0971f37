//! Programs that know nothing of the tuner: commands, referees and chess engines.
#![cfg(unix)]

mod build;
mod export;
mod failures;
mod lifetime;
mod output;
mod referee;
mod run;
mod tables;
mod templates;
mod uci;
mod verdicts;

use std::fs;

use crate::common::{Ran, run_in};

/// A folder with a user's files.
struct Project(tempfile::TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    /// One whose `c.toml` tunes `x`, from 1 and within ±5, on an `awk` program. That has `x`, the
    /// `instance` if there are any, and `rand()` from the seed.
    fn of_awk(run_keys: &str, objective_keys: &str, program: &str) -> Self {
        let instance = if objective_keys.contains("instances") { "{instance}" } else { "" };
        let config = format!(
            "{run_keys}\n[objective]\n\
             run = 'awk -v x={{x}} -v seed={{seed}} -v instance={instance} -f bot.awk'\n\
             {objective_keys}\n[parameters]\nx = {{ min = -5, max = 5, start = 1 }}"
        );
        let program = format!("BEGIN {{ srand(seed); {program} }}");
        Self::with(&[("c.toml", &config), ("bot.awk", &program)])
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Ran {
        run_in(self.0.path(), arguments, "")
    }

    /// What a shell command prints there.
    fn shell(&self, line: &str) -> String {
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", line]).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}
