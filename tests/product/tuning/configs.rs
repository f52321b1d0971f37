//! Configs as people type them, right and wrong.

use std::fs;

use super::{read, result};
use crate::common::{run, run_in};

const CLEAN: &str = "game = \"tetris\"\noptimizer = \"ga\"\ngenerations = 2\npopulation = 4\nheld_out = 2\n\
    [tetris]\nrules = \"research\"\nrows = 5\n[parameters]\nholes = { min = -5, max = 5 }\n";

#[test]
fn case_line_ends_and_byte_order_marks_make_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}# mine\n\n{CLEAN}").replace('\n', "\r\n");
    let spellings = [CLEAN.into(), CLEAN.to_uppercase().into(), windows.into(), utf16];
    for (index, bytes) in spellings.into_iter().enumerate() {
        fs::write(folder.path().join("c.toml"), bytes).unwrap();
        run_in(folder.path(), &format!("tune c.toml --out {index}"), "").ok();
        assert_eq!(result(folder.path(), &index.to_string()), result(folder.path(), "0"));
    }
}

#[test]
fn a_mistake_names_its_place_and_cure_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (right, wrong, words) in [
        ("population", "populaton", "c.toml: unknown key `populaton`; did you mean `population`?"),
        ("holes", "hoels", "parameters: unknown feature `hoels`; did you mean `holes`?"),
        ("research", "reserch", "tetris: rules: unknown value `reserch`; did you mean `research`?"),
        ("game =", "gmae =", "did you mean `game`?"),
        ("rows = 5", "rows = 99", "rows is 99, but must be from 4 to 32"),
        ("rows = 5", "seed = 5", "`seed` is in [tetris], but belongs above"),
        ("held_out = 2", "rows = 7", "`rows` belongs in the [tetris] table"),
        ("held_out = 2", "mutation = 1.5", "mutation is 1.5, but must be from 0 to 1"),
        ("held_out = 2", "elites = 4", "elites is 4, but must be from 0 to 3"),
        ("held_out = 2", "games = -1", "games: expected a whole number from 0 up, not -1"),
        ("held_out = 2", "format = 2", "update weightsmith"),
        ("held_out = 2", "episodes = 5", "episodes is 5, but one generation"),
        ("min = -5", "min = 9", "holes: min (9) is above max (5)"),
        ("min = -5", "min = nan", "must be a finite number"),
        ("max = 5 }", "max = 5, scale = \"log\" }", "a log scale needs min above 0"),
        ("max = 5 }", "max = ", "line 10"),
    ] {
        fs::write(folder.path().join("c.toml"), CLEAN.replace(right, wrong)).unwrap();
        run_in(folder.path(), "tune c.toml", "").fails(2, words);
    }
    for (flags, words) in [
        ("--set row=7", "did you mean `rows`?"),
        ("--crossover 2", "must be from 0 to 1"),
        ("--optimizer cma --elites 2", "belong to the GA"),
        ("--population 99999999", "must be from 2 to 100000"),
        ("tetirs", "did you mean `tetris`?"),
    ] {
        run_in(folder.path(), &format!("tune {flags}"), "").fails(2, words);
    }
    assert!(!folder.path().join("runs").exists());
}

#[test]
fn a_subset_tunes_from_given_weights_and_freezes_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c.toml"), CLEAN).unwrap();
    run_in(
        folder.path(),
        "tune c.toml --from dellacherie --set 'features=[\"wells\"]' --out r",
        "",
    )
    .ok();
    let config: toml::Table = read(folder.path(), "r/config.toml").parse().unwrap();
    assert_eq!(config["parameters"]["wells"]["start"].as_float(), Some(-1.0));
    assert_eq!(result(folder.path(), "r").0["weights"]["holes"], -4.0);
}

#[test]
fn a_runs_resolved_config_repeats_it() {
    let folder = tempfile::tempdir().unwrap();
    run_in(
        folder.path(),
        &format!("tune {} --generations 4 --from dt10 --out a", super::QUICK),
        "",
    )
    .ok();
    run_in(folder.path(), "tune a/config.toml --out b", "").ok();
    assert_eq!(result(folder.path(), "a"), result(folder.path(), "b"));
}

#[test]
fn list_shows_what_init_can_write_and_init_overwrites_nothing() {
    let listed = run("list", "").ok();
    assert!(["eroded_cells", "tetris-classic", "Thiery"].iter().all(|word| listed.contains(word)));
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "init tetris-classic", "").ok();
    assert!(read(folder.path(), "tetris-classic.toml").contains("crossover_kind = \"swap\""));
    run_in(folder.path(), "init tetris-classic", "").fails(2, "exists already");
}

