//! Previews, hold, other scoring, formulas, the bot and the exported players.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::{BINARY, run, run_in};

const WITH_FORMULAS: &str = r#"{"holes": -4, "landing_height": -1, "row_transitions": -1, "class": -0.1, "well": 0.3, "curved": -0.05,
    "formulas": {"curved": "max_height^1.5 + 9 * log(h0 - h1) + sqrt(top) + h4^0.7 + top^-1 + top^(h5 / 2) / 1e11",
    "class": "holes * max_height / (h0 - 1) - -abs(parity - 1)^2 * 0.1", "top": "h8 - h9",
    "well": "min(max(top, 0), 4) + (lines == 4) + (top != 1) + (top < 2) + (top <= 0) + (top > 3) + (top >= 5)"}}"#;

fn mean(arguments: &str) -> f64 {
    run(&format!("eval {arguments} --json"), "").json()["score"]["mean"].as_f64().unwrap()
}

fn frames(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn seeing_more_clears_more() {
    let lines = |setting: &str| mean(&format!("dt10 --set rows=6 --games 60 --set {setting}"));
    let none = lines("preview=0");
    assert_eq!(none, lines("hold=false"));
    for (setting, factor) in [("preview=1", 2.0), ("hold=true", 2.0), ("foresight=true", 1.1)] {
        assert!(lines(setting) > factor * none, "{setting}: {} against {none}", lines(setting));
    }
}

#[test]
fn watch_plays_the_pieces_dealt_with_one_hold_and_the_given_points() {
    let flags =
        "--set hold=true --set preview=2 --set randomizer=bag --set points=[40,100,300,1200]";
    let moves = frames(&run(&format!("tetris watch dt20 --pieces 200 --json {flags}"), "").ok());
    let mut points = 0;
    for pair in moves.windows(2) {
        let [now, next] = [&pair[0], &pair[1]].map(|step| {
            format!("{}{}", step["hold"].as_str().unwrap_or(""), step["queue"].as_str().unwrap())
        });
        let piece = pair[0]["piece"].as_str().unwrap();
        assert!(now[..2].contains(piece) && next.starts_with(&now.replacen(piece, "", 1)));
        points += [0, 40, 100, 300, 1200][pair[0]["cleared"].as_array().unwrap().len()];
        assert!(pair[0]["points"] == points && pair[0]["after"] == pair[1]["before"]);
    }
    assert!(moves.len() == 200 && moves[199]["hold"].is_string());
}

#[test]
fn what_is_ignored_or_likely_misnamed_gets_a_word() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "....######\ni");
    for command in [
        "eval dt10 --games 1 --cap 9",
        "tetris watch dt10 --pieces 1",
        "tune tetris-classic --generations 1",
    ] {
        run(&format!("{command} --set width=5")).fails(0, "`width` is ignored");
        assert!(!run(&format!("{command} --set width=5 --set preview=1")).err.contains("ignored"));
    }
    run("eval tetris --games 1 --cap 9 --set hold=true").fails(0, "`hold` is ignored");
    run("eval dt10 --set preview=7").fails(2, "from 0 to 6");
    for (name, status, words) in [
        ("height", 0, "call it `column_heights`"),
        ("aggregate_height", 2, "did you mean `column_heights`"),
        ("hole_depth", 2, "did you mean `lids`"),
        ("contact", 2, "`piece_contact`, `floor_contact`, `wall_contact`"),
    ] {
        let flat = json!({name: -0.51, "lines": 0.76, "holes": -0.36, "bumpiness": -0.18});
        std::fs::write(folder.path().join("w.json"), flat.to_string()).unwrap();
        run("eval w.json --games 1").fails(status, words);
        run("solve --weights w.json").fails(status, words);
    }
}

#[test]
fn tuned_weights_carry_their_formulas_everywhere() {
    let folder = tempfile::tempdir().unwrap();
    let (home, run) =
        (folder.path(), |arguments: &str| run_in(folder.path(), arguments, "#.#.......\nit"));
    let config = |game: &str, features: &str, formula: &str| {
        let text = format!(
            "game = '{game}'\ngenerations = 3\nfeatures = [{features}]\n[formulas]\nmine = '{formula}'"
        );
        std::fs::write(home.join("c.toml"), text).unwrap();
    };
    // A formula that is a feature must tune as that feature does.
    config("tetris", "'landing_height', 'holes'", "0");
    let plain = run("tune c.toml --json").json();
    config("tetris", "'landing_height', 'mine'", "holes + 0 * h3");
    let tuned = run("tune c.toml --out r --json").json();
    assert!(
        tuned["weights"]["mine"] == plain["weights"]["holes"]
            && tuned["held_out"] == plain["held_out"]
    );
    std::fs::rename(home.join("r/best.json"), home.join("w.json")).unwrap();
    assert!(run("eval w.json --baseline dt10 --ablate --games 3").ok().contains("mine"));
    assert_eq!(
        run("solve --weights w.json --explain --json").json()["explanation"][0][1]["feature"],
        "mine"
    );
    run("tune --resume r --generations 4").ok();
    run("tune tetris-classic --from w.json --generations 1").ok();

    config("puzzle", "'mine'", "max(manhattan, misplaced)");
    run("tune c.toml --set parameters.mine=[0.5,1] --out p").ok();
    let solve = |flags: &str| run(&format!("puzzle solve 867254301 {flags} --json")).json();
    let (plain, custom) =
        (solve("--heuristic manhattan"), solve("--heuristic 'max(manhattan, misplaced)'"));
    assert!(custom["stats"]["expanded"] == plain["stats"]["expanded"] && plain["optimal"] == true);
    assert!(custom["optimal"] == false && solve("--weights p")["optimal"] == false);
    config("tron", "'mine'", "1");
    run("tune c.toml").fails(2, "only tetris, versus and puzzle");
}

