//! A search problem of your own: measure 4 litres with jugs of 3 and 5, drawing the least water.
//!
//! Run it with `cargo run --example water_jugs`.

use weightsmith::search::{AStar, Budget, Problem};

struct Jugs {
    sizes: [u32; 2],
    wanted: u32,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Fill(usize),
    Empty(usize),
    PourFrom(usize),
}

impl Problem for Jugs {
    /// The litres in each jug.
    type State = [u32; 2];
    type Action = Step;
    type Key = [u32; 2];

    fn start(&self) -> [u32; 2] {
        [0, 0]
    }

    fn actions(&self, _: &[u32; 2]) -> impl IntoIterator<Item = Step> {
        (0..2).flat_map(|jug| [Step::Fill(jug), Step::Empty(jug), Step::PourFrom(jug)])
    }

    fn result(&self, &(mut litres): &[u32; 2], step: &Step) -> [u32; 2] {
        match *step {
            Step::Fill(jug) => litres[jug] = self.sizes[jug],
            Step::Empty(jug) => litres[jug] = 0,
            Step::PourFrom(jug) => {
                let other = 1 - jug;
                let poured = litres[jug].min(self.sizes[other] - litres[other]);
                litres[jug] -= poured;
                litres[other] += poured;
            }
        }
        litres
    }

    fn step_cost(&self, from: &[u32; 2], step: &Step, to: &[u32; 2]) -> f64 {
        match *step {
            Step::Fill(jug) => f64::from(to[jug] - from[jug]),
            Step::Empty(_) | Step::PourFrom(_) => 0.0,
        }
    }

    fn is_goal(&self, litres: &[u32; 2]) -> bool {
        litres.contains(&self.wanted)
    }

    fn key(&self, litres: &[u32; 2]) -> Option<[u32; 2]> {
        Some(*litres)
    }
}

fn main() {
    let jugs = Jugs { sizes: [3, 5], wanted: 4 };
    // Whatever is missing must still be drawn, so this never overestimates.
    let missing = |litres: &[u32; 2]| f64::from(jugs.wanted.saturating_sub(litres[0] + litres[1]));
    let search = AStar::new(&jugs, missing).admissible(true).drop_duplicates(true);
    let outcome = search.run(&Budget::default());
    match outcome.solution {
        Some(path) => {
            println!("{:?}", path.actions);
            println!("draws {} litres; proved the least: {}", path.cost, outcome.optimal);
        }
        None if outcome.unsolvable => println!("these jugs cannot measure that"),
        None => println!("stopped early: {}", outcome.stats.stopped),
    }
}
