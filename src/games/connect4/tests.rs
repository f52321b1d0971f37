//! The bitboards, the features and the solver against plain references.

use proptest::prelude::*;

use super::board::{CELLS, Grid, HEIGHT, WIDTH};
use super::features::FEATURES;
use super::heuristic::Heuristic;
use super::strongest::Strongest;
use super::view::View;
use super::*;
use crate::search::adversarial::{Algorithm, Depth, Options, Outcome, Searcher};
use crate::search::{Budget, Meter};
use crate::seed;
use crate::weights::Weights;

/// A random game of `discs` moves that nobody has won.
fn position(seed: u64, discs: u32) -> Board {
    let (mut stream, mut board) = (seed::stream(seed), Board::default());
    while board.discs < discs {
        let tries = (0..8).map(|_| board.after(board.random_column(&mut stream)));
        board = { tries }.find(|next| !bits::has_four(next.waiting)).unwrap_or_default();
    }
    board
}

/// The 69 lines of four, as rows and columns.
fn lines() -> impl Iterator<Item = [(usize, usize); 4]> {
    let starts = (0..HEIGHT).flat_map(|row| (0..WIDTH).map(move |column| (row, column)));
    let line = |(row, column): (usize, usize), (down, right): (isize, isize)| {
        [0, 1, 2, 3]
            .map(|n| (row.wrapping_add_signed(n * down), column.wrapping_add_signed(n * right)))
    };
    let all =
        starts.flat_map(move |at| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|step| line(at, step)));
    all.filter(|cells| cells.iter().all(|&(row, column)| row < HEIGHT && column < WIDTH))
}

/// The lines with `discs` of `seat` and nothing else, each as its free cells.
fn windows(grid: &Grid, seat: usize, discs: usize) -> Vec<Vec<(usize, usize)>> {
    let held_by = |line: [(usize, usize); 4], holder| -> Vec<_> {
        line.into_iter().filter(|&(row, column)| grid[row][column] == holder).collect()
    };
    let held = lines().filter(|&line| held_by(line, Some(seat)).len() == discs);
    held.map(|line| held_by(line, None)).filter(|free| free.len() == 4 - discs).collect()
}

fn feature(name: &str, board: Board, seat: usize) -> i32 {
    (FEATURES.iter().find(|each| each.name == name).unwrap().definition)(&View::new(board, seat))
}

fn si2() -> Heuristic {
    Heuristic::new(&crate::shipped::built_in_weights("si2").unwrap()).unwrap()
}

/// A row and a column.
type Cell = (usize, usize);

/// The score by the generic search, which shares only the rules with the solver.
fn reference_score(board: Board) -> i32 {
    let options = Options { depth: Depth::Fixed(CELLS), ..Options::default() };
    let blind = Heuristic::new(&Weights::default()).unwrap();
    let found =
        Searcher::new(1 << 18).search(&mut blind.judging(board), options, &Budget::default());
    let plies = found.unwrap().score.plies_to_end();
    plies.map_or(0, |plies| {
        (22 - (board.discs + plies).div_ceil(2) as i32) * [-1, 1][plies as usize % 2]
    })
}

fn solve(solver: &mut Solver, board: Board) -> i32 {
    solver.solve(board, &mut Meter::start(&Budget::default())).unwrap()
}

#[test]
fn the_counts_of_games_match_the_known_ones() {
    fn games(board: Board, moves: u32) -> u64 {
        match moves {
            0 => 1,
            _ if board.outcome().is_some() => 0,
            _ => board.open_columns().map(|column| games(board.after(column), moves - 1)).sum(),
        }
    }
    assert_eq!([7, 8].map(|moves| games(Board::default(), moves)), [823_536, 5_673_234]);
}

