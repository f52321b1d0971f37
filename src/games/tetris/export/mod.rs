//! The player, with its preview and hold, as one short file of Python or JavaScript.
//!
//! `player.py` and `player.js` have a block for each feature. A file takes those that it calls.

use regex::Regex;

use super::Piece;
use super::features::{self, FEATURES, Kind};
use super::guide::Guide;
use super::piece::DRAWINGS;
use crate::error::Result;
use crate::formula::{self, Operation, Token};
use crate::json::{self, Object};
use crate::names;
use crate::weights::Weights;

/// Longer code gets a line of its own, since Python reads only 200 nested brackets.
const LONGEST_PART: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Language {
    Python,
    JavaScript,
}

pub(crate) fn player(name: &str, weights: &Weights, language: Language) -> Result<String> {
    let (guide, formulas) = (Guide::new(name, weights)?, weights.formulas()?);
    let settings = guide.tuned_for.unwrap_or_default();
    let (rules, options) = (settings.board_rules()?, settings.lookahead());
    let template =
        language.pick([include_str!("player.py"), include_str!("player.js")]).replace('\r', "");
    let (rows, mut needed) = language.weights(&guide);
    let rotations = Piece::ALL.map(|piece| {
        let indent = language.pick(["    ", "  "]);
        format!("{indent}\"{piece}\": {:?},\n", DRAWINGS[piece as usize])
    });
    let filled = template
        .replace("SPARE_ROWS = 0", &format!("SPARE_ROWS = {}", rules.rows - rules.safe_rows))
        .replace("TUNED_ROWS = 18", &format!("TUNED_ROWS = {}", rules.rows))
        .replace("WIDTH = 10", &format!("WIDTH = {}", options.width))
        .replacen(" = {}", &format!(" = {{\n{}}}", rotations.concat()), 1);
    let gap = language.pick(["\n\n\n", "\n\n"]);
    let mut blocks: Vec<String> = filled.trim_end().split(gap).map(String::from).collect();
    let (head, table) = (blocks.remove(0), blocks.pop().expect("the weights come last"));
    let table = table.replace(" = []", &format!(" = [\n{rows}]"));
    for (name, text) in &formulas {
        blocks.push(language.formula(name, &json::word(text), &formulas)?);
    }
    needed.extend(["best_move", "best_move_with_hold"].map(|name| language.function(name)));

    let comment = format!(
        "A Tetris player by weightsmith, tuned on {} rows with {}. See {}.",
        rules.rows,
        names::counted(options.preview, "preview"),
        language.function(if options.hold { "best_move_with_hold" } else { "best_move" })
    );
    let (head, tail) = match language {
        Language::Python => {
            (format!("\"\"\"{comment}\"\"\"\n{}", head.split_once('\n').unwrap_or_default().1), "")
        }
        Language::JavaScript => (
            format!("// {comment}"),
            "\n\nif (typeof module === \"object\") module.exports = { bestMove, bestMoveWithHold };",
        ),
    };
    Ok([vec![head], called_by(needed, blocks), vec![table]].concat().join(gap) + tail + "\n")
}

/// The blocks that define the `needed` functions and all that those call, and those that define
/// no function.
fn called_by(mut needed: Vec<String>, blocks: Vec<String>) -> Vec<String> {
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    let (definition, call) =
        (pattern(r"(?m)^(?:def|function|const) ([a-z]\w*)"), pattern(r"\b([a-z]\w*)\("));
    let name_of = |block: &str| definition.captures(block).map(|found| found[1].to_owned());
    let mut is_kept: Vec<bool> = blocks.iter().map(|block| name_of(block).is_none()).collect();
    while let Some(name) = needed.pop() {
        let found = blocks.iter().position(|block| name_of(block).as_ref() == Some(&name));
        if let Some(index) = found.filter(|&index| !is_kept[index]) {
            is_kept[index] = true;
            needed.extend(call.captures_iter(&blocks[index]).map(|found| found[1].to_owned()));
        }
    }
    blocks
        .into_iter()
        .zip(is_kept)
        .filter_map(|(block, is_kept)| is_kept.then_some(block))
        .collect()
}

impl Language {
    fn pick<T: Copy>(self, options: [T; 2]) -> T {
        options[self as usize]
    }

    /// The function's name for a name in snake case.
    fn function(self, name: &str) -> String {
        let capitalised =
            |word: &str| word.get(..1).unwrap_or("").to_uppercase() + word.get(1..).unwrap_or("");
        match (self, name.split_once('_')) {
            (Self::JavaScript, Some((first, rest))) => {
                first.to_owned() + &rest.split('_').map(capitalised).collect::<String>()
            }
            _ => name.into(),
        }
    }

