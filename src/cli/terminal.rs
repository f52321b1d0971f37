//! The standard streams and Ctrl-C.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cancel::Cancel;
use crate::error::{At, Result};
use crate::files;
use crate::names::quoted;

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
        let _ = writeln!(std::io::stderr(), $($text)*);
    }};
}
pub(super) use note;

/// Writes to standard output and flushes. A closed pipe ends the program quietly.
pub(super) fn print(text: impl fmt::Display) {
    let mut out = io::stdout().lock();
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            note!("error: cannot write to standard output: {error}");
            std::process::exit(3);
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

/// Parses `file`, or standard input when it is absent or `-`. Errors name the source.
pub(super) fn parse_input<T>(
    file: Option<&Path>,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    match file.filter(|path| *path != Path::new("-")) {
        Some(path) => parse(&files::read_text(path)?).at(path.display()),
        None => {
            if io::stdin().is_terminal() {
                note!("Reading standard input; end it with Ctrl-D.");
            }
            files::read_all(io::stdin()).and_then(|text| parse(&text)).at("standard input")
        }
    }
}

/// A bar on standard error that counts to `length`. It stays hidden off a terminal.
pub(super) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {msg} {eta} left");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}

/// From now on Ctrl-C raises the returned flag, and a second one ends the program.
pub(super) fn catch_interrupts() -> Cancel {
    static INTERRUPT: OnceLock<Cancel> = OnceLock::new();
    let install = || {
        let cancel = Cancel::new();
        let flag = cancel.clone();
        let installed = ctrlc::set_handler(move || match flag.is_cancelled() {
            true => std::process::exit(130),
            false => flag.cancel(),
        });
        if let Err(error) = installed {
            note!("warning: Ctrl-C will stop the program without tidying up: {error}");
        }
        cancel
    };
    INTERRUPT.get_or_init(install).clone()
}
