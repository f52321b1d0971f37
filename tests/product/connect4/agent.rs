//! The agent, against a server that the test plays.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::{Value, json};
use tungstenite::Message;

use super::running::{PATIENCE, Peer, Running};
use crate::common::run;

fn start(player: &str) -> (TcpListener, Running) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    (server, Running::start(&format!("connect4 agent {player} --server ws://{address}")))
}

fn seat(server: &TcpListener, player: u8) -> Peer {
    let (stream, _) = server.accept().unwrap();
    stream.set_read_timeout(PATIENCE).unwrap();
    let mut agent = Peer(tungstenite::accept(stream).unwrap());
    assert_eq!(agent.receive(), json!({"client": "agent"}));
    agent.send(json!({"type": "setup", "player_id": player}));
    agent
}

fn state(bottom_rows: [[u8; 7]; 2], turn: u8) -> Value {
    let board = [[[0; 7]; 2], [[0; 7]; 2], bottom_rows].concat();
    json!({"type": "state", "board": board, "valid_actions": [0, 1, 2, 3, 4, 5, 6], "current_turn": turn})
}

/// Player 2 started, and threatens the fourth column.
const THREE_IN_A_ROW: [[u8; 7]; 2] = [[1, 1, 0, 0, 0, 0, 0], [2, 2, 2, 0, 0, 0, 0]];

#[test]
fn it_ignores_nonsense_reconnects_and_leaves_after_its_games() {
    let (server, mut process) = start("alphabeta --depth 4 --no-table --games 1");
    drop(seat(&server, 2));
    let mut agent = seat(&server, 1);
    agent.0.send(Message::text("{not json")).unwrap();
    agent.send(json!({"type": "chat"}));
    agent.send(state([[1; 7], [0; 7]], 1));
    agent.send(state(THREE_IN_A_ROW, 1));
    assert_eq!(agent.receive(), json!({"action": "move", "column": 3}));

    agent.send(json!({"type": "game_over", "message": "Draw!", "scores": {"1": 2, "2": 0}}));
    let mut out = String::new();
    process.0.stdout.take().unwrap().read_to_string(&mut out).unwrap();
    assert_eq!(out, "game 1 as player 1: Draw! Score 2-0\n");
    assert!(process.0.wait().unwrap().success());
}

#[test]
fn it_answers_pings_while_it_thinks_and_drops_a_stale_thought() {
    let (server, _process) = start("strongest --time 600");
    let mut agent = seat(&server, 1);
    // It is quiet, and beyond the book.
    agent.send(state([[2, 1, 0, 0, 0, 2, 1], [1, 2, 0, 0, 0, 1, 2]], 1));
    agent.0.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(agent.0.read().unwrap(), Message::Pong("there?".into()));
    agent.send(state([[2, 2, 0, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0, 2]], 1));
    assert_eq!(agent.receive()["column"], 3);
}

#[test]
fn a_person_types_columns_from_one() {
    let (server, mut process) = start("human");
    process.0.stdin.as_mut().unwrap().write_all(b"0\nleft\n7\r\n").unwrap();
    let mut agent = seat(&server, 1);
    agent.send(state(THREE_IN_A_ROW, 1));
    assert_eq!(agent.receive()["column"], 6);
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    run("connect4 agent --server wss://127.0.0.1:1", "").fails(2, "no TLS");
    run("connect4 play strongest --depth 3", "").fails(2, "--depth is for alphabeta");
    run("connect4 play --depth 0", "").fails(2, "from 1 to 42");
    run("connect4 play --weights lee", "").fails(2, "unknown player `lee`");
}
