//! An outside bot: a child process that reads positions and answers in lines.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::{Fault, Forfeit};
use crate::cancel::Cancel;
use crate::error::{Error, Result, refuse};
use crate::names::excerpt;
use crate::process;

/// Bytes in one answer.
const ANSWER_BYTES: usize = 4096;
/// How often a wait looks at the cancel flag.
const GLANCE: Duration = Duration::from_millis(20);
/// How long a dying bot has to give its exit status, and again its last words.
const LAST_BREATH: Duration = Duration::from_millis(500);

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct BotCommand(Vec<String>);

impl BotCommand {
    /// Splits a command line at spaces outside quotes. No shell ever sees it.
    pub(crate) fn parse(line: &str) -> Result<Self> {
        match shlex::split(line) {
            Some(words) if !words.is_empty() => Ok(Self(words)),
            Some(_) => refuse!("the bot's command is empty"),
            None => refuse!("the command `{}` has an unclosed quote", excerpt(line)),
        }
    }

    /// The program at `path`, with no arguments.
    pub(crate) fn of_program(path: &std::path::Path) -> Self {
        Self(vec![std::path::Path::new(".").join(path).to_string_lossy().into_owned()])
    }

    fn never_started(&self, why: impl std::fmt::Display) -> Error {
        Error::input(format_args!("the bot `{}` did not start: {why}", excerpt(&self.0.join(" "))))
    }
}

/// A line that a bot wrote, and when.
type Line = (Vec<u8>, Instant);

/// A running bot, for one game. Dropping it ends the process, and any that it started.
///
/// Each pipe has a thread, so a bot that never reads or never stops writing blocks only itself.
pub(crate) struct Bot {
    command: BotCommand,
    child: Child,
    /// Gone once the bot has been ended.
    input: Option<Sender<String>>,
    /// The bot's end of its input, to tell whether it ever read any.
    unread: PipeReader,
    lines: Receiver<Line>,
    last_words: Receiver<String>,
    bytes_sent: u64,
    asked: Instant,
    has_answered: bool,
}

impl Bot {
    pub(crate) fn start(command: &BotCommand) -> Result<Self> {
        Self::spawn(command).map_err(|error| command.never_started(error))
    }

