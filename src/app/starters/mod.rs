//! Files for a user to start from.

mod uci;

use std::path::{Path, PathBuf};

use crate::error::{Result, refuse};
use crate::shipped;
use crate::{files, names};

const CONFIG: &str = include_str!("my_bot.toml");
const PYTHON_COMMAND: &str = r#"["python3", "my_bot.py"]"#;
/// Cargo builds the bot when it has changed, so there is no step to forget.
const RUST_COMMAND: &str =
    r#"["cargo", "run", "--release", "--quiet", "--manifest-path", "my_bot/Cargo.toml"]"#;
const RUST_MANIFEST: &str = r#"[package]
name = "my_bot"
edition = "2024"

[dependencies]
serde_json = "1"

# Stand alone, even inside another project.
[workspace]
"#;

/// Writes the starter or the built-in config called `name` in `folder`, and overwrites nothing.
/// The starter `uci` is for the `engine` that these words start. Returns the files, the config first.
pub(crate) fn write(name: &str, engine: &[String], folder: &Path) -> Result<Vec<PathBuf>> {
    let mut known = ["python", "rust", "uci"].map(String::from).to_vec();
    known.extend(shipped::CONFIGS.names());
    let name = known[names::position("starter", name, &known)?].as_str();
    let contents: Vec<(String, String)> = match name {
        "uci" => {
            // The way back from the folder is found on the disk.
            std::fs::create_dir_all(folder).map_err(|error| files::cannot_write(folder, &error))?;
            vec![uci::config(engine, folder)?]
        }
        _ if !engine.is_empty() => refuse!("only `init uci` takes a program"),
        "python" => vec![
            ("my_bot.toml".into(), CONFIG.into()),
            ("my_bot.py".into(), include_str!("my_bot.py").into()),
        ],
        "rust" => vec![
            ("my_bot.toml".into(), CONFIG.replace(PYTHON_COMMAND, RUST_COMMAND)),
            ("my_bot/Cargo.toml".into(), RUST_MANIFEST.into()),
            ("my_bot/src/main.rs".into(), include_str!("../../../examples/my_bot.rs").into()),
        ],
        _ => vec![(format!("{name}.toml"), shipped::CONFIGS.text(name)?)],
    };
    let folder = folder.strip_prefix(".").unwrap_or(folder);
    let paths: Vec<PathBuf> = contents.iter().map(|(file, _)| folder.join(file)).collect();
    if let Some(taken) = paths.iter().find(|path| path.exists()) {
        refuse!("{} exists already; move it, or give --out another folder", taken.display());
    }
    for (path, (_, text)) in paths.iter().zip(contents) {
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).map_err(|error| files::cannot_write(parent, &error))?;
        files::write_atomically(path, text)?;
    }
    Ok(paths)
}
