//! The server, with clients that the test plays.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::Message;
use tungstenite::protocol::frame::coding::CloseCode;

use super::running::{PATIENCE, Peer, Running};
use crate::common::run;

struct Server {
    _process: Running,
    address: String,
}

impl Server {
    fn start() -> Self {
        let mut process = Running::start("connect4 serve --port 0 --pause 0");
        let line = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next();
        let address = line.unwrap().unwrap().split_once("ws://").unwrap().1.to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Self { _process: process, address }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(PATIENCE).unwrap();
        stream
    }

    fn join(&self, client: &str) -> Peer {
        let (socket, _) =
            tungstenite::client(format!("ws://{}", self.address), self.connect()).unwrap();
        let mut peer = Peer(socket);
        peer.send(json!({"client": client}));
        peer
    }

    /// Two agents, which have read the first state.
    fn seat_both(&self) -> [Peer; 2] {
        let mut agents = [1, 2].map(|player| {
            let mut agent = self.join("agent");
            assert_eq!(agent.receive(), json!({"type": "setup", "player_id": player}));
            agent
        });
        let board = [[0; 7]; 6];
        let state = json!({"type": "state", "board": board, "valid_actions": [0, 1, 2, 3, 4, 5, 6], "current_turn": 1});
        assert_eq!(agents.each_mut().map(Peer::receive), [state.clone(), state]);
        agents
    }

    fn get(&self, headers: &str) -> String {
        let (mut stream, mut reply) = (self.connect(), String::new());
        write!(stream, "GET / HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }
}

/// Makes a move, and returns what both agents were told.
fn play(agents: &mut [Peer; 2], agent: usize, column: u8) -> Value {
    agents[agent].send(json!({"action": "move", "column": column}));
    let [first, second] = agents.each_mut().map(Peer::receive);
    assert_eq!(first, second);
    first
}

#[test]
fn a_round_goes_as_on_the_courses_server() {
    let server = Server::start();
    let mut agents = server.seat_both();
    let Message::Close(Some(goodbye)) = server.join("agent").0.read().unwrap() else { panic!() };
    assert_eq!(goodbye.code, CloseCode::Normal);

    for column in [json!(7), json!(-1), json!("3"), json!(2.5)] {
        agents[0].send(json!({"action": "move", "column": column}));
    }
    agents[0].0.send(Message::text("{")).unwrap();
    for _ in 0..3 {
        assert_eq!(play(&mut agents, 0, 0)["current_turn"], 2);
        // Out of turn. The pong shows that the server has read it.
        agents[0].send(json!({"action": "move", "column": 5}));
        agents[0].0.send(Message::Ping("".into())).unwrap();
        assert!(agents[0].0.read().unwrap().is_pong());
        assert_eq!(play(&mut agents, 1, 1)["board"][5], json!([1, 2, 0, 0, 0, 0, 0]));
    }
    let over = play(&mut agents, 0, 0);
    assert_eq!([&over["type"], &over["message"]], ["game_over", "Player 1 Wins!"]);
    assert_eq!(over["board"][2], json!([1, 0, 0, 0, 0, 0, 0]));
    assert_eq!(agents[1].receive()["current_turn"], 2);

    let update = server.join("frontend").receive();
    assert_eq!(
        (&update["scores"], &update["p2_connected"]),
        (&json!({"1": 1, "2": 0}), &json!(true))
    );
}

#[test]
fn a_huge_frame_costs_the_seat_and_the_next_agent_gets_a_new_board() {
    let server = Server::start();
    let mut agents = server.seat_both();
    play(&mut agents, 0, 3);
    let mut viewer = server.join("frontend");
    assert_eq!(viewer.receive()["board"][5][3], 1);
    agents[0].0.send(Message::text("x".repeat(20_000))).unwrap();
    assert_eq!(viewer.receive()["p1_connected"], false);
    let mut newcomer = server.join("agent");
    assert_eq!(newcomer.receive()["player_id"], 1);
    assert_eq!(agents[1].receive()["board"][5][3], 0);
}

#[test]
fn connections_past_the_limit_are_closed() {
    let server = Server::start();
    let _held: Vec<TcpStream> = (0..64).map(|_| server.connect()).collect();
    assert_eq!(server.connect().read(&mut [0]).unwrap(), 0);
}

#[test]
fn the_viewer_is_served_but_not_to_other_sites() {
    let server = Server::start();
    assert!(server.get("Host: localhost").contains("<h1>Connect Four</h1>"));
    for foreign in ["Host: site.example", "Host: localhost\r\nOrigin: http://site.example"] {
        assert!(server.get(foreign).starts_with("HTTP/1.1 403"));
    }
}

#[test]
fn one_command_runs_the_server_and_two_agents() {
    let command =
        "connect4 serve --port 0 --pause 0 --delay 0 --games 4 --agents random si2@depth=4";
    assert!(run(command, "").ok().ends_with("game 4: Player 2 Wins! Score 0-4\n"));
}