    fn spawn(command: &BotCommand) -> io::Result<Self> {
        let (unread, mut stdin) = io::pipe()?;
        let mut program = Command::new(&command.0[0]);
        program.args(&command.0[1..]).stdin(unread.try_clone()?);
        let mut child =
            process::spawn_group(program.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (stdout, stderr) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");

        let (input, texts) = mpsc::channel::<String>();
        let (line_sender, lines) = mpsc::sync_channel(16);
        let (words_sender, last_words) = mpsc::channel();
        thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        thread::spawn(move || forward_lines(stdout, &line_sender));
        thread::spawn(move || words_sender.send(last_line(stderr)));
        Ok(Self {
            command: command.clone(),
            child,
            input: Some(input),
            unread,
            lines,
            last_words,
            bytes_sent: 0,
            asked: Instant::now(),
            has_answered: false,
        })
    }

    /// Sends `text`, which ends in a newline, and starts the bot's clock.
    pub(crate) fn ask(&mut self, text: String) {
        self.bytes_sent += text.len() as u64;
        self.asked = Instant::now();
        // A bot that is gone shows when its answer is due.
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// The next line that is not blank, trimmed, if it came within `allowed` of [`Self::ask`].
    /// Lines are timed as they arrive, so it may be collected late.
    ///
    /// The error is for a cancelled wait, or a bot that exited without reading or answering.
    pub(crate) fn answer(
        &mut self,
        allowed: Duration,
        cancel: &Cancel,
    ) -> Result<Result<String, Forfeit>> {
        let deadline = self.asked + allowed;
        let line = loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let received = self.lines.recv_timeout(left.min(GLANCE));
            cancel.check()?;
            match received {
                Ok((line, arrived)) if arrived <= deadline => break line,
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
                Err(RecvTimeoutError::Disconnected) => return self.post_mortem().map(Err),
                _ => {
                    let reason = format!("gave no answer in {} s", allowed.as_secs_f64());
                    return Ok(Err(Forfeit::new(Fault::Late, reason)));
                }
            }
        };
        self.has_answered = true;
        Ok(match line.len() {
            ..=ANSWER_BYTES => Ok(String::from_utf8_lossy(&line).trim().to_owned()),
            _ => Err(Forfeit::new(Fault::Illegal, format!("wrote over {ANSWER_BYTES} bytes"))),
        })
    }

    /// Finds out what became of a bot whose output has ended.
    fn post_mortem(&mut self) -> Result<Forfeit> {
        let since = Instant::now();
        let mut reason = loop {
            match self.child.try_wait() {
                Ok(Some(status)) => break format!("ended with {status}"),
                Ok(None) if since.elapsed() < LAST_BREATH => thread::sleep(GLANCE / 10),
                _ => break "closed its output".to_owned(),
            }
        };
        self.end();
        if let Ok(words) = self.last_words.recv_timeout(LAST_BREATH)
            && !words.is_empty()
        {
            reason += &format!(", saying `{words}`");
        }
        // `python3 misspelt.py` runs, yet the bot in it never does.
        let unread = io::copy(&mut self.unread, &mut io::sink()).unwrap_or(0);
        if !self.has_answered && unread == self.bytes_sent {
            return Err(self.command.never_started(format!("it read nothing and {reason}")));
        }
        Ok(Forfeit::new(Fault::Crashed, reason))
    }

    fn end(&mut self) {
        if self.input.take().is_some() {
            process::end_group(&mut self.child);
        }
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.end();
    }
}

/// The lines of `source` that are not blank. One over [`ANSWER_BYTES`] comes in pieces.
fn bounded_lines(source: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut source = BufReader::new(source);
    let next = move || {
        let mut line = Vec::new();
        source.by_ref().take(ANSWER_BYTES as u64 + 1).read_until(b'\n', &mut line).ok()?;
        (!line.is_empty()).then_some(line)
    };
    std::iter::from_fn(next).filter(|line| !line.trim_ascii().is_empty())
}

fn forward_lines(source: impl Read, lines: &SyncSender<Line>) -> Option<()> {
    bounded_lines(source).try_for_each(|line| lines.send((line, Instant::now())).ok())
}

fn last_line(source: impl Read) -> String {
    excerpt(String::from_utf8_lossy(&bounded_lines(source).last().unwrap_or_default()).trim())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(20);

    fn shell(script: &str) -> Bot {
        Bot::start(&BotCommand(["sh", "-c", script].map(String::from).into())).unwrap()
    }

    fn first_answer(script: &str, allowed: Duration) -> Result<Result<String, Forfeit>> {
        let mut bot = shell(script);
        bot.ask("hello\n".into());
        bot.answer(allowed, &Cancel::new())
    }

    #[test]
    fn blank_lines_and_a_flood_of_standard_error_do_no_harm() {
        let script = r"read word; head -c 1000000 /dev/zero >&2; printf '\n %s\r\n' $word";
        assert_eq!(first_answer(script, PATIENCE), Ok(Ok("hello".into())));
    }

    #[test]
    fn each_fault_has_its_reason() {
        for (script, allowed, fault, words) in [
            ("read _; echo oops >&2; exit 7", PATIENCE, Fault::Crashed, "7, saying `oops`"),
            ("read _; read _", GLANCE, Fault::Late, "no answer in 0.02 s"),
            ("yes ''", GLANCE, Fault::Late, "no answer"),
            ("cat /dev/zero", PATIENCE, Fault::Illegal, "over 4096 bytes"),
        ] {
            let forfeit = first_answer(script, allowed).unwrap().unwrap_err();
            assert!(forfeit.fault == fault && forfeit.reason.contains(words), "{forfeit:?}");
        }
    }

    #[test]
    fn a_bot_that_never_started_is_an_error() {
        assert!(Bot::start(&BotCommand::parse("./no-such-bot --fast").unwrap()).is_err());
        let error = first_answer("exec sh no-such-bot.sh", PATIENCE).unwrap_err();
        assert!(error.to_string().contains("did not start: it read nothing"), "{error}");
    }

    #[test]
    fn what_a_bot_started_ends_with_it() {
        let mut bot = shell("sleep 60 & echo started; wait");
        bot.answer(PATIENCE, &Cancel::new()).unwrap().unwrap();
        bot.end();
        // `sleep` shares the bot's output, and would keep it open.
        assert_eq!(bot.lines.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
    }

    #[test]
    fn a_bot_that_never_reads_cannot_block_the_match() {
        let mut bot = shell("exec sleep 60");
        bot.ask("x".repeat(1 << 20));
        assert_eq!(bot.answer(GLANCE, &Cancel::new()).unwrap().unwrap_err().fault, Fault::Late);
    }
}
