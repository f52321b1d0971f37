//! A Snake bot for weightsmith to tune. Keep `main`, and put your own game in `play`.

use serde_json::{Value, json};

const SIZE: i32 = 6;

type Cell = (i32, i32);

/// The free cells beside this one.
fn exits((x, y): Cell, blocked: &[Cell]) -> Vec<Cell> {
    let is_inside = |&(x, y): &Cell| (0..SIZE).contains(&x) && (0..SIZE).contains(&y);
    let beside = [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)];
    beside.into_iter().filter(|cell| is_inside(cell) && !blocked.contains(cell)).collect()
}

/// How many cells can be reached from here.
fn room(start: Cell, blocked: &[Cell]) -> usize {
    let mut seen = [blocked, &[start]].concat();
    let mut next = blocked.len();
    while let Some(&cell) = seen.get(next) {
        seen.extend(exits(cell, &seen));
        next += 1;
    }
    seen.len() - blocked.len()
}

/// The heuristic: a weighted sum of the step's features.
fn value(step: Cell, snake: &[Cell], apple: Cell, weights: &Value) -> f64 {
    let body = &snake[..snake.len() - 1];
    let features = [
        ("distance", f64::from((step.0 - apple.0).abs() + (step.1 - apple.1).abs())),
        ("room", room(step, body) as f64),
        ("exits", exits(step, body).len() as f64),
        ("straight", f64::from(step.0 == snake[1].0 || step.1 == snake[1].1)),
    ];
    features.iter().map(|(name, feature)| weights[name].as_f64().unwrap_or(0.0) * feature).sum()
}

/// The apples eaten before the snake is trapped or starves.
fn play(weights: &Value, seed: u64) -> usize {
    // All luck comes from the seed, so candidates meet the same games.
    let mut luck = seed;
    let mut snake = vec![(1, 0), (0, 0)];
    'game: while snake.len() < (SIZE * SIZE) as usize {
        let cells = (0..SIZE * SIZE).map(|index| (index % SIZE, index / SIZE));
        let free: Vec<Cell> = cells.filter(|cell| !snake.contains(cell)).collect();
        luck = luck.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let apple = free[(luck >> 33) as usize % free.len()];
        for _ in 0..SIZE * SIZE {
            let steps = exits(snake[0], &snake[..(snake.len() - 1).max(2)]);
            let rated = steps.into_iter().map(|step| (value(step, &snake, apple, weights), step));
            let Some((_, step)) = rated.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            snake.insert(0, step);
            if step == apple {
                continue 'game;
            }
            snake.pop();
        }
        break;
    }
    snake.len() - 2
}

/// Answers each request with one line. Anything else must go to standard error.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let seed = request["seed"].as_u64().ok_or("the request has no seed")?;
        println!("{}", json!({"id": request["id"], "score": play(&request["weights"], seed)}));
    }
    Ok(())
}
