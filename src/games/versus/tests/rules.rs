use std::sync::Arc;

use super::*;
use crate::arena::{Game, Played};
use crate::games::versus::attack::{Clear, Streak};
use crate::games::versus::field::Field;
use crate::games::versus::game::Answer;
use crate::games::versus::garbage::Waiting;
use crate::search::Budget;

fn game(changes: Value, seed: u64) -> VersusGame {
    VersusGame::new(Arc::new(settings(changes).rules()), seed)
}

fn play(game: &mut VersusGame, word: &str, delay: u64) {
    let mut moves = [None; 2];
    moves[game.mover()] = Some(Answer { placement: placement(word), delay });
    game.play(moves).unwrap();
}

#[test]
fn clears_send_what_the_table_says() {
    let (table, mut streak) = (settings(json!({})).rules().attack, Streak::default());
    for (rows, spin, is_perfect, lines) in [
        (4, Spin::None, false, 4),
        (0, Spin::Full, false, 0),
        (2, Spin::Full, false, 4 + 1),
        (1, Spin::Mini, false, 1),
        (3, Spin::None, false, 2 + 1),
        (3, Spin::Full, false, 6 + 1),
        (4, Spin::None, true, 10),
        (1, Spin::Full, false, 2 + 1 + 2),
    ] {
        let clear = Clear { rows, spin, is_perfect };
        assert_eq!(table.lines(streak, clear), lines, "{clear:?}");
        streak = streak.after(clear);
    }
    let single = Clear { rows: 1, spin: Spin::None, is_perfect: false };
    assert_eq!(table.lines(Streak { combo: 255, ..streak }, single), 5);
}

#[test]
fn an_attack_cancels_the_oldest_garbage_first_and_the_rest_ripens() {
    let (mut ours, mut theirs) = (Waiting::default(), Waiting::default());
    theirs.attack(2, &mut ours, 10);
    theirs.attack(4, &mut ours, 20);
    ours.attack(3, &mut theirs, 30);
    assert_eq!((ours.take_ripe(19), ours.lines(), theirs.lines()), (None, 3, 0));
    ours.attack(5, &mut theirs, 40);
    assert_eq!((ours.lines(), theirs.take_ripe(39), theirs.take_ripe(40)), (0, None, Some(2)));
}

#[test]
fn the_hole_moves_with_each_batch_and_by_chance_within_one() {
    let rules = settings(json!({})).rules();
    let (mut field, mut holes) = (Field::new(&rules, 1), Vec::new());
    for _ in 0..2000 {
        Waiting::default().attack(2, &mut field.waiting, 0);
        holes.extend(field.admit(0, &rules));
    }
    assert!(holes[1..].chunks_exact(2).all(|pair| pair[0] != pair[1]));
    let moved = holes.chunks(2).filter(|pair| pair[0] != pair[1]).count();
    assert!(moved.abs_diff(600) < 70, "{moved}");
    assert_eq!(field.position.board.used_rows(), (1 << ROWS) - 1);
}

#[test]
fn the_first_hold_takes_two_pieces_from_the_queue() {
    let rules = settings(json!({})).rules();
    for (pieces, word, is_holding) in
        [("oit", "On4,0", false), ("oit", "In4,0", true), ("oot", "On4,0", true)]
    {
        let mut field = Field::new(&rules, 1);
        field.position.hand = Hand { pieces: pieces_of(pieces).unwrap(), is_holding: false };
        assert!(field.clone().place(placement("Tn4,0"), &rules).is_none());
        field.place(placement(word), &rules).unwrap();
        assert_eq!(
            (field.position.hand.is_holding, field.position.hand.queue().len()),
            (is_holding, 5)
        );
    }
}

