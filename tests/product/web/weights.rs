//! Weights on their way in and out of the page.

use std::fs;

use serde_json::{Value, json};

use super::server::Server;

fn edit(name: &str, holes: f64) -> Value {
    json!({"name": name, "game": "tetris", "weights": "tetris", "edited": {"holes": holes}})
}

fn saved(server: &Server, file: &str) -> Value {
    serde_json::from_slice(&fs::read(server.path(&format!("runs/{file}"))).unwrap()).unwrap()
}

#[test]
fn an_edit_is_saved_under_its_name_and_over_no_file() {
    let server = Server::start();
    assert_eq!(server.ok("weights/save", edit(" mine.JSON", -2.0)), "file:mine.json");
    assert_eq!(server.ok("weights/save", edit("mine", -2.0)), "file:mine.json");
    server.refuses("weights/save", edit("mine", -3.0), "mine.json is taken");
    let file = saved(&server, "mine.json");
    assert_eq!(file["weights"], json!({"holes": -2.0}));
    // The tuned weights' score and command are not the edit's.
    assert_eq!([&file["held_out"], &file["made_by"]], [&Value::Null; 2]);

    server.write("runs/notes.json", "[");
    server.refuses("weights/save", edit("notes", -2.0), "notes.json is taken");
    assert_eq!(fs::read_to_string(server.path("runs/notes.json")).unwrap(), "[");
    for name in ["", "../up", "a/b", "/tmp/x", ".", &"n".repeat(300)] {
        server.refuses("weights/save", edit(name, -2.0), "the name must be");
    }
    assert_eq!(fs::read_dir(server.path("runs")).unwrap().count(), 2);
}

#[test]
fn an_opened_file_is_copied_in_beside_any_of_its_name() {
    let server = Server::start();
    let file = |name: &str, text: &str| json!({"name": name, "game": "tetris", "text": text});
    let open = |name, text| server.ok("weights/open", file(name, text));
    assert_eq!(open("best.json", r#"{"holes": -1}"#), "file:best.json");
    assert_eq!(open("best.json", "\u{feff}{\"holes\": -1}\r\n"), "file:best.json");
    assert_eq!(open("best.json", r#"{"holes": -5}"#), "file:best-2.json");
    assert_eq!(open("../up.json", r#"{"holes": -5}"#), "file:---up.json");
    assert_eq!(saved(&server, "best.json")["weights"], json!({"holes": -1}));
    server.refuses("weights/open", file("odd.json", r#"{"hoels": 1}"#), "odd.json: ");
    assert!(!server.path("runs/odd.json").exists());
}

#[test]
fn each_download_is_what_export_prints() {
    let server = Server::start();
    server.tune("runs/a");
    let download = |form| server.ok("weights/export", json!({"weights": "run:a", "form": form}));
    let best = fs::read_to_string(server.path("runs/a/best.json")).unwrap();
    assert_eq!(download(Value::Null)["text"], best);
    let forms = server.ok("catalogue", json!({}))["forms"].take();
    for form in forms.as_array().unwrap().iter().map(|pair| &pair[0]) {
        let printed = server.terminal(&format!("export runs/a --as {form}"));
        assert_eq!(download(form.clone())["text"], printed, "{form}");
    }
}

#[test]
fn the_catalogue_tells_records_from_weights_and_other_files() {
    let server = Server::start();
    server.write("runs/w.json", r#"{"game": "Tetris", "weights": {"Holes": -2.5}}"#);
    server.write("runs/other.json", "[1, 2");
    server.terminal("match connect4 random random --games 2 --record runs/m.json");
    let catalogue = server.ok("catalogue", json!({}));
    assert_eq!(catalogue["records"], json!(["m.json"]));
    assert_eq!(catalogue["other_files"], json!(["other.json"]));
    let last = catalogue["weights"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["name"], &last["fits"]), (&json!("file:w.json"), &json!(["tetris"])));
    assert_eq!(last["weights"], json!({"holes": -2.5}));
}
