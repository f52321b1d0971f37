//! Snapshots of the flags and routes. `.ci/run` checks the library's API by rustdoc's JSON.
//!
//! A line may be added to one, but never changed or removed.
//!
//! After adding to the surface, run these with `WEIGHTSMITH_SNAPSHOT=add`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn check(name: &str, today: BTreeSet<String>) {
    let path = Path::new(ROOT).join("tests/released").join(name);
    let promised: BTreeSet<String> =
        fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    let broken: Vec<_> = promised.difference(&today).collect();
    assert!(broken.is_empty(), "promised in {name}, but gone: {broken:#?}");
    if std::env::var("WEIGHTSMITH_SNAPSHOT").is_ok_and(|mode| mode == "add") {
        fs::write(path, today.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
    } else {
        let new: Vec<_> = today.difference(&promised).collect();
        assert!(new.is_empty(), "not yet in {name}: {new:#?}");
    }
}

/// The command's own flags and its subcommands', each as a line. Every help must have an example.
#[cfg(feature = "web")]
fn flags(command: &str) -> Vec<String> {
    let help = crate::common::run(&format!("{command} -h"), "").ok();
    assert!(help.contains("Example"), "`{command} --help` has no example");
    let section = |title: &'static str| {
        help.lines().skip_while(move |line| *line != title).skip(1).take_while(|l| !l.is_empty())
    };
    let first_word = |line: &str| line.split_whitespace().next().unwrap().to_owned();
    let own = section("Options:").filter(|line| line.starts_with("      --")).map(first_word);
    let inner = section("Commands:")
        .filter(|line| !line.starts_with("   "))
        .map(first_word)
        .filter(|name| name != "help");
    let inner: Vec<_> = inner.flat_map(|name| flags(&format!("{command} {name}"))).collect();
    let own = own.map(|flag| format!("weightsmith{command} {flag}"));
    own.chain([format!("weightsmith{command}")]).chain(inner).collect()
}

fn sources(folder: &Path) -> Vec<String> {
    let read = |path: PathBuf| match path.extension() {
        None => sources(&path),
        Some(ending) if ending == "rs" => vec![fs::read_to_string(path).unwrap()],
        Some(_) => Vec::new(),
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_dir() || path.extension().is_some()).flat_map(read).collect()
}

#[test]
#[cfg(feature = "web")]
fn flags_are_kept() {
    check("flags.txt", flags("").into_iter().collect());
}

#[test]
fn routes_are_kept() {
    let files = sources(&Path::new(ROOT).join("src"));
    let routes = files.iter().flat_map(|source| source.split(".route(\"").skip(1));
    check("routes.txt", routes.map(|rest| rest.split('"').next().unwrap().to_owned()).collect());
}
