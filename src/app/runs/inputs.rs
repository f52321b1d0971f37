//! `inputs.json`: the template and the instances that a run was played with.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, INPUTS};
use crate::app::config::Config;
use crate::error::{At, Error, Result};
use crate::files::{self, InputFiles};

#[derive(Serialize, Deserialize)]
struct Inputs {
    format: u64,
    files: InputFiles,
}

/// Records them, if the games read any.
pub(super) fn record(folder: &Folder, config: &Config) -> Result<()> {
    let inputs = Inputs { format: files::FORMAT, files: config.objective().input_files()? };
    if inputs.files.is_empty() {
        return Ok(());
    }
    folder.write(INPUTS, serde_json::to_string(&inputs).expect("they are plain data") + "\n")
}

/// How those of `config` differ from those of the `run`. An older run has no record to differ from.
pub(crate) fn changed_inputs(run: &Path, config: &Config) -> Result<Option<String>> {
    let path = run.join(INPUTS);
    if !path.exists() {
        return Ok(None);
    }
    let read = || -> Result<Inputs> {
        let bytes = std::fs::read(&path).map_err(Error::input)?;
        let inputs: Inputs = serde_json::from_slice(&bytes).map_err(Error::input)?;
        files::check_format(inputs.format).map(|()| inputs)
    };
    let before = read().at(path.display())?;
    Ok(config.objective().input_files()?.changes_since(&before.files))
}