#[test]
fn the_bot_plays_a_hosts_game_with_hold_and_garbage() {
    let mut bot = Command::new(BINARY)
        .args(["tetris", "bot"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (bot.stdin.take().unwrap(), BufReader::new(bot.stdout.take().unwrap()).lines());
    let mut send = |message: Value| writeln!(input, "{message}").unwrap();
    let mut hear = || serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap();
    send(json!({"type": "novelty"}));
    send(json!({"type": "rules", "randomizer": "seven_bag"}));
    assert_eq!([hear()["type"].take(), hear()["type"].take()], ["info", "ready"]);

    // Only the held I clears these rows, standing in the last column.
    let row = |r: usize| (0..10).map(|c| (r < 4 && c < 9).then_some("G")).collect::<Vec<_>>();
    let board: Vec<_> = (0..40).map(row).collect();
    send(
        json!({"type": "start", "hold": "I", "queue": ["S"], "combo": 0, "back_to_back": false, "board": board}),
    );
    send(json!({"type": "suggest"}));
    let first = hear()["moves"][0].take();
    assert_eq!(
        first,
        json!({"location": {"type": "I", "orientation": "east", "x": 9, "y": 2}, "spin": "none"})
    );
    send(json!({"type": "play", "move": first}));
    send(json!({"type": "new_piece", "piece": "O"}));
    send(json!({"type": "suggest"}));
    let moves = hear()["moves"].take();
    let on_the_floor = |placement: &Value| placement["location"]["y"].as_u64() <= Some(1);
    assert!(
        moves.as_array().unwrap().len() == 17 + 9
            && moves.as_array().unwrap().iter().all(on_the_floor)
    );
    send(json!({"type": "quit"}));
    assert!(bot.wait().unwrap().success());
    run("tetris bot", "{\"type\": \"start\", \"queue\": [\"X\"]}").fails(2, "line 1: start");
}

#[test]
#[ignore = "needs Python and Node"]
fn exported_players_choose_the_greedy_players_moves() {
    const PYTHON: &str = "import json, player\nfor move in map(json.loads, open('moves')):\n    \
        board = ['.' * 10] * (ROWS - len(move['before'])) + move['before']\n    \
        assert player.best_move(board, move['piece']) == (move['rotation'], move['column']), move";
    const NODE: &str = "for (const move of fs.readFileSync('moves', 'utf8').trim().split('\\n').map(JSON.parse)) {
        const board = [...Array(ROWS - move.before.length).fill('..........'), ...move.before];
        assert.deepEqual(require('./player.js').bestMove(board, move.piece), {rotation: move.rotation, column: move.column}); }";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("w.json"), WITH_FORMULAS).unwrap();
    // The first two have every feature between them.
    for (weights, rows) in [("tetris-10x10", "10"), ("tetris-classic", "18"), ("w.json", "18")] {
        let save = |file: &str, arguments: String| {
            let text = run_in(folder.path(), &arguments, "").ok();
            std::fs::write(folder.path().join(file), &text).map(|()| text).unwrap()
        };
        let moves = save("moves", format!("tetris watch {weights} --json"));
        assert!(moves.lines().count() >= if weights == "tetris-10x10" { 1000 } else { 50 });
        for (form, file, command) in [
            ("python", "player.py", ["python3", "-Bc", PYTHON]),
            ("js", "player.js", ["node", "-e", NODE]),
        ] {
            let player = save(file, format!("export {weights} --as {form}-player"));
            assert_eq!(player.contains("diversity"), weights == "tetris-10x10");
            let script = command[2].replace("ROWS", rows);
            let ran = Command::new(command[0])
                .args([command[1], &script])
                .current_dir(folder.path())
                .output()
                .unwrap();
            assert!(ran.status.success(), "{weights}: {}", String::from_utf8_lossy(&ran.stderr));
        }
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn exported_players_use_the_preview_and_the_hold_as_ours_do() {
    const PYTHON: &str = "import json, player\nfor move in map(json.loads, open('moves')):\n    \
        seen = ['.' * 10] * (20 - len(move['before'])) + move['before'], move['queue'][0], move['queue'][1:]\n    \
        found = player.best_move_with_hold(*seen, move.get('hold')) if HOLDS else (seen[1], *player.best_move(*seen))\n    \
        assert found == (move['piece'], move['rotation'], move['column']), move";
    const NODE: &str = "const player = require('./player.js');
        for (const {before, queue, hold, piece, rotation, column} of fs.readFileSync('moves', 'utf8').trim().split('\\n').map(JSON.parse)) {
        const seen = [[...Array(20 - before.length).fill('..........'), ...before], queue[0], queue.slice(1)];
        const found = HOLDS ? player.bestMoveWithHold(...seen, hold) : {piece, ...player.bestMove(...seen)};
        assert.deepEqual(found, {piece, rotation, column}); }";
    let folder = tempfile::tempdir().unwrap();
    let save = |file: &str, arguments: String| {
        let ran = run_in(folder.path(), &arguments, "");
        assert!(!ran.err.contains("warning"), "{ran:?}");
        std::fs::write(folder.path().join(file), ran.ok()).unwrap();
    };
    for (weights, pieces, holds) in [("tetris-nes", 100, "0"), ("tetris-modern", 8, "1")] {
        save("moves", format!("tetris watch {weights} --pieces {pieces} --json"));
        for (form, file, [program, flag, script]) in [
            ("python", "player.py", ["python3", "-Bc", PYTHON]),
            ("js", "player.js", ["node", "-e", NODE]),
        ] {
            save(file, format!("export {weights} --as {form}-player"));
            let mut command = Command::new(program);
            let ran = command
                .args([flag, &script.replace("HOLDS", holds)])
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(ran.status.success(), "{weights}: {}", String::from_utf8_lossy(&ran.stderr));
        }
    }
}

/// What each exported player of these `weights` makes of an I on each of the `boards`: its move or
/// its error, a line each, and then its warnings.
fn exported_answers(weights: &Value, boards: &Value) -> [(Vec<String>, String); 2] {
    const PYTHON: &str = "import json, player\nfor board in json.load(open('boards')):\n    \
        try: print(*player.best_move(board, 'i'))\n    except ValueError as error: print(error)";
    const NODE: &str = "for (const board of JSON.parse(fs.readFileSync('boards'))) {
        try { console.log(Object.values(require('./player.js').bestMove(board, 'i')).join(' ')) }
        catch (error) { console.log(error.message) } }";
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    write("w.json", weights.to_string());
    write("boards", boards.to_string());
    [("python", "player.py", ["python3", "-Bc", PYTHON]), ("js", "player.js", ["node", "-e", NODE])]
        .map(|(form, file, [program, arguments @ ..])| {
            write(
                file,
                run_in(folder.path(), &format!("export w.json --as {form}-player"), "").ok(),
            );
            let ran = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
            let [out, err] =
                [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
            assert!(ran.status.success(), "{err}");
            (out.lines().map(String::from).collect(), err)
        })
}

fn board_on(bottom_row: Value) -> Value {
    std::iter::repeat_n(json!("0000000000"), 17).chain([bottom_row]).collect()
}

#[test]
#[ignore = "needs Python and Node"]
fn exported_players_read_rows_as_solve_does() {
    let rows = json!([
        "1111111110",
        "1 1 1 1 1 1 1 1 1 0",
        "GGGJJJLLL_",
        "######### ",
        [2, 2, 2, 2, 2, 2, 2, 2, 12, null],
        "@@@@@@@@@.",
        "111111111000",
        "#########-",
    ]);
    let boards = rows.as_array().unwrap().iter().cloned().map(board_on).collect();
    for (answers, warnings) in exported_answers(&json!({"lines": 1}), &boards) {
        assert_eq!(answers[..6], ["0 9"; 6]);
        assert!(answers[6].contains("has 12 cells") && answers[7].contains("is not a cell"));
        assert_eq!(warnings.matches("@").count(), 1, "{warnings}");
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn exported_players_take_long_sums_and_long_chains() {
    let mut formulas = json!({"f0": vec!["lines"; 210].join("+")});
    for link in 1..60 {
        formulas[format!("f{link}")] = format!("max(f{0}, f{0})", link - 1).into();
    }
    let weights = json!({"f59": 1, "formulas": formulas});
    for (answers, _) in exported_answers(&weights, &json!([board_on("#########.".into())])) {
        assert_eq!(answers, ["0 9"]);
    }
}

#[test]
fn a_watched_game_starts_on_its_rubble() {
    let first_board = |rubble: usize| {
        let watch = format!("tetris watch dt10 --set rubble={rubble} --pieces 1 --seed 1 --json");
        frames(&run(&watch, "").ok())[0]["before"].take()
    };
    assert_ne!(first_board(6), first_board(0));
    run("tetris watch dt10 --set restart=true --pieces 1", "").fails(0, "`restart` does nothing");
}

#[test]
fn a_bot_warns_of_a_setting_that_is_its_hosts() {
    for bot in ["tetris bot --set rows=6", "versus bot --set preview=1"] {
        run(bot, "").fails(0, "for the host to decide");
    }
}
