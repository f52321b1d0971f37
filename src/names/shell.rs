//! Words as a shell takes them.

use std::borrow::Cow;
use std::path::Path;

use super::{escaped, fold};

/// `word` as it must be typed in a shell.
pub(crate) fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./=:,+@".contains(c) || cfg!(windows) && c == '\\';
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        shlex::try_quote(word).unwrap_or_default().into()
    }
}

/// `path`, written so that it cannot pass for a flag or a player.
pub(crate) fn unmistakable(path: &Path) -> String {
    const PLAYERS: [&str; 4] = ["start", "random", "alphabeta", "strongest"];
    let name = path.to_string_lossy();
    let is_misread = name.starts_with('-') || PLAYERS.contains(&fold(&name).as_str());
    if is_misread { format!("./{name}") } else { name.into() }
}

/// `path` as a word of a printed command.
pub(crate) fn path_word(path: &Path) -> String {
    let word = unmistakable(path);
    match escaped(&word) {
        Cow::Borrowed(_) => quoted(&word),
        // Only this kind of quote takes escapes.
        Cow::Owned(_) => format!("$'{}'", escaped(&word.replace('\\', r"\\").replace('\'', r"\'"))),
    }
}

/// The words of a command `line`, unless a quote is not closed.
pub(crate) fn split_command(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(line) } else { shlex::split(line) }
}

/// On Windows they part folders, and escape nothing.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// `words` as they must be typed in a shell.
pub(crate) fn command_line(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let words = split_keeping_backslashes(r#"python3 bots\bot.py "C:\My Bots\" 'a\b'"#);
        assert_eq!(words.unwrap(), ["python3", r"bots\bot.py", r"C:\My Bots\", r"a\b"]);
    }

    #[test]
    fn a_printed_path_is_no_flag_player_or_escape_code() {
        let words = ["-rf", "start", "runs/start", "a b", "it's\x1b"]
            .map(|path| path_word(Path::new(path)));
        assert_eq!(words, ["./-rf", "./start", "runs/start", "'a b'", r"$'it\'s\u001b'"]);
    }
}
