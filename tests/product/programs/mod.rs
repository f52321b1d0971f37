//! Programs that know nothing of the tuner: commands, referees and chess engines.
#![cfg(unix)]

mod export;
mod lifetime;
mod output;
mod referee;
mod run;
mod templates;
mod uci;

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
