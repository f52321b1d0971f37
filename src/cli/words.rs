//! The command line's words for the choices of games and searches, which know nothing of clap.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::games::tetris::plan::{Algorithm, Estimator};
use crate::games::tetris::sequence::Randomizer;
use crate::search::adversarial;

/// Gives each variant its word, any other words for it, and its line of help.
macro_rules! words {
    ($type:ty { $($variant:ident: $word:literal $(| $alias:literal)*, $help:literal;)* }) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($word)$(.alias($alias))*.help($help)),*
                })
            }
        }
    };
}

words!(Algorithm {
    Best: "best" | "procura_best" | "procura-best",
        "Improve a plan on every core until it is proved or the budget ends";
    AStar: "astar" | "procura-A*" | "a*" | "a-star", "A*";
    Beam: "beam", "Keep the best --width boards after each piece";
    Dfs: "dfs" | "procura-pp", "The course's depth-first search, which takes the first plan that it meets";
    Greedy: "greedy", "Take the best placement of each piece";
});

words!(Estimator {
    Tuned: "tuned", "The weights";
    Zero: "zero", "None, as in the course's tests";
    Bound: "bound", "An admissible bound, which proves its plan";
});

words!(Randomizer {
    Uniform: "uniform", "Each piece is drawn alone";
    Bag: "bag" | "7-bag" | "7bag", "Each seven pieces are one of each, shuffled";
    Nes: "nes", "As the NES deals: a repeat is rare";
});

words!(adversarial::Algorithm {
    Minimax: "minimax", "Try every move";
    AlphaBeta: "alphabeta" | "alpha-beta", "Skip the moves that cannot change the result";
});
