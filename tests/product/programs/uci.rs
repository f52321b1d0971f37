//! UCI engines: a scripted one, and two real ones.

use std::collections::BTreeSet;

use super::Project;

fn shuffler() -> Project {
    let project = Project::with(&[("e.sh", include_str!("engine.sh")), ("b.pgn", "1. e4 e5 *")]);
    project.run("init uci sh e.sh").ok();
    let config = project.read("sh.toml").replace("# book = \"openings.epd\"", "book = 'b.pgn'");
    project.write("c.toml", &config.replace("tc = \"0.5+0.005\"", "depth = 3"));
    // `init` has tried a search of its own.
    project.shell("rm options searches nerves");
    project
}

#[test]
fn init_writes_a_config_that_tunes_plays_a_match_and_exports() {
    let project = shuffler();
    let config = project.read("c.toml");
    assert!(
        config.contains("\"Threads\" = 1\n") && config.contains("\n# \"Debug Log\""),
        "{config}"
    );
    assert!(config.contains("\n# \"Net\" = \"small net.bin\"\n"), "{config}");
    let ran = project.run("tune c.toml --episodes 30 --out r --threads 1");
    assert!(ran.err.contains("only 1 openings") && ran.ok().contains("no gain"));
    let options = project.read("options");
    assert!(
        options.contains("name Nerve (Endgame) value ")
            && options.contains("name Style value Very Dull\n")
    );
    assert!(
        options.matches("name Threads value 1\n").count() <= 2,
        "the engines were started again"
    );
    project.run("tune --resume r --episodes 40").ok();
    assert!(
        project.run("export r --as uci").ok().starts_with("setoption name Nerve (Endgame) value ")
    );

    project.write("searches", "");
    project
        .run("match c.toml r start@nodes=50 --games 2 --set tc=40/60+1 --pgn g.pgn --record m.json")
        .ok();
    let searches = project.read("searches");
    assert!(
        searches.starts_with("go wtime 60000 winc 1000 ")
            && searches.contains(" movestogo 39\ngo nodes 50\n")
    );
    let moves = "1. e4 e5 2. Nf3 Nf6 3. Ng1 Ng8 4. Nf3 Nf6 5. Ng1 Ng8 {repetition} 1/2-1/2";
    assert!(
        project.read("g.pgn").contains(&format!("[Black \"r\"]\n[Result \"1/2-1/2\"]\n\n{moves}"))
    );
    project.run("match --replay m.json --pgn again.pgn").ok();
    assert_eq!(project.read("again.pgn"), project.read("g.pgn"));
}

#[test]
fn init_chooses_nodes_if_the_engine_obeys_them_and_otherwise_a_clock() {
    let project = shuffler();
    for (kind, limit) in
        [("counting", "\nnodes = 1000\n"), ("lazy", "\ntc = "), ("deaf", "\ntc = ")]
    {
        project.run(&format!("init uci sh e.sh {kind} --out {kind}")).ok();
        let config = project.read(&format!("{kind}/sh.toml"));
        assert!(config.contains(limit) && !config.contains("\ndepth"), "{config}");
    }
}

#[test]
fn a_first_iteration_that_an_ample_limit_cuts_short_is_played_again() {
    let project = shuffler();
    for limit in ["nodes=5000", "tc=60"] {
        let flags = format!("--games 2 --set 'engine=sh e.sh hasty' --set {limit} --json");
        assert_eq!(project.run(&format!("match c.toml start start {flags}")).json()["draws"], 2);
    }
}

#[test]
fn a_run_of_forfeits_says_so() {
    let project = shuffler();
    let flags = "--set 'engine=sh e.sh slow' --set tc=0.01 --set held_out=2";
    let report = project.run(&format!("tune c.toml --generations 1 --population 4 {flags}")).ok();
    assert!(report.contains("Every game ended in a forfeit"), "{report}");
    assert!(report.contains("4 of them on time") && !report.contains("more episodes"), "{report}");
}

#[test]
fn an_engines_fault_is_named_and_is_no_result() {
    let project = shuffler();
    for (fault, words) in [
        ("none", "the node limit of 100 ended its first iteration"),
        ("illegal", "`bestmove e1e8`, which is not a legal move"),
        ("deaf", "ignores `go nodes`"),
        ("crash", "out of memory"),
    ] {
        let flags = format!("--set 'engine=sh e.sh {fault}' --set nodes=100");
        project.run(&format!("tune c.toml {flags}")).fails(3, words);
        project.run(&format!("match c.toml start start {flags}")).fails(3, words);
    }
    project.run("init uci cat --out other").fails(3, "is it a UCI engine?");
    let late =
        project.run("match c.toml start@tc=60 'sh e.sh slow@tc=0.1' --games 2 --json").json();
    assert!(late["wins"] == 2 && late["forfeits"][1] == 2, "{late}");
}

