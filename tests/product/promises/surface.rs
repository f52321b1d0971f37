//! Snapshots of the flags and routes. `.ci/run` checks the library's API by rustdoc's JSON.
//!
//! A line may be added to one, but never changed or removed.
//!
//! After adding to the surface, run these with `WEIGHTSMITH_SNAPSHOT=add`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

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
    let options = section("Options:").filter(|line| line.starts_with("      --")).map(first_word);
    let inner = section("Commands:")
        .filter(|line| !line.starts_with("   "))
        .map(first_word)
        .filter(|name| name != "help");
    let inner: Vec<_> = inner.flat_map(|name| flags(&format!("{command} {name}"))).collect();
    let options = options.map(|flag| format!("weightsmith{command} {flag}"));
    options.chain([format!("weightsmith{command}")]).chain(inner).collect()
}

#[test]
#[cfg(feature = "web")]
fn flags_are_kept() {
    check("flags.txt", flags("").into_iter().collect());
}

#[test]
#[cfg(feature = "web")]
fn routes_are_kept() {
    use crate::web::server::{Server, read};

    let server = Server::start();
    let is_served =
        |route: &str| read(server.post(route, &serde_json::json!({}))).starts_with("HTTP/1.1 200");
    assert!(!is_served("runs/none"));
    // Every route is in the manual, so a new one is found there.
    let manual = fs::read_to_string(Path::new(ROOT).join("docs/workbench.md")).unwrap();
    let table = manual.lines().skip_while(|line| !line.starts_with("| `/api/")).skip(2);
    let routes = table.map_while(|row| row.split('`').nth(1));
    check(
        "routes.txt",
        routes.filter(|route| is_served(route)).map(|route| format!("/{route}")).collect(),
    );
}
