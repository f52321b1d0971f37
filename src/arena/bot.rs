//! An outside bot: a child process that reads positions and answers in lines.

use std::process::Command;
use std::time::Duration;

use super::{Fault, Forfeit, Game, Player, Side};
use crate::cancel::Cancel;
use crate::error::{Error, Result, refuse};
use crate::names::{self, excerpt};
use crate::process::{Child, NoReply};

/// Bytes in one answer.
const ANSWER_BYTES: usize = 4096;

/// A game whose outside bots are sent a position, and answer with a line.
pub(crate) trait Questions: Game {
    /// Whether a bot may leave out the line end, as its answer is one character.
    const HAS_BARE_ANSWERS: bool = false;

    /// What a bot is sent, and how many times its usual time it has to answer.
    fn question(&self, seat: usize) -> (String, u32);

    /// The move in a bot's answer. The error goes on from "answered `…`, ".
    fn read_answer(&self, answer: &str) -> Result<Self::Move, String>;
}

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct BotCommand(Vec<String>);

impl BotCommand {
    /// Splits a command line at spaces outside quotes. No shell ever sees it.
    pub(crate) fn parse(line: &str) -> Result<Self> {
        match names::split_command(line) {
            Some(words) if !words.is_empty() => Ok(Self(words)),
            Some(_) => refuse!("the bot's command is empty"),
            None => refuse!("the command `{}` has an unclosed quote", excerpt(line)),
        }
    }

    /// The program at `path`, with no arguments.
    pub(crate) fn of_program(path: &std::path::Path) -> Self {
        Self(vec![std::path::Path::new(".").join(path).to_string_lossy().into_owned()])
    }

    pub(crate) fn words(&self) -> &[String] {
        &self.0
    }

    /// Its words, with the paths in full, so that they mean the same from any folder.
    pub(crate) fn anywhere(&self) -> Vec<String> {
        let in_full = |word: &String| match std::path::absolute(word) {
            Ok(path) if path.is_file() => path.to_string_lossy().into_owned(),
            _ => word.clone(),
        };
        self.0.iter().map(in_full).collect()
    }

    /// The side that starts this bot for each game, and gives it `seconds` for a move.
    pub(crate) fn side<G: Questions>(&self, seconds: f64) -> Side<G> {
        let (command, allowed) = (self.clone(), Duration::from_secs_f64(seconds));
        Box::new(move |_| {
            Ok(Box::new(Questioned { bot: Bot::start(&command, ANSWER_BYTES)?, allowed }))
        })
    }

    fn never_started(&self, why: impl std::fmt::Display) -> Error {
        Error::input(format_args!("the bot `{}` did not start: {why}", excerpt(&self.0.join(" "))))
    }
}

/// A running bot, for one game.
pub(crate) struct Bot {
    command: BotCommand,
    child: Child,
    longest_line: usize,
    has_answered: bool,
}

impl Bot {
    pub(crate) fn start(command: &BotCommand, longest_line: usize) -> Result<Self> {
        let mut program = Command::new(&command.0[0]);
        program.args(&command.0[1..]);
        let child = Child::start(program, None, longest_line)
            .map_err(|error| command.never_started(error))?;
        Ok(Self { command: command.clone(), child, longest_line, has_answered: false })
    }

    pub(crate) fn tell(&mut self, text: &str) {
        self.child.tell(text);
    }

    /// The error is for a cancelled wait, or a bot that exited without reading or answering.
    pub(crate) fn answer(
        &mut self,
        question: &str,
        allowed: Duration,
        cancel: &Cancel,
    ) -> Result<Result<String, Forfeit>> {
        let reply = self.child.ask(question, false, allowed, &[cancel]);
        cancel.check()?;
        self.has_answered |= reply.is_ok();
        Ok(Err(match reply {
            Ok(line) => return Ok(Ok(line.trim().into())),
            Err(NoReply::Late) => {
                Forfeit::new(Fault::Late, format!("gave no answer in {} s", allowed.as_secs_f64()))
            }
            Err(NoReply::TooLong) => {
                Forfeit::new(Fault::Illegal, format!("wrote over {} bytes", self.longest_line))
            }
            Err(NoReply::Gone(mut reason)) => {
                let end = self.child.post_mortem();
                let last_line = end.errors.lines().map(str::trim).rfind(|line| !line.is_empty());
                reason.extend(last_line.map(|line| format!(", saying `{}`", excerpt(line))));
                // `python3 misspelt.py` runs, yet the bot in it never does.
                if !self.has_answered && !end.has_read {
                    return Err(self
                        .command
                        .never_started(format!("it read nothing and {reason}")));
                }
                Forfeit::new(Fault::Crashed, reason)
            }
        }))
    }
}

/// A bot that is asked for each move.
struct Questioned {
    bot: Bot,
    allowed: Duration,
}

impl<G: Questions> Player<G> for Questioned {
    fn choose(
        &mut self,
        game: &G,
        seat: usize,
        cancel: &Cancel,
    ) -> Result<Result<G::Move, Forfeit>> {
        if G::HAS_BARE_ANSWERS {
            self.bot.child.take_answers_as_they_come();
        }
        let (question, factor) = game.question(seat);
        Ok(self.bot.answer(&question, factor * self.allowed, cancel)?.and_then(|answer| {
            let illegal = |why| {
                Forfeit::new(Fault::Illegal, format!("answered `{}`, {why}", excerpt(&answer)))
            };
            game.read_answer(&answer).map_err(illegal)
        }))
    }
}

/// A bot is given no time to exit by itself, since each game starts another.
impl Drop for Bot {
    fn drop(&mut self) {
        self.child.kill();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(20);
    const MOMENT: Duration = Duration::from_millis(20);

    fn first_answer(script: &str, allowed: Duration) -> Result<Result<String, Forfeit>> {
        let command = BotCommand(["sh", "-c", script].map(String::from).into());
        Bot::start(&command, ANSWER_BYTES)?.answer("hello\n", allowed, &Cancel::new())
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
            ("read _; read _", MOMENT, Fault::Late, "no answer in 0.02 s"),
            ("yes ''", MOMENT, Fault::Late, "no answer"),
            ("cat /dev/zero", PATIENCE, Fault::Illegal, "over 4096 bytes"),
        ] {
            let forfeit = first_answer(script, allowed).unwrap().unwrap_err();
            assert!(forfeit.fault == fault && forfeit.reason.contains(words), "{forfeit:?}");
        }
    }

    #[test]
    fn a_bot_that_never_started_is_an_error() {
        assert!(Bot::start(&BotCommand::parse("./no-such-bot --fast").unwrap(), 1).is_err());
        let error = first_answer("exec sh no-such-bot.sh", PATIENCE).unwrap_err();
        assert!(error.to_string().contains("did not start: it read nothing"), "{error}");
    }
}
