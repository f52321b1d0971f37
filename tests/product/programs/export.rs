//! Exported values, read back by the languages that they are for.

use super::Project;

const WEIGHTS: &str = r#"{"weights": {"class": -0.25, "2 ply (end)": 3, "a b": 1e-7, "a-b": true,
    "path": "it's \"é\" $HOME\\", "big": 5000000000,
    "pst": [[1, 2, 3, 4, 5], [6, 7, 8, 9, 0.5]]}}"#;
const TEXT: &str = "it's \"é\" $HOME\\";

fn exported(form: &str, file: &str, rest: &str) -> Project {
    let project = Project::with(&[("w.json", WEIGHTS)]);
    project.write(file, &(project.run(&format!("export w.json --as {form}")).ok() + rest));
    project
}

#[test]
fn a_shell_reads_back_variables_and_flags() {
    let project = exported("env", "w.sh", "printenv CLASS W_2_PLY_END A_B_2 W_PATH | tr '\\n' '|'");
    assert_eq!(project.shell("sh w.sh"), format!("-0.25|3|true|{TEXT}|"));
    let words = exported("args", "w.txt", "").shell(r#"eval "printf '%s|' $(cat w.txt)""#);
    assert_eq!(
        words,
        format!(
            "--class|-0.25|--2-ply-end|3|--a-b|0.0000001|--a-b_2|true|--path|{TEXT}|--big|5000000000|\
             --pst|1,2,3,4,5,6,7,8,9,0.5|"
        )
    );
}

#[test]
fn a_form_that_leaves_formulas_out_says_so() {
    let project = Project::with(&[]);
    assert!(project.run("export tetris-10x10 --as c").err.contains("formulas"));
    for quiet in ["export dt10 --as c", "export tetris-10x10 --as python-player"] {
        let ran = project.run(quiet);
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    }
}

#[test]
fn names_with_no_ascii_are_numbered() {
    let name = |index: u32| format!(r#""{}": 1"#, char::from_u32(0x4e00 + index).unwrap());
    let names: Vec<String> = (0..10_000).map(name).collect();
    let project =
        Project::with(&[("w.json", &format!(r#"{{"weights": {{{}}}}}"#, names.join(",")))]);
    let constants = project.run("export w.json --as python").ok();
    assert!(constants.starts_with("W_ = 1\nW__2 = 1\n") && constants.ends_with("W__10000 = 1\n"));
}

#[test]
#[ignore = "needs Python, Node, and compilers for C and Rust"]
fn each_language_reads_back_its_constants() {
    let rust = r#"fn main() { println!("{} {BIG} {PATH}", CLASS * PST[1] * PST[9] * f64::from(W_2_PLY_END) * f64::from(A_B_2)) }"#;
    let c = "int printf(const char *, ...);\nint main() { printf(\"%g %lld %s\\n\", CLASS * PST[1] * PST[9] * W_2_PLY_END * A_B_2, BIG, PATH); }";
    for (form, file, rest, run) in [
        (
            "python",
            "w.py",
            "print(CLASS * PST[1] * PST[9] * W_2_PLY_END * A_B_2, BIG, PATH)",
            "python3 w.py",
        ),
        (
            "js",
            "w.js",
            "console.log(`${CLASS * PST[1] * PST[9] * W_2_PLY_END * A_B_2} ${BIG} ${PATH}`)",
            "node w.js",
        ),
        ("rust", "w.rs", rust, "rustc w.rs && ./w"),
        ("c", "w.c", c, "cc w.c && ./a.out"),
    ] {
        assert_eq!(exported(form, file, rest).shell(run), format!("-0.75 5000000000 {TEXT}\n"));
    }
}

#[test]
fn a_frozen_integer_is_exported_and_shown_as_it_was_played() {
    let config = "features = ['a']\ngenerations = 1\n[objective]\nrun = 'echo {b} {c} {a}'\n\
                  [parameters]\na = [0, 1]\nb = { min = 1, max = 99999, start = 17906, integer = true }\n\
                  c = { value = 3, integer = true }";
    let project = Project::with(&[("c.toml", config)]);
    assert!(project.run("tune c.toml --out r").ok().contains(" 17906"));
    project.run("tune --resume r --generations 2").ok();
    let flags = project.run("export r --as args").ok();
    assert!(flags.trim_end().ends_with("--b 17906 --c 3"), "{flags}");
}

#[test]
fn what_a_form_cannot_hold_is_named() {
    let project =
        Project::with(&[("a.json", r#"{"größe": 1}"#), ("b.json", r#"{"weights": {"x": ["a"]}}"#)]);
    project.run("export a.json --as c").fails(0, "only the ASCII letters");
    project.run("export b.json --as c").fails(2, "`x` must hold only numbers");
}
