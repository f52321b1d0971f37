//! The main job through the library: tune Tetris weights, then plan a board with them.

use weightsmith::search::Budget;
use weightsmith::tetris::{State, a_star_with, procura_best_with};
use weightsmith::{Result, Tuner};

fn main() -> Result<()> {
    let tuned = Tuner::new().generations(40).run_config("tetris")?;
    println!("The beam scores {} on 1,000 pieces.", tuned.held_out);

    let start = State::parse("###...####\n###...####\n####..####\ntillosztjliozs")?;
    let (board, pieces) = (start.board(), start.remaining());
    let budget = Budget::default().nodes(100_000);
    let quick = a_star_with(board, pieces, &tuned.weights, &budget)?;
    let best = procura_best_with(board, pieces, &tuned.weights, &budget)?;
    println!("A* plans {} points, and procura_best {}.", quick.points, best.points);
    if let Some(help) = best.fallback {
        println!("{} of its moves are by {}.", help.moves, help.weights);
    }
    Ok(())
}
