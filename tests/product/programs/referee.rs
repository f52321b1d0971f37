//! Games through a referee.

use super::Project;
use crate::common::run_in;

/// Each player prints a bid, and the first seat has a small edge.
const REFEREE: &str = r#"echo "WARNING: 2 old flags"; seed=$1; shift; edge=5
    for player; do echo "$seed $#: $player" >> seats; echo $(( $(eval "$player") + edge + (seed + edge) % 31 )); edge=0; done
    echo seed=$seed"#;

fn project(seats: usize, rivals: &str) -> Project {
    let players: String = (1..=seats).map(|seat| format!(", '{{player{seat}}}'")).collect();
    let config = format!(
        "episodes = 150\nheld_out = 12\n[objective]\nrun = ['sh', 'referee.sh', '{{seed}}'{players}]\n\
         player = 'echo {{greed}}'\n{rivals}\n[parameters]\ngreed = {{ min = 0, max = 100, start = 20, integer = true }}"
    );
    Project::with(&[("c.toml", &config), ("referee.sh", REFEREE)])
}

#[test]
fn the_report_gives_the_gain_against_each_rival() {
    let project = project(2, "rivals = ['echo 30', 'echo 999']");
    let report = project.run("tune c.toml --out r").ok();
    assert!(report.contains("Against echo 999: 0 ± 0, tuned minus start 0 ± 0"), "{report}");
    let best: serde_json::Value = serde_json::from_str(&project.read("r/best.json")).unwrap();
    assert!(best["rivals"][0]["gain"]["mean"].as_f64().unwrap() > 0.3, "{best}");
    assert_eq!(project.run("match c.toml r 'echo 999' --games 6 --json").json()["losses"], 6);

    // A player that never starts would simply lose.
    project.run("match c.toml r 'ehco 1'").fails(2, "there is no program `ehco`");
    project.run("tune c.toml --set 'rivals=[\"./odl\"]'").fails(2, "`./odl` is not in");
    project
        .run("tune c.toml --set 'rivals=[\"ehco\"]' --generations 1")
        .fails(0, "no program `ehco`");
}

#[test]
fn self_play_rotates_any_number_of_seats_and_a_match_confirms_it() {
    for seats in 2..=4 {
        let project = project(seats, "");
        project.write("w.json", r#"{"weights": {"greed": 77}}"#);
        project.run("eval w.json --config c.toml --games 1").ok();
        let log = project.read("seats");
        let candidates = log.lines().enumerate().filter(|(_, line)| line.ends_with("echo 77"));
        assert!(candidates.map(|(at, _)| at % seats).eq(0..seats), "{log}");

        assert_eq!(
            project.run("match c.toml start start --games 12 --json").json()["elo"]["mean"],
            0.0
        );
        let interval = project.run("tune c.toml --out r --json").json()["elo_ci95"].take();
        assert!(
            interval[1].as_f64().unwrap() - interval[0].as_f64().unwrap() > 100.0,
            "{interval}"
        );
        let record = project.run("match c.toml r start --games 40 --json").json();
        assert!(record["elo"]["ci95"][0].as_f64().unwrap() > 0.0, "{seats}: {}", record["elo"]);
    }
}

/// A project whose referee is this shell `script`, which gets the two players' lines.
fn refereed_by(folder: &str, script: &str) -> Project {
    let config = "[objective]\nrun = ['sh', 'referee.sh', '{player1}', '{player2}']\n\
                  player = 'sh bot.sh {x}'\n[parameters]\nx = [0, 1]";
    let project = Project::with(&[]);
    for (name, text) in [("c.toml", config), ("referee.sh", script), ("bot.sh", "echo 5")] {
        project.write(&format!("{folder}/{name}"), text);
    }
    project
}

#[test]
fn a_decimal_comma_is_a_fault_and_spare_numbers_get_one_warning() {
    let play = |script| refereed_by(".", script).run("match c.toml start start --games 20");
    play("echo 0,9; echo 0,1").fails(3, "printed `0,1`");
    let ran = play("echo 0 1 0 0");
    assert_eq!(
        ran.err.matches("printed `0 1 0 0`, of which `0 0` were taken").count(),
        1,
        "{ran:?}"
    );
}

#[test]
fn a_referee_that_splits_at_spaces_can_start_a_player_in_a_folder_with_one() {
    let project = refereed_by("my bots", "for player; do $player || echo -1; done");
    let inside = "match c.toml start 'sh bot.sh' --games 10 --json";
    assert_eq!(run_in(&project.path("my bots"), inside, "").json()["draws"], 10);
    let outside = r#"match 'my bots/c.toml' start 'sh "my bots/bot.sh"' --games 10 --json"#;
    assert_eq!(project.run(outside).json()["draws"], 10);

    project.write("my bots/old bot.sh", "echo 5");
    for games in [4, 20] {
        let split = format!(r#"match c.toml start 'sh "old bot.sh"' --games {games}"#);
        run_in(&project.path("my bots"), &split, "").fails(0, "bot.sh\"` scored -1 in each of");
    }
}

#[test]
fn a_failed_player_loses_though_its_score_is_the_lowest() {
    let project =
        refereed_by(".", r#"for player; do [ "$player" = bad ] && echo 0 || echo 100; done"#);
    let flags = "--set goal=minimize --set failure_score=0 --set 'rivals=[\"bad\"]'";
    let record = project.run(&format!("match c.toml bad start --games 4 --json {flags}")).json();
    assert_eq!(record["losses"], 4);
}

#[test]
fn mirrored_pairs_take_the_instances_in_turn() {
    let project = refereed_by(".", r#"echo "$3" >> met; echo 1; echo 1"#);
    for number in 0..40 {
        project.write(&format!("maps/{number}"), "");
    }
    let run = "run=['sh', 'referee.sh', '{player1}', '{player2}', '{instance}']";
    let flags =
        "--set instances=maps --set held_out_share=0 --population 16 --games 1 --generations 5";
    project.run(&format!("tune c.toml --set \"{run}\" --set held_out=2 {flags}")).ok();
    let met = project.read("met");
    assert_eq!(met.lines().collect::<std::collections::HashSet<_>>().len(), 40);
}

#[test]
fn a_match_says_when_it_replays_instances_or_leaves_a_rivals_braces() {
    let project = refereed_by(".", "echo 1; echo 0");
    project.write("maps/only", "");
    let run = "run=['sh', 'referee.sh', '{player1}', '{player2}', '{instance}']";
    let play = format!("match c.toml start start --set \"{run}\" --set instances=maps");
    project.run(&format!("{play} --games 4")).fails(0, "more pairs than the 1 instance");
    assert!(!project.run(&format!("{play} --games 2")).err.contains("more pairs"));
    let rival = r#"--set 'rivals=["echo {seed}"]'"#;
    project.run(&format!("match c.toml start start --games 2 {rival}")).fails(0, "no placeholder");
}