#[test]
fn threats_that_decide_the_game_are_seen() {
    for (name, moves, for_starter) in [
        ("quick_win", "44553", 1),
        ("quick_win", "121212", 1),
        ("quick_win", "12121", 0),
        ("stacked_threats", "4453", 0),
    ] {
        let board = Moves::parse(moves).unwrap().board();
        assert_eq!([0, 1].map(|seat| feature(name, board, seat)), [for_starter, -for_starter]);
    }
}

#[test]
fn the_count_of_threats_mostly_names_the_winner_and_the_quick_solve_agrees_with_the_full_one() {
    let (mut solver, mut verdicts) = (Solver::new(1 << 20), [0; 2]);
    for board in (0..6000).map(|seed| position(seed, 26 + seed as u32 % 6)) {
        let score = solve(&mut solver, board).signum();
        let outcome = solver.outcome(board, &mut Meter::start(&Budget::default())).unwrap();
        assert_eq!(outcome.first_seats_score(0), f64::from(score + 1) / 2.0);
        let named = feature("threat_count", board, board.seat());
        if named != 0 && feature("quick_win", board, 0) == 0 {
            verdicts[usize::from(named == score)] += 1;
        }
    }
    assert!(verdicts[1] > 2 * verdicts[0] + 20, "{verdicts:?}");
}

#[test]
fn what_zugzwang_proves_is_true() {
    let mut proofs = [0; 2];
    for board in (0..4000).map(|seed| position(seed, 26 + seed as u32 % 12)) {
        let threats = |discs| bits::completions(discs) & !board.filled();
        let ceiling = zugzwang::ceiling(&board, threats(board.mover), threats(board.waiting));
        if ceiling <= 0 {
            assert!(i64::from(reference_score(board)) <= ceiling, "{board:?}");
            proofs[board.seat()] += 1;
        }
    }
    assert!(proofs.iter().all(|&count| count > 20), "{proofs:?}");
}

#[test]
fn a_table_that_grows_gives_the_answers_of_one_that_cannot() {
    let board = Moves::parse("44444132").unwrap().board();
    let [small, growing] = [0, 4 << 20].map(|bytes| {
        let mut meter = Meter::start(&Budget::default());
        (Solver::new(bytes).solve(board, &mut meter), meter.stats.expanded)
    });
    assert!(small.0 == growing.0 && small.1 > growing.1, "{small:?} {growing:?}");
}

#[test]
fn threads_give_the_scores_that_one_does() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    // The small table is crowded, so entries are lost and raced for.
    let mut solvers =
        [Solver::new(4 << 20), Solver::on_threads(0, 4), Solver::on_threads(8 << 20, 3)];
    for board in (0..60).map(|seed| position(seed, 11 + seed as u32 % 4)) {
        let scores = pool.install(|| solvers.each_mut().map(|solver| solve(solver, board)));
        assert_eq!(scores, [scores[0]; 3], "{board:?}");
    }
}

#[test]
fn the_strongest_player_keeps_the_result_in_the_opening() {
    let (mut strongest, weights) = (Strongest::new(1 << 20), si2());
    let mut solver = Solver::new(16 << 20).with_book(Book::shipped());
    for board in (0..80).map(|seed| position(seed, seed as u32 % 8)) {
        let choice = strongest.choose(board, &weights, Budget::default().nodes(20_000));
        assert_eq!(-solve(&mut solver, board.after(choice.column)), solve(&mut solver, board));
    }
}

#[test]
fn the_solver_and_the_strongest_player_agree_with_the_generic_search() {
    let (mut solver, mut strongest, weights) = (Solver::new(0), Strongest::new(1 << 16), si2());
    let is_quiet =
        |board: &Board| bits::completions(board.mover) & bits::playable(board.filled()) == 0;
    let boards = (0..3000).map(|seed| position(seed, 23 + seed as u32 % 19));
    for board in
        boards.enumerate().filter(|(i, board)| i % 50 == 0 || is_quiet(board)).map(|(_, b)| b)
    {
        let score = reference_score(board);
        assert_eq!(solve(&mut solver, board), score, "{board:?}");
        let choice = strongest.choose(board, &weights, Budget::default().nodes(40_000));
        assert_eq!(-solve(&mut solver, board.after(choice.column)), score, "{board:?}");
        let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win][(score.signum() + 1) as usize];
        assert_eq!(choice.foresees, Some(outcome));
    }
}