#[test]
fn a_value_that_the_engine_would_ignore_is_refused() {
    let project = shuffler();
    let config = project.read("c.toml");
    for (sound, broken, words) in [
        ("Nerve (Endgame)", "Nerves (Endgame)", "did you mean `Nerve (Endgame)`"),
        ("max = 40", "max = 41", "from 0 to 40, not 41"),
        (", integer = true", "", "add integer = true"),
        ("\"Dull\"]", "\"Wild\"]", "unknown choice `Wild`"),
        ("\"Threads\" = 1", "Threads = 9", "from 1 to 8"),
        ("\ndepth = 3", "", "to limit each move"),
    ] {
        project.write("c.toml", &config.replace(sound, broken));
        project.run("tune c.toml").fails(2, words);
    }
    let head = config.split("# Delete").next().unwrap();
    project.write("c.toml", &format!("parameters = 'spsa.txt'\n{head}"));
    project.write("spsa.txt", "Nerve (Endgame), int, 20, 0, 40, 2, 0.002\r\n");
    project.run("tune c.toml --episodes 20 --out r").ok();
    assert!(project.run("export r --as openbench").ok().starts_with("Nerve (Endgame), "));
}

#[test]
fn the_bare_engine_keeps_its_defaults_beside_a_tuned_copy_of_itself() {
    let project = shuffler();
    project.write("engine", &format!("#!/bin/sh\n{}", project.read("e.sh")));
    project.shell("chmod +x engine");
    project.write("w.json", r#"{"weights": {"Nerve (Endgame)": 30}}"#);
    let engine = project.path("engine").canonicalize().unwrap().display().to_string();
    let flags = format!("--games 8 --threads 1 --set engine={engine}");
    project.run(&format!("match c.toml w.json@depth=1 {engine}@depth=2 {flags}")).ok();
    let nerves = project.read("nerves");
    let seen: BTreeSet<&str> = nerves.lines().collect();
    assert_eq!(seen, ["go depth 1 with nerve 30", "go depth 2 with nerve 3"].into());
}

#[test]
fn a_move_may_have_a_fixed_time_and_a_clock_minutes() {
    let project = shuffler();
    project.run("match c.toml start start@tc=1:30+1 --games 2 --set movetime=5000").ok();
    let searches = project.read("searches");
    assert!(searches.starts_with("go movetime 5000\ngo wtime 5000 winc 0 btime 90000 binc 1000\n"));
    let late = "match c.toml start@movetime=5000 'sh e.sh slow@movetime=10' --games 2 --json";
    assert_eq!(project.run(late).json()["forfeits"][1], 2);
}

#[test]
fn an_engine_that_stops_far_short_of_its_nodes_gets_one_warning() {
    let project = shuffler();
    let warnings = |nodes| {
        let flags = format!("--games 8 --set 'engine=sh e.sh lazy' --set nodes={nodes}");
        let ran = project.run(&format!("match c.toml start start {flags}"));
        ran.err.matches("seems to ignore `go nodes`: it stopped at 20").count()
    };
    assert_eq!([warnings(10000), warnings(50)], [1, 0]);
}

#[test]
#[ignore = "needs glaurung and toga2"]
fn glaurung_gains_from_a_poor_start_and_both_engines_quirks_are_named() {
    let project = Project::with(&[]);
    project.run("init uci glaurung").ok();
    // Without its check extension it misses tactics, and tuning should switch that back on.
    let head = project.read("glaurung.toml").split("\n[parameters]").next().unwrap().to_owned();
    let poor = "'Check Extension (PV nodes)' = { min = 0, max = 2, start = 0, integer = true }";
    let head = head.replace("nodes = 1000", "depth = 2");
    project.write("c.toml", &format!("{head}\n[parameters]\n{poor}"));
    let report = project.run("tune c.toml --episodes 600 --seed 2 --out r").ok();
    assert!(report.contains("A fixed depth charges nothing for that wider search"), "{report}");
    let record = project.run("match c.toml r start --sprt 0,50 --json").json();
    assert_eq!(record["sprt"]["verdict"], "h1", "{}", record["elo"]);

    let games = |threads| {
        project.run(&format!("match c.toml r start --games 12 --json --threads {threads}")).json()
    };
    assert_eq!(games(1), games(3));
    project.run("tune glaurung.toml --set nodes=20").fails(3, "ended its first iteration");
    project.run("init uci toga2").ok();
    project.run("tune toga2.toml --set nodes=1000").fails(3, "ignores `go nodes`");
}
