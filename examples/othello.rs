//! A small Othello engine, which `docs/fit-tutorial.md` takes from game records to a gain.
//!
//! `othello GAMES.pgn…` prints a row for each position of those games. With no file, it plays the
//! games that `examples/othello.toml` asks for, as JSON lines.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::{env, fs};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DEPTH: u32 = 3;
const RANDOM_MOVES: usize = 6;
const WIN: f64 = 1e9;

/// The ten kinds of square, in a corner of the board. The other corners mirror it.
const KINDS: [[usize; 4]; 4] = [[0, 1, 2, 3], [1, 4, 5, 6], [2, 5, 7, 8], [3, 6, 8, 9]];
/// Each kind of square, mobility and frontier.
const TERMS: usize = 12;
/// Each term has a weight for the opening and one for the ending.
const PHASES: [&str; 2] = ["early", "late"];

/// A position, from the side of the player to move.
#[derive(Clone, Copy)]
struct Board {
    mover: u64,
    waiting: u64,
}

/// `squares` moved one step in one of eight directions.
fn step(squares: u64, direction: usize) -> u64 {
    const NOT_A: u64 = !0x0101_0101_0101_0101;
    const NOT_H: u64 = !0x8080_8080_8080_8080;
    let (shift, up, down) =
        [(1, NOT_A, NOT_H), (7, NOT_H, NOT_A), (8, !0, !0), (9, NOT_A, NOT_H)][direction / 2];
    if direction.is_multiple_of(2) { squares << shift & up } else { squares >> shift & down }
}

fn each_square(mut squares: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (squares != 0).then(|| squares.trailing_zeros() as usize);
        squares &= squares.wrapping_sub(1);
        square
    })
}

impl Board {
    const START: Self = Self { mover: 0x0008_1000_0000, waiting: 0x0010_0800_0000 };

    fn passed(self) -> Self {
        Self { mover: self.waiting, waiting: self.mover }
    }

    fn empty(self) -> u64 {
        !(self.mover | self.waiting)
    }

    /// The opponent's discs that run on from any of `squares`.
    fn runs(self, squares: u64, direction: usize) -> u64 {
        (0..6).fold(0, |runs, _| runs | step(squares | runs, direction) & self.waiting)
    }

    fn moves(self) -> u64 {
        (0..8).fold(0, |moves, way| moves | step(self.runs(self.mover, way), way)) & self.empty()
    }

    fn after(self, square: usize) -> Self {
        let mut flipped = 0;
        for direction in 0..8 {
            let run = self.runs(1 << square, direction);
            if step(run, direction) & self.mover != 0 {
                flipped |= run;
            }
        }
        Self { mover: self.waiting ^ flipped, waiting: self.mover | flipped | 1 << square }
    }

    /// The mover's own count of each term.
    fn counts(self) -> [f64; TERMS] {
        let mut counts = [0.0; TERMS];
        for square in each_square(self.mover) {
            let [row, column] = [square / 8, square % 8].map(|line| line.min(7 - line));
            counts[KINDS[row][column]] += 1.0;
        }
        let beside_empty = (0..8).fold(0, |squares, way| squares | step(self.empty(), way));
        counts[10] = self.moves().count_ones().into();
        counts[11] = (self.mover & beside_empty).count_ones().into();
        counts
    }

    /// The mover's lead in each term, shared between the phases by how full the board is.
    fn features(self) -> [[f64; TERMS]; 2] {
        let (ours, theirs) = (self.counts(), self.passed().counts());
        let early = f64::from(self.empty().count_ones()) / 60.0;
        [early, 1.0 - early]
            .map(|share| std::array::from_fn(|term| share * (ours[term] - theirs[term])))
    }

    fn disc_lead(self) -> f64 {
        f64::from(self.mover.count_ones()) - f64::from(self.waiting.count_ones())
    }
}

struct Engine {
    weights: [[f64; TERMS]; 2],
}

impl Engine {
    fn new(weights: &Value) -> Self {
        let weight = |phase: &str, term: usize| match term {
            10 => weights[format!("{phase}_mobility")].as_f64(),
            11 => weights[format!("{phase}_frontier")].as_f64(),
            kind => weights[format!("{phase}_squares")][kind].as_f64(),
        };
        Self {
            weights: PHASES
                .map(|phase| std::array::from_fn(|term| weight(phase, term).unwrap_or(0.0))),
        }
    }