proptest! {
    #![proptest_config(seed::property_tests(200))]

    #[test]
    fn a_move_wins_when_it_fills_a_line_and_can_be_taken_back(seed: u64, discs in 0..CELLS) {
        let board = position(seed, discs);
        for column in board.open_columns() {
            let next = board.after(column);
            let has_line = !windows(&next.grid(), board.seat(), 4).is_empty();
            prop_assert_eq!(next.outcome() == Some(Outcome::Loss), has_line);
            prop_assert_eq!(next.before(column), board);
        }
    }

    #[test]
    fn features_match_a_count_of_the_grid(seed: u64, discs in 0..CELLS, own in 0..2_usize) {
        let board = position(seed, discs);
        let (grid, value) = (board.grid(), |name: &str| feature(name, board, own));
        let lead = |of: &dyn Fn(usize) -> usize| of(own) as i32 - of(1 - own) as i32;
        // Row 0 is the top one, which is even, and falls to seat 1.
        let falls_to = |seat: usize, row: usize| row % 2 != seat;
        let threats = |seat| windows(&grid, seat, 3).concat();
        let lasts = |seat: usize, (row, column): (usize, usize)| {
            threats(seat).contains(&(row, column))
                && grid.get(row + 1).is_some_and(|below| below[column].is_none())
                && !threats(1 - seat).contains(&(row + 1, column))
        };
        let lasting = |seat| {
            let cells = threats(seat).into_iter().filter(|&cell| lasts(seat, cell));
            cells.collect::<std::collections::BTreeSet<_>>()
        };

        for (side, seat) in [("own", own), ("opponent", 1 - own)] {
            for (discs, size) in [(1, "ones"), (2, "twos"), (3, "threes")] {
                prop_assert_eq!(value(&format!("{side}_{size}")), windows(&grid, seat, discs).len() as i32);
            }
            let central = grid.iter().filter(|row| row[3] == Some(seat)).count();
            prop_assert_eq!(value(&format!("{side}_centre")), central as i32);
            for (parity, rows_of) in [("odd", 0), ("even", 1)] {
                let count = lasting(seat).iter().filter(|cell| falls_to(rows_of, cell.0)).count() as i32;
                let name = format!("{}_{parity}_threats", ["starter", "second"][seat]);
                prop_assert_eq!(value(&name), if seat == own { count } else { -count });
            }
        }
        let stacked = |seat| lasting(seat).iter().any(|&(row, column)| lasts(seat, (row + 1, column))).into();
        let parity_discs = |seat| {
            let rows = (0..HEIGHT).filter(|&row| falls_to(seat, row));
            rows.flat_map(|row| grid[row]).filter(|&holder| holder == Some(seat)).count()
        };
        let parity_twos = |seat| {
            let twos = windows(&grid, seat, 2);
            twos.iter().filter(|free| free.iter().all(|cell| falls_to(seat, cell.0))).count()
        };
        prop_assert_eq!(value("stacked_threats"), lead(&stacked));
        prop_assert_eq!(value("parity_discs"), lead(&parity_discs));
        prop_assert_eq!(value("parity_twos"), lead(&parity_twos));

        let is_playable = |(row, column): (usize, usize)| grid.get(row + 1).is_none_or(|below| below[column].is_some());
        let is_buried = |seat: usize, (row, column): (usize, usize)| {
            (row + 1..HEIGHT).map(|row| (row, column)).any(|cell| {
                lasts(1 - seat, cell) && falls_to(1 - seat, cell.0)
                    || threats(0).contains(&cell) && threats(1).contains(&cell)
            })
        };
        let counted = |discs, is_wanted: &dyn Fn(usize, &[Cell]) -> bool| {
            lead(&|seat| windows(&grid, seat, discs).iter().filter(|free| is_wanted(seat, free)).count())
        };
        for (discs, size) in [(1, "ones"), (2, "twos")] {
            prop_assert_eq!(value(&format!("upright_{size}")), counted(discs, &|_, free| free[0].1 == free[1].1));
            let buried = counted(discs, &|seat, free| free.iter().any(|&cell| is_buried(seat, cell)));
            prop_assert_eq!(value(&format!("buried_{size}")), buried);
            let is_even = |&cell: &(usize, usize)| falls_to(1, cell.0) && !(discs == 2 && is_playable(cell));
            prop_assert_eq!(value(&format!("even_{size}")), counted(discs, &|_, free| free.iter().all(is_even)));
        }
        let has_parity_line = |seat| {
            let all = (0..4).flat_map(|discs| windows(&grid, seat, discs));
            { all }.any(|free| free.iter().all(|cell| falls_to(seat, cell.0))).into()
        };
        prop_assert_eq!(value("parity_line"), lead(&has_parity_line));

        let (mover, sign) = (board.seat(), if board.seat() == own { 1 } else { -1 });
        prop_assert_eq!(value("must_block"), -sign * i32::from(threats(1 - mover).into_iter().any(is_playable)));
        let moves_that_threaten = |is_wanted: &dyn Fn((usize, usize)) -> bool| {
            let mut moves = std::collections::BTreeSet::new();
            for free in windows(&grid, mover, 2) {
                for (played, threat) in [(free[0], free[1]), (free[1], free[0])] {
                    let is_safe = !threats(1 - mover).contains(&(played.0.wrapping_sub(1), played.1));
                    let is_new = !threats(mover).contains(&threat) && !is_buried(mover, threat);
                    if is_playable(played) && is_safe && is_new && is_wanted(threat) {
                        moves.insert(played);
                    }
                }
            }
            moves.len() as i32
        };
        if !threats(mover).into_iter().any(is_playable) {
            let is_high = |(row, column)| falls_to(mover, row) && !is_playable((row + 1, column));
            prop_assert_eq!(value("forcing_moves"), sign * moves_that_threaten(&is_playable));
            prop_assert_eq!(value("threat_moves"), sign * moves_that_threaten(&is_high).min(2));
        }
    }

    #[test]
    fn a_mirror_image_has_the_mirrored_key_and_the_same_features(seed: u64, discs in 0..CELLS) {
        let board = position(seed, discs);
        let image = Board::new(bits::mirror(board.mover), bits::mirror(board.waiting)).unwrap();
        prop_assert_eq!(image.grid(), board.grid().map(|mut row| { row.reverse(); row }));
        prop_assert_eq!(image.key(), bits::mirror(board.key()));
        // Zugzwang tries one plan, chosen from the left, so it may prove a win in only one image.
        for each in FEATURES.iter().filter(|each| each.name != "zugzwang") {
            prop_assert_eq!(feature(each.name, image, 0), feature(each.name, board, 0));
        }
    }

    #[test]
    fn minimax_alpha_beta_and_the_table_agree(seed: u64, discs in 0..CELLS, depth in 1..5_u32) {
        let (board, weights) = (position(seed, discs), Heuristic::tuned());
        let ways = [(Algorithm::Minimax, 0), (Algorithm::AlphaBeta, 0), (Algorithm::AlphaBeta, 1 << 14)];
        let [minimax, alpha_beta, with_table] = ways.map(|(algorithm, bytes)| {
            let options = Options { algorithm, depth: Depth::Fixed(depth), ..Options::default() };
            let found = Searcher::new(bytes).search(&mut weights.judging(board), options, &Budget::default());
            found.map(|found| (found.best, found.score))
        });
        prop_assert!(minimax == alpha_beta && minimax == with_table);
    }
}