#[test]
fn the_clock_charges_the_path_the_clear_and_a_late_answer() {
    let mut game = game(json!({}), 1);
    game.seats[0].field.position = position(board("####....../###...####/####.#####"), "tooooo");
    game.seats[1].field.position = position(Board::default(), "oooooo");
    play(&mut game, "Ts4,1f", 0);
    // The attack goes out in frame 181 + 40, and is ripe in 251.
    play(&mut game, "On4,0", 61);
    assert_eq!((game.mover(), game.seats[1].due), (1, 180 + 1 + 61 + 7));
    assert_eq!((game.seats[1].field.waiting.lines(), game.seats[1].garbage.len()), (4, 0));
    play(&mut game, "On5,2", 0);
    assert_eq!((game.seats[1].due, game.seats[1].garbage.len()), (249 + 1 + 2 + 7, 4));
    play(&mut game, "On4,8", 100);
    assert_eq!((game.mover(), game.seats[0].due), (0, 181 + 40 + 41 + 7));
}

#[test]
fn a_blocked_start_loses_unless_the_other_piece_fits() {
    let tower = |x: usize| Board {
        columns: std::array::from_fn(|at| u64::from(at == x) * ((1 << 21) - 1)),
    };
    assert!(position(tower(6), "ii").is_blocked());
    assert!(!position(tower(6), "it").is_blocked());
    let mut game = game(json!({}), 1);
    game.seats[0].field.position.board = tower(4);
    assert_eq!(game.result(), Some(0.0));
    assert!(game.ending().starts_with("a top-out at frame 180"));
}

#[test]
fn a_record_replays_to_its_own_end_under_its_own_rules() {
    let changes =
        json!({"preview": 2, "clears": [2, 4, 6, 9], "messiness": 1.0, "draw_after": 9000});
    for seed in 0..6 {
        let (mut game, mut searcher) = (game(changes.clone(), seed), tuned());
        while game.result().is_none() {
            let choice = searcher.choose(game.position(game.mover()), &Budget::default().nodes(10));
            play(&mut game, &choice.unwrap().to_string(), seed % 3);
        }
        let [opening, moves] = game.notation();
        let played = Played { opening, moves, ..Played::default() };
        let last = (MATCH.replay)(&played).unwrap().pop().unwrap();
        let ending =
            ["x tops out", "the time is up", "o tops out"][(2.0 * game.result().unwrap()) as usize];
        assert!(last.caption.ends_with(ending), "{}", last.caption);
        for (y, row) in last.rows.iter().rev().enumerate() {
            // The winner may be in the middle of a clear.
            let loser = game.mover();
            let drawn = row.split(' ').nth(loser).unwrap().chars().map(|mark| mark != '.');
            let cells = (0..COLUMNS).map(|x| game.position(loser).board.is_filled(x, y));
            assert!(game.result() == Some(0.5) || drawn.eq(cells), "{seed}");
        }
    }
}

#[test]
fn a_damaged_record_is_refused() {
    for (opening, moves, words) in [
        ("{seed: 1}", "Tn4,9 / Tn4,9", "move 1 of seat 1, Tn4,9, is not legal"),
        ("{seed: 1}", "Tn4,0x /", "`Tn4,0x` is not a move"),
        ("{seed: 1}", "Tn44,0 /", "is not a move"),
        ("{seed: 1}", "Tn4,0", "expected a `/`"),
        ("{seed: 1, combo: []}", "", "the length of combo is 0"),
        ("{}", "", "seed"),
    ] {
        let played = Played { opening: opening.into(), moves: moves.into(), ..Played::default() };
        let error = (MATCH.replay)(&played).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_person_steers_holds_and_spins() {
    let slot = position(board("####....../###...####/####.#####"), "tio");
    let placed = |keys| {
        let steered = super::super::person::steer(&slot, keys).unwrap();
        (steered.falling.landed(&slot.board).placement().to_string(), steered.spent)
    };
    assert_eq!(placed("llllllp"), ("In1,3".into(), 7));
    assert_eq!(placed("hcfcpl"), ("Ts4,1f".into(), 5));
    assert_eq!(placed("hhr"), ("In5,2".into(), 0));
}
