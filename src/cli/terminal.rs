//! The standard streams. No escape code in a user's text reaches them.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

pub(super) use super::signals::catch_interrupts;
use crate::error::{At, Result};
use crate::names::{escaped, quoted};
use crate::warnings::{Notes, noting};
use crate::{files, limits, process};

/// Prints a line of results to standard output.
macro_rules! say {
    ($($text:tt)*) => { $crate::cli::terminal::print(format_args!("{}\n", format_args!($($text)*))) };
}
pub(super) use say;

/// Prints a line of progress or a warning to standard error.
macro_rules! note {
    ($($text:tt)*) => {{
        use std::io::Write;
        // With standard error closed there is nowhere left to complain.
        let _ = writeln!(std::io::stderr(), "{}", $crate::names::escaped(&format!($($text)*)));
    }};
}
pub(super) use note;

/// Writes to standard output and flushes. A closed pipe ends the program quietly.
pub(super) fn print(text: impl fmt::Display) {
    write_out(escaped(&text.to_string()));
}

/// Prints the lines of a picture, whose escape codes must all be our own.
pub(super) fn paint(picture: impl fmt::Display) {
    write_out(format_args!("{picture}\n"));
}

fn write_out(text: impl fmt::Display) {
    let mut out = io::stdout().lock();
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            note!("error: cannot write to standard output: {error}");
            process::exit(3);
        }
    }
}

/// The command that is running, for a report to quote.
pub(super) fn command_line() -> String {
    let words =
        std::env::args_os().skip(1).map(|word| format!(" {}", quoted(&word.to_string_lossy())));
    format!("weightsmith{}", words.collect::<String>())
}

/// Whether results may carry colour.
pub(super) fn has_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty())
}

/// Parses `file`, or standard input when it is absent or `-`. Errors and warnings name the source.
pub(super) fn parse_input<T>(
    file: Option<&Path>,
    parse: impl FnOnce(&str, &mut Notes) -> Result<T>,
) -> Result<T> {
    parse_input_up_to(limits::FILE_BYTES, file, parse)
}

/// Like [`parse_input`], for a kind of file with a limit of its own.
pub(super) fn parse_input_up_to<T>(
    most: usize,
    file: Option<&Path>,
    parse: impl FnOnce(&str, &mut Notes) -> Result<T>,
) -> Result<T> {
    let (source, text) = match file.filter(|path| *path != Path::new("-")) {
        Some(path) => (path.display().to_string(), files::read_text_up_to(path, most)?),
        None => {
            if io::stdin().is_terminal() {
                note!("Reading standard input; end it with Ctrl-D.");
            }
            ("standard input".into(), files::read_up_to(io::stdin(), most).at("standard input")?)
        }
    };
    noting(&source, |notes| parse(&text, notes)).at(&source)
}

/// A bar on standard error that counts to `length`. It stays hidden off a terminal.
pub(super) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {msg} {eta} left");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}

/// A bar for work that may never begin. It shows only while some of that is under way.
pub(super) struct ShareBar(ProgressBar);

impl ShareBar {
    pub(super) fn new(what: &str) -> Self {
        let style = ProgressStyle::with_template(&format!("{{bar:24}} {{pos}}% {what}"));
        Self(ProgressBar::new(100).with_style(style.expect("the template is valid")))
    }

    pub(super) fn show(&self, share: f64) {
        if share >= 1.0 {
            return self.0.finish_and_clear();
        } else if self.0.is_finished() {
            self.0.reset();
        }
        self.0.set_position((100.0 * share) as u64);
    }
}