    /// The rows of the table of weights in the kernel's order, and the functions that they name.
    fn weights(self, guide: &Guide) -> (String, Vec<String>) {
        let of_kind =
            |kind| guide.heuristic.terms().filter(move |(feature, _)| feature.kind() == kind);
        let features = [Kind::Move, Kind::Board, Kind::Surface].into_iter().flat_map(of_kind);
        let features = features.map(|(feature, weight)| {
            (self.function(feature.name), weight, feature.kind() == Kind::Move, feature.meaning)
        });
        let formulas = guide.heuristic.formulas.terms.iter().map(|term| {
            (
                formula_name(&term.name),
                term.weight as f32,
                features::is_reward(term),
                "See its formula",
            )
        });
        let row = |(function, weight, is_reward, meaning): (String, f32, bool, &str)| match self {
            Self::Python => {
                let is_reward = if is_reward { "True" } else { "False" };
                (format!("    ({function}, {weight:?}, {is_reward}),  # {meaning}\n"), function)
            }
            Self::JavaScript => {
                (format!("  [{function}, {weight:?}, {is_reward}], // {meaning}\n"), function)
            }
        };
        features.chain(formulas).map(row).unzip()
    }

    /// The block that defines one of the `formulas`. Each move keeps its value, for other formulas.
    fn formula(self, name: &str, text: &str, formulas: &Object) -> Result<String> {
        let inputs = features::formula_inputs();
        let known: Vec<&str> =
            inputs.iter().copied().chain(formulas.keys().map(String::as_str)).collect();
        let (math, mut stack) = (self.pick(["", "Math."]), Vec::<String>::new());
        let mut parts = Vec::new();
        for token in formula::parse(text)? {
            let mut pop = || stack.pop().expect("the parser gives each operation its operands");
            let code = match token {
                Token::Number(number) if number.fract() == 0.0 && number < 1e7 => {
                    number.to_string()
                }
                Token::Number(number) => format!("f32({:?})", number as f32),
                Token::Name(name) => match names::position("name", &name, &known)? {
                    at if at < FEATURES.len() => format!("{}(p)", self.function(known[at])),
                    at if at < inputs.len() => format!("p.heights[{}]", at - FEATURES.len()),
                    at => format!("{}(p)", formula_name(known[at])),
                },
                Token::Negate => format!("(-{})", pop()),
                Token::Abs => format!("{math}abs({})", pop()),
                Token::Power(exponent) => format!("power({}, {exponent})", pop()),
                Token::Call(operation) => format!("{}({})", self.operation(operation).0, pop()),
                Token::Apply(operation) => {
                    let (right, left) = (pop(), pop());
                    let (function, between) = self.operation(operation);
                    format!("{function}({left}{between}{right})")
                }
            };
            if code.len() > LONGEST_PART {
                stack.push(format!("part{}", parts.len()));
                parts.push(code);
            } else {
                stack.push(code);
            }
        }
        let (name, code) = (formula_name(name), &stack[0]);
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let part = |(index, code)| match self {
            Self::Python => format!("        part{index} = {code}\n"),
            Self::JavaScript => format!("  const part{index} = {code};\n"),
        };
        let parts: String = parts.iter().enumerate().map(part).collect();
        Ok(match self {
            Self::Python => format!(
                "def {name}(p: Placed) -> float:\n    # {text}\n    if \"{name}\" not in p.known:\n\
                 {parts}        p.known[\"{name}\"] = {code}\n    return p.known[\"{name}\"]"
            ),
            Self::JavaScript => format!(
                "// {text}\n/** @type {{Feature}} */\nfunction {name}(p) {{\n  \
                 if (\"{name}\" in p.known) return p.known.{name};\n\
                 {parts}  return (p.known.{name} = {code});\n}}"
            ),
        })
    }

    /// The function that is called, and what stands between its operands.
    fn operation(self, operation: Operation) -> (&'static str, &'static str) {
        let truth = self.pick(["float", "Number"]);
        match operation {
            Operation::Add => ("held", " + "),
            Operation::Subtract => ("held", " - "),
            Operation::Multiply => ("held", " * "),
            Operation::Divide => ("divide", ", "),
            Operation::Raise => (self.pick(["real_power", "realPower"]), ", "),
            Operation::Root => ("root", ""),
            Operation::Log => ("logarithm", ""),
            Operation::Min => (self.pick(["min", "Math.min"]), ", "),
            Operation::Max => (self.pick(["max", "Math.max"]), ", "),
            Operation::Less => (truth, " < "),
            Operation::AtMost => (truth, " <= "),
            Operation::Greater => (truth, " > "),
            Operation::AtLeast => (truth, " >= "),
            Operation::Equal => (truth, self.pick([" == ", " === "])),
            Operation::Unequal => (truth, self.pick([" != ", " !== "])),
        }
    }
}

/// No keyword and no function of ours starts so.
fn formula_name(name: &str) -> String {
    format!("my_{name}")
}
