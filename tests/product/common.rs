//! Running the binary, and finding the reference data.

use std::path::{Path, PathBuf};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_weightsmith");

/// What a command printed, and its exit status.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The standard output of a command that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Asserts an exit status and some words on standard error.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &str) {
        assert!(self.status == status && self.err.contains(words), "wanted `{words}`: {self:?}");
    }
}

/// Runs `weightsmith` in `folder` with the shell-quoted `arguments`.
pub fn run_in(folder: &Path, arguments: &str, input: &str) -> Ran {
    let output = assert_cmd::Command::new(BINARY)
        .current_dir(folder)
        .args(shlex::split(arguments).unwrap())
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs `weightsmith` in an empty folder.
pub fn run(arguments: &str, input: &str) -> Ran {
    run_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

/// A path in the reference data, for tests that are ignored unless asked for.
pub fn shared(path: &str) -> PathBuf {
    let folder = std::env::var_os("WEIGHTSMITH_SHARED").expect("set WEIGHTSMITH_SHARED");
    let path = std::path::absolute(Path::new(&folder).join(path)).unwrap();
    assert!(path.exists(), "{} is missing", path.display());
    path
}
