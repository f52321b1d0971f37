//! What a request can reach on the disk, and what it can start.

use std::fs;

use serde_json::json;

use super::server::Server;

#[test]
fn a_name_is_never_a_path() {
    let server = Server::start();
    server.tune("outside");
    server.tune("runs/inside");
    server.write("tetris", "not weights, and not a config");
    let preview = |weights: &str| json!({"weights": weights, "seed": 1});
    server.ok("runs/preview", preview("run:inside"));
    server.ok("runs/preview", preview("tetris"));
    let absolute = server.path("outside");
    for name in ["../outside", "inside/../../outside", absolute.to_str().unwrap(), "..", ""] {
        server.refuses("runs/log", json!({"name": name}), "there is no run");
        server.refuses("runs/resume", json!({"name": name}), "there is no run");
        server.refuses("runs/report", json!({"names": [name]}), "there is no run");
        server.refuses("runs/preview", preview(&format!("run:{name}")), "there is no run");
        let file = json!({"weights": format!("file:{name}/best.json")});
        server.refuses("weights/export", file, "there is no file");
    }
    server.refuses("runs/preview", preview("outside"), "unknown weights");
    server.refuses("runs/preview", preview("outside/best.json"), "no such file");
    server.refuses("runs/start", json!({"config": "outside"}), "unknown config");
    server.refuses("runs/start", json!({"config": "tetris", "flags": {"from": "outside"}}), "from");
    let replay = json!({"record": "../outside/best.json", "game": 1});
    server.refuses("match/replay", replay, "there is no record");
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    use std::os::unix::fs::symlink;
    let server = Server::start();
    server.tune("outside");
    server.tune("runs/inside");
    symlink(server.path("outside"), server.path("runs/linked")).unwrap();
    symlink(server.path("outside/best.json"), server.path("runs/linked.json")).unwrap();
    fs::remove_file(server.path("runs/inside/log.jsonl")).unwrap();
    symlink(server.path("outside/log.jsonl"), server.path("runs/inside/log.jsonl")).unwrap();
    server.refuses("runs/log", json!({"name": "linked"}), "there is no run");
    server.refuses("runs/log", json!({"name": "inside"}), "log.jsonl is a link");
    server.refuses("match/replay", json!({"record": "linked.json", "game": 1}), "no record");
    server.refuses("weights/export", json!({"weights": "file:linked.json"}), "no file");

    server.tune("runs/study/a");
    symlink(server.path("outside"), server.path("runs/study/b")).unwrap();
    symlink(server.path("runs/study"), server.path("runs/alias")).unwrap();
    server.ok("runs/log", json!({"name": "study/a"}));
    for name in ["study/b", "alias/a"] {
        assert!(server.run(name).is_null());
        server.refuses("runs/log", json!({"name": name}), "there is no run");
    }

    let edit = json!({"name": "new", "game": "tetris", "weights": "zero", "edited": {"holes": 1}});
    symlink(server.path("planted"), server.path("runs/new.json")).unwrap();
    server.refuses("weights/save", edit, "new.json is taken");
    assert!(!server.path("planted").exists());
}

#[test]
fn a_config_that_names_a_file_is_neither_read_nor_resumed() {
    let server = Server::start();
    for (key, config) in [
        ("from", "game = 'tetris'\nFrom = '../../weights.json'"),
        ("opponent", "game = 'connect4'\nopponent = ['../../weights.json']"),
        ("maps", "game = 'tron'\n[tron]\nMAPS = 'maps'"),
        ("maps", "game = 'tron'\n[[stage]]\nmaps = 'maps'"),
    ] {
        server.write("runs/a/config.toml", config);
        let words = format!("`{key}` in config.toml names another file");
        assert!(server.run("a")["problem"].as_str().unwrap().contains(&words));
        server.refuses("runs/resume", json!({"name": "a"}), &words);
    }
}

#[test]
fn an_outside_program_is_never_started() {
    let server = Server::start();
    let command = json!([crate::common::BINARY, "init", "tetris"]);
    let config = format!("[objective]\ncommand = {command}\n[parameters]\na = [0, 1]\n");
    server.write("runs/own/config.toml", &config);
    assert_eq!(server.run("own")["status"], "stopped");
    server.refuses("runs/resume", json!({"name": "own"}), "starts no outside program");
    let bot = json!({"moves": "", "bot": "cmd:true", "depth": 1});
    server.refuses("connect4/move", bot, "unknown weights");
    assert_eq!(fs::read_dir(server.path("runs/own")).unwrap().count(), 1);
}

#[test]
fn a_damaged_run_shows_as_damaged_and_hides_no_other() {
    let server = Server::start();
    server.tune("runs/good");
    server.tune("runs/bad");
    server.write("runs/bad/checkpoint.json", "{");
    server.write("runs/worse/config.toml", "[[");
    let statuses = ["good", "bad", "worse"].map(|name| server.run(name)["status"].clone());
    assert_eq!(statuses, ["finished", "damaged", "damaged"]);
    server.write("runs/bad/log.jsonl", "nonsense\n");
    server.refuses("runs/log", json!({"name": "bad"}), "log.jsonl: it is damaged");
}

#[test]
fn the_log_comes_in_whole_lines_from_where_the_last_answer_ended() {
    let server = Server::start();
    server.tune("runs/a");
    let log = fs::read_to_string(server.path("runs/a/log.jsonl")).unwrap();
    server.write("runs/a/log.jsonl", &log[..log.len() - 9]);
    let first = server.ok("runs/log", json!({"name": "a"}));
    server.write("runs/a/log.jsonl", &log);
    let second = server.ok("runs/log", json!({"name": "a", "from": first["next"]}));
    for (part, line) in [first, second].iter().zip(log.lines()) {
        assert_eq!(part["records"].to_string(), format!("[{line}]"));
    }
}