#[test]
fn an_episode_scores_the_weighted_sum_of_its_tasks_unless_a_flag_overrules_them() {
    let folder = tempfile::tempdir().unwrap();
    // Every board is one move from the goal, so it costs the price and one node.
    let config = "game = 'puzzle'\ngenerations = 1\n[puzzle]\nscramble = 1\nprice = 0\n\
        [parameters]\nmanhattan = [1, 2]\n\
        [[task]]\nprice = 9\ngames = 3\n[[task]]\nprice = 99\nweight = 0.5\n";
    std::fs::write(folder.path().join("mix.toml"), config).unwrap();
    let scores = |out: &str, flags: &str| {
        crate::common::run_in(folder.path(), &format!("tune {flags} --out {out}"), "").ok();
        let run = crate::common::run_in(folder.path(), &format!("inspect --json {out}"), "").json();
        [&run["log"][0]["mean"], &run["held_out"]["mean"]]
            .map(|score| score.as_f64().unwrap().round())
    };
    assert_eq!(scores("a", "mix.toml"), [60.0, 1.0]);
    assert_eq!(scores("b", "a"), [60.0, 1.0]);
    assert_eq!(scores("c", "mix.toml --set price=4"), [5.0, 5.0]);
}

#[test]
fn a_setting_with_no_default_can_be_set() {
    for command in [
        "match tron start start --games 2 --set time=0.001",
        "match versus start start --games 2 --set time=0.001 --set draw_after=50",
        "eval tron --games 2 --set depth=1",
        "eval puzzle --games 2 --set scramble=5",
    ] {
        run(command, "").ok();
    }
}

#[test]
fn any_step_of_a_set_key_may_be_in_any_case() {
    run("match connect4 random random --games 2 --set Depth=2", "").ok();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c.toml"), CLEAN).unwrap();
    run_in(folder.path(), "tune c.toml --set Parameters.Holes.MAX=-1 --out r", "").ok();
    assert!(read(folder.path(), "r/config.toml").contains("max = -1.0"));
}

#[test]
fn a_key_in_two_tables_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let config = "[objective]\nengine = 'none'\ntimeout = 1\n[chess]\ntimeout = 2";
    fs::write(folder.path().join("c.toml"), config).unwrap();
    let ran = run_in(folder.path(), "tune c.toml", "");
    assert!(
        ran.err.contains("`timeout` is given twice, and the one in [chess] is used"),
        "{ran:?}"
    );
}

#[test]
fn a_change_that_would_do_nothing_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c.toml"), format!("{CLEAN}[[stage]]\nrows = 4")).unwrap();
    for (command, words) in [
        ("tune c.toml --games 2 --set max_games=8", "since --games takes its place"),
        ("tune c.toml --generations 1 --set episodes=60", "since --generations 1 takes"),
        ("tune c.toml --set rows=6", "a [[stage]] sets `rows` too"),
        ("eval connect4 --games 2 --set depth=1 --set opponent=mean", "opponent is for tuning"),
    ] {
        run_in(folder.path(), command, "").fails(0, words);
    }
    let unstaged = run_in(folder.path(), "tune c.toml --set rows=6 --set 'stage=[]'", "");
    assert!(unstaged.status == 0 && !unstaged.err.contains("[[stage]]"), "{unstaged:?}");
}

#[test]
fn settings_are_read_as_they_are_typed_elsewhere() {
    run("eval connect4 --games 2 --set time=0.001 --set table=OFF", "").fails(0, "time=0.001");
    run("eval puzzle --games 2 --set goal=123804765 --set size=3", "").fails(0, "size=3x3");
}

#[test]
fn stages_starts_and_inline_parameters_do_what_they_say_or_warn() {
    let folder = tempfile::tempdir().unwrap();
    let (home, run) = (folder.path(), |command: &str| run_in(folder.path(), command, ""));
    let brief = "--generations 1 --set pieces=10 --set held_out=2";
    run(&format!(r#"tune tetris --set 'stage=[{{player="greedy"}}]' {brief} --out staged"#)).ok();
    run("tune --resume staged --generations 2").ok();

    fs::write(home.join("c.toml"), format!("features = ['holes']\n{CLEAN}")).unwrap();
    run("tune c.toml --parameter bumpiness=-5.0..1.0 --out inline").ok();
    assert!(read(home, "inline/config.toml").contains("max = 1.0"));

    fs::write(home.join("w.json"), r#"{"wells": -1}"#).unwrap();
    run("tune c.toml --set parameters.holes.max=-1 --from w.json").fails(0, "lack `holes`");
    run("tune --parameter a=1,10:log --generations 1 -- echo '{a}' 1")
        .fails(0, "`10:log` is one of");
}

#[test]
fn a_stage_or_a_key_that_has_no_effect_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let command = format!("tune tetris --set pieces=10 --set held_out=2 {flags}");
        run_in(folder.path(), &command, "")
    };
    let stages = "--set 'stage=[{share=9},{share=1},{share=10}]'";
    run(&format!("{stages} --generations 2")).fails(0, "stage 2 gets no generation");
    run(&format!("{stages} --generations 1")).fails(0, "stage 3 gets no generation");
    assert!(!run(&format!("{stages} --generations 20")).err.contains("no generation"));
    run("--set range.value=1 --generations 1").fails(0, "`value` does nothing");
}
