//! `tron play`.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{SearchFlags, input_lines};
use crate::app::tron::{MapSource, Round};
use crate::arena::Frame;
use crate::cli::terminal::{self, note, say};
use crate::cli::{Status, flags};
use crate::error::{At, Result};
use crate::games::tron::{Direction, parse_turns};
use crate::names::{excerpt, fold};
use crate::search::adversarial::Outcome;

const KEYS: &str = "Type w, a, s or d (or the arrow keys), several if you like, then Enter. \
                    Enter alone goes straight on, and q quits.";

/// Play against the bot in the terminal, or watch two bots
#[derive(clap::Args)]
#[command(after_help = "Examples:
  weightsmith tron play --size 15
  weightsmith tron play my-map.txt --watch course")]
pub(super) struct Args {
    /// A map in the form of either protocol [default: one made from --seed and --size]
    map: Option<PathBuf>,
    /// Give your seat to a bot with these weights, and with @nodes=N its own budget [default: tron]
    #[arg(long, value_name = "W", num_args = 0..=1, default_missing_value = "tron")]
    watch: Option<String>,
    /// The seed of the map
    #[arg(long, value_name = "S", default_value_t = 1, conflicts_with = "map")]
    seed: u64,
    /// The rows and columns of the map, with its outer wall
    #[arg(long, value_name = "N", default_value_t = 17, conflicts_with = "map")]
    size: usize,
    /// Start after these turns, such as 'UR UD': x's way and then o's
    #[arg(long, value_name = "TURNS")]
    from: Option<String>,
    /// The least time between turns on a terminal
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds, default_value = "0.1")]
    delay: Duration,
    #[command(flatten)]
    search: SearchFlags,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let bot = |player: &String| args.search.for_player(player)?.bot(Duration::from_millis(100));
    let bots = [args.watch.as_ref().map(bot).transpose()?, Some(bot(&args.search.weights)?)];
    let generated = MapSource::Generated { seed: args.seed, side: args.size };
    let opening = parse_turns(args.from.as_deref().unwrap_or_default()).at("--from")?;
    let mut round =
        Round::new(&args.map.clone().map_or(generated, MapSource::File), &opening, bots)?;

    let names = [args.watch.as_deref().unwrap_or("you"), &args.search.weights];
    let mut keyboard = args.watch.is_none().then(|| Keyboard::new(input_lines()));
    draw(&round.game.frame(), names);
    while round.game.outcome.is_none() {
        let started = Instant::now();
        let Some(typed) = keyboard.as_mut().map_or(Ok(Some(Direction::Up)), Keyboard::next_move)?
        else {
            break;
        };
        let choices = round.turn([typed; 2])?;
        if terminal::has_colour() {
            std::thread::sleep(args.delay.saturating_sub(started.elapsed()));
        }
        draw(&round.game.frame(), names);
        if keyboard.is_none() {
            for (mark, choice) in ["x", "o"].iter().zip(choices.iter().flatten()) {
                say!("{mark} {choice}");
            }
        }
    }
    match round.game.outcome {
        None => say!("The game was left unfinished."),
        Some(Outcome::Win) => say!("x ({}) won.", names[0]),
        Some(Outcome::Loss) => say!("o ({}) won.", names[1]),
        Some(Outcome::Draw) => say!("A draw."),
    }
    Ok(Status::Done)
}

/// Draws each cell two characters wide, so that it looks square.
fn draw(frame: &Frame, names: [&str; 2]) {
    let has_colour = terminal::has_colour();
    let cell = |symbol: char| match symbol {
        '#' if has_colour => "\x1b[100m  \x1b[0m".to_owned(),
        'x' if has_colour => "\x1b[41m  \x1b[0m".to_owned(),
        'o' if has_colour => "\x1b[44m  \x1b[0m".to_owned(),
        'X' if has_colour => "\x1b[1;97;101mXX\x1b[0m".to_owned(),
        'O' if has_colour => "\x1b[1;97;104mOO\x1b[0m".to_owned(),
        _ => format!("{symbol} "),
    };
    let row = |row: &String| row.chars().map(cell).collect::<String>().trim_end().to_owned();
    let rows: Vec<String> = frame.rows.iter().map(row).collect();
    let clear = if has_colour { "\x1b[H\x1b[J" } else { "\n" };
    let [x, o] = names.map(crate::names::escaped);
    terminal::paint(format_args!(
        "{clear}x is {x}, o is {o}; {}\n{}",
        frame.caption,
        rows.join("\n")
    ));
}

/// The moves that a person has typed.
struct Keyboard<L> {
    lines: L,
    waiting: VecDeque<Direction>,
    last: Option<Direction>,
}

impl<L: Iterator<Item = Result<String>>> Keyboard<L> {
    fn new(lines: L) -> Self {
        Self { lines, waiting: VecDeque::new(), last: None }
    }

    /// The next move, unless the person has quit.
    fn next_move(&mut self) -> Result<Option<Direction>> {
        while self.waiting.is_empty() {
            note!("{KEYS}");
            let Some(line) = self.lines.next().transpose().at("standard input")? else {
                return Ok(None);
            };
            match (fold(&line).as_str(), typed_moves(&line)) {
                ("q" | "quit" | "exit", _) => return Ok(None),
                ("", _) => self.waiting.extend(self.last),
                (_, Some(moves)) => self.waiting.extend(moves),
                (_, None) => note!("`{}` is not a move.", excerpt(line.trim())),
            }
        }
        self.last = self.waiting.pop_front();
        Ok(self.last)
    }
}

fn typed_moves(line: &str) -> Option<Vec<Direction>> {
    /// What else means each key: its word, and the two codes of its arrow.
    const SPELLINGS: [(&str, [&str; 3]); 4] = [
        ("w", ["up", "\x1b[a", "\x1boa"]),
        ("d", ["right", "\x1b[c", "\x1boc"]),
        ("s", ["down", "\x1b[b", "\x1bob"]),
        ("a", ["left", "\x1b[d", "\x1bod"]),
    ];
    let mut keys = line.to_lowercase();
    for (key, others) in SPELLINGS {
        keys = others.iter().fold(keys, |keys, other| keys.replace(other, key));
    }
    let direction = |key| {
        SPELLINGS
            .iter()
            .position(|(known, _)| known.starts_with(key))
            .map(|index| Direction::ALL[index])
    };
    keys.chars().filter(|&key| !key.is_whitespace() && key != ',').map(direction).collect()
}
