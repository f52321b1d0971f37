//! Who gets in, and how much a request may ask for.

use std::time::Duration;

use serde_json::json;

use super::server::{Server, read};
use crate::common::run;

#[test]
fn only_the_servers_own_page_gets_in() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    for (headers, status) in [
        ("Host: localhost:9\r\n", "200"),
        ("Host: 127.0.0.1:9\r\nOrigin: http://127.0.0.1:9\r\n", "200"),
        ("Host: site.example\r\n", "403"),
        ("Host: localhost.site.example\r\n", "403"),
        ("Host: site.example\r\nOrigin: http://site.example\r\n", "403"),
        ("Host: localhost:9\r\nOrigin: https://site.example\r\n", "403"),
        ("Host: localhost:9\r\nOrigin: http://localhost:10\r\n", "403"),
        ("Host: localhost:9\r\nOrigin: null\r\n", "403"),
    ] {
        for line in ["GET /", "POST /api/runs/list"] {
            assert_eq!(&read(server.send(line, headers, "{}"))[9..12], status, "{line} {headers}");
        }
    }
}

#[test]
fn the_page_is_served_from_the_binary_and_may_load_nothing_else() {
    let server = Server::start();
    server.write("secret.html", "secret");
    let get = |path| read(server.send(&format!("GET {path}"), "Host: localhost\r\n", ""));
    assert!(get("/").contains("content-security-policy: default-src 'self';"));
    for path in ["/secret.html", "/../secret.html", "/../mod.rs", "/%2e%2e/mod.rs"] {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(get("/api/runs/start").starts_with("HTTP/1.1 405"));
}

#[test]
fn a_busy_port_gets_a_clear_message() {
    let server = Server::start();
    let port = server.address.rsplit(':').next().unwrap();
    run(&format!("serve --port {port}"), "").fails(3, "try another --port");
}

#[test]
fn bodies_and_budgets_are_bounded() {
    let server = Server::start();
    let long = json!({"start": "1".repeat(65 << 10), "goal": ""});
    assert!(read(server.post("puzzle/check", &long)).starts_with("HTTP/1.1 413"));
    let solve = |pieces: usize, seconds: f64| {
        let problem = json!({"board": [], "pieces": "t".repeat(pieces)});
        json!({"problem": problem, "weights": "tetris", "algorithm": "best", "seconds": seconds})
    };
    server.refuses("tetris/solve", solve(1, 11.0), "from 0 to 10");
    server.refuses("tetris/solve", solve(1, -1.0), "from 0 to 10");
    server.refuses("tetris/solve", solve(1001, 1.0), "from 0 to 1000");
    let tron = |side, nodes| json!({"seed": 1, "side": side, "turns": [], "nodes": nodes});
    server.refuses("tron/turn", tron(128, 1), "the size is 128");
    server.refuses("tron/turn", tron(9, 2_000_000), "nodes is 2000000");
    let crowd = json!({"config": "tetris", "flags": {"population": 10_001}});
    server.refuses("runs/start", crowd, "population is 10001");
    let boards = json!({"start": "8 6 7/2 5 4/3 0 1", "goal": "blank-last"});
    let blind = server.ok("puzzle/solve", json!({"boards": boards, "mix": {}}));
    assert_eq!((&blind["solved"], &blind["stats"]["expanded"]), (&json!(false), &json!(100_000)));
}

#[test]
fn hanging_up_cancels_a_search() {
    let server = Server::start();
    let search = |depth| json!({"moves": "", "bot": "si2", "depth": depth});
    // Four fill the lane, each for its ten seconds unless it is cancelled.
    let endless: Vec<_> = (0..4).map(|_| server.post("connect4/move", &search(42))).collect();
    server.ok("runs/list", json!({}));
    let waiting = server.post("connect4/move", &search(1));
    waiting.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    assert!(waiting.peek(&mut [0]).is_err(), "a fifth search must wait");
    drop(endless);
    waiting.set_read_timeout(Some(Duration::from_secs(7))).unwrap();
    assert!(read(waiting).contains(r#""moves":"4""#));
}