    /// The best score and square, by alpha-beta.
    fn search(&self, board: Board, depth: u32, mut alpha: f64, beta: f64) -> (f64, usize) {
        let moves = board.moves();
        if moves == 0 && board.passed().moves() == 0 {
            return (WIN * board.disc_lead(), 0);
        } else if moves == 0 {
            return (-self.search(board.passed(), depth, -beta, -alpha).0, 0);
        } else if depth == 0 {
            let features = board.features();
            let terms = features.as_flattened().iter().zip(self.weights.as_flattened());
            return (terms.map(|(feature, weight)| feature * weight).sum(), 0);
        }
        let mut best = 0;
        for square in each_square(moves) {
            let score = -self.search(board.after(square), depth - 1, -beta, -alpha).0;
            if score > alpha {
                (alpha, best) = (score, square);
            }
            if alpha >= beta {
                break;
            }
        }
        (alpha, best)
    }
}

/// The result for the engine in `seat`, after a random opening.
fn play(engines: &[Engine; 2], mut seat: usize, seed: u64) -> f64 {
    let (mut board, mut luck) = (Board::START, Xoshiro256PlusPlus::seed_from_u64(seed));
    for turn in 0.. {
        let moves: Vec<usize> = each_square(board.moves()).collect();
        board = match moves.len() {
            0 if board.passed().moves() == 0 => break,
            0 => board.passed(),
            count if turn < RANDOM_MOVES => {
                board.after(moves[luck.random::<u32>() as usize % count])
            }
            _ => board.after(engines[seat].search(board, DEPTH, f64::MIN, f64::MAX).1),
        };
        seat = 1 - seat;
    }
    result_of(if seat == 0 { board.disc_lead() } else { -board.disc_lead() })
}

fn result_of(lead: f64) -> f64 {
    (lead.clamp(-1.0, 1.0) + 1.0) / 2.0
}

fn serve() -> Result<()> {
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let engines = ["weights", "opponent"].map(|side| Engine::new(&request[side]));
        let (seat, seed) =
            request["seat"].as_u64().zip(request["seed"].as_u64()).ok_or("no seed")?;
        println!("{}", json!({"id": request["id"], "score": play(&engines, seat as usize, seed)}));
    }
    Ok(())
}

/// Prints each position of a `game`, which is PGN from its `Result` tag on, as in `21-43"] 1. F5 D6`.
fn print_rows(game: &str, group: usize, out: &mut impl Write) -> Result<()> {
    let (black, white) =
        game.split('"').next().and_then(|discs| discs.split_once('-')).ok_or("no result")?;
    let mut result = result_of(black.parse::<f64>()? - white.parse::<f64>()?);
    let mut board = Board::START;
    for word in game
        .lines()
        .skip(1)
        .take_while(|line| !line.starts_with('['))
        .flat_map(str::split_whitespace)
    {
        let &[column @ b'A'..=b'H', row @ b'1'..=b'8'] = word.as_bytes() else { continue };
        if board.moves() == 0 {
            (board, result) = (board.passed(), 1.0 - result);
        }
        write!(out, "{result} qid:{group}")?;
        for (phase, features) in PHASES.iter().zip(board.features()) {
            for (term, value) in features.iter().enumerate().filter(|&(_, &value)| value != 0.0) {
                match term {
                    10 => write!(out, " {phase}_mobility:{value:.3}")?,
                    11 => write!(out, " {phase}_frontier:{value:.3}")?,
                    kind => write!(out, " {phase}_squares[{kind}]:{value:.3}")?,
                }
            }
        }
        writeln!(out)?;
        let square = usize::from(row - b'1') * 8 + usize::from(column - b'A');
        if board.moves() >> square & 1 == 0 {
            return Err(format!("{word} is no legal move in game {group}").into());
        }
        (board, result) = (board.after(square), 1.0 - result);
    }
    Ok(())
}

fn main() -> Result<()> {
    let records = env::args().skip(1).map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    if records.is_empty() {
        return serve();
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let games = records.iter().flat_map(|text| text.split("[Result \"").skip(1));
    (1..).zip(games).try_for_each(|(group, game)| print_rows(game, group, &mut out))
}
