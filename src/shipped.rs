//! The configs and weights built into the binary, and finding one by a user's word for it.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use crate::error::{At, Error, Result, refuse};
use crate::weights::Weights;
use crate::{files, json, names};

pub(crate) static CONFIGS: Folder =
    Folder { holds: "config", files: include_dir!("$CARGO_MANIFEST_DIR/configs") };
pub(crate) static WEIGHTS: Folder =
    Folder { holds: "weights", files: include_dir!("$CARGO_MANIFEST_DIR/weights") };

pub(crate) struct Folder {
    /// What errors call one of its files.
    holds: &'static str,
    files: Dir<'static>,
}

impl Folder {
    /// Sorted, and without their endings.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.files.files().map(name_of).collect();
        names.sort();
        names
    }

    /// The text of the file called `name`, for a `name` that is no path on disk.
    pub(crate) fn text(&self, name: &str) -> Result<String> {
        let what = self.holds;
        // A misspelt path must not quietly become the built-in file of the same name.
        if name.contains(['/', '\\', '.']) {
            let listed =
                format!("no such file; `weightsmith list` shows each built-in {what} name");
            return Err(Error::input(listed).at(name));
        }
        let names = self.names();
        let name = &names[names::position(&format!("{what} file or name"), name, &names)?];
        let file = self.files.files().find(|file| name_of(file) == *name);
        Ok(String::from_utf8_lossy(file.expect("the folder listed it").contents()).into_owned())
    }
}

fn name_of(file: &File<'_>) -> String {
    file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The error for a `name` that is nothing built in, unless what is on the disk gives a better one.
pub(crate) fn or_nearby(unknown: Error, name: &str, ending: &str) -> Error {
    let file = format!("{name}.{ending}");
    if Path::new(name).is_dir() {
        Error::input("this folder holds nothing of the kind; if it holds runs, name one of them")
            .at(name)
    } else if Path::new(&file).is_file() {
        Error::input(format_args!("no such file; did you mean `{file}`?")).at(name)
    } else {
        unknown
    }
}

/// The first line of a built-in config, which is a comment that says what it is for.
pub(crate) fn config_summary(name: &str) -> Result<String> {
    let text = CONFIGS.text(name)?;
    Ok(text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or("").into())
}

/// The weights in a file, in a run folder, or built in under this name.
pub(crate) fn weights(name: &str) -> Result<Weights> {
    file_of(name).map_or_else(|| not_on_disk(name), Weights::load)
}

/// Like [`weights`], for a config's parameters, which may be choices.
pub(crate) fn parameter_values(name: &str) -> Result<Weights> {
    let Some(path) = file_of(name) else { return not_on_disk(name) };
    json::parse(&files::read_text(&path)?).and_then(Weights::of_parameters).at(path.display())
}

fn not_on_disk(name: &str) -> Result<Weights> {
    let (path, found) = (Path::new(name), built_in_weights(name));
    if found.is_err() && path.join(files::CONFIG).is_file() {
        let resume = format!("weightsmith tune --resume {}", names::path_word(path));
        refuse!("{name}: this run has no weights yet; go on with: {resume}");
    }
    found.map_err(|unknown| or_nearby(unknown, name, "json"))
}

fn file_of(name: &str) -> Option<PathBuf> {
    [Path::new(name).join(files::BEST), name.into()]
        .into_iter()
        .find(|path| path.exists() && !path.is_dir())
}

pub(crate) fn built_in_weights(name: &str) -> Result<Weights> {
    Weights::parse(&WEIGHTS.text(name)?).at(name)
}

/// Like [`parameter_values`], for a name in a file that is in `folder`.
pub(crate) fn weights_near(folder: &Path, name: &str) -> Result<Weights> {
    let beside = folder.join(name);
    parameter_values(beside.to_str().filter(|_| beside.exists()).unwrap_or(name))
}
