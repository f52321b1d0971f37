//! Every game plays alike on every vector path of this machine.

use crate::common::{BINARY, run};

fn on(path: &str, arguments: &str, input: &str) -> std::process::Output {
    let mut command = assert_cmd::Command::new(BINARY);
    command.env("WEIGHTSMITH_VECTORS", path).args(arguments.split(' ')).write_stdin(input);
    command.output().unwrap()
}

#[test]
fn every_path_gives_the_scalar_ones_answers() {
    let table = run("bench", "").ok();
    let rows = table.lines().skip(2).take_while(|row| !row.is_empty());
    let paths: Vec<&str> = rows.filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(paths.last(), Some(&"scalar"));
    for (arguments, input) in [
        ("eval tetris --games 3 --csv", ""),
        ("eval tetris-10x10 --set rows=6 --games 200 --threads 1 --csv", ""),
        ("eval tetris --set width=100 --set pieces=100 --games 2 --csv", ""),
        ("connect4 solve --columns", "44444326555532\n"),
        ("match tron tron course --games 4 --set nodes=300 --json", ""),
    ] {
        let plain = on("scalar", arguments, input);
        assert!(plain.status.success() && !plain.stdout.is_empty(), "{plain:?}");
        paths
            .iter()
            .for_each(|path| assert_eq!(on(path, arguments, input).stdout, plain.stdout, "{path}"));
        assert_eq!(on("mmx", arguments, input).status.code(), Some(2));
    }
}
