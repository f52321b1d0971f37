//! A workbench in an empty folder, and plain HTTP to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{BINARY, run_in};

pub struct Server {
    child: Child,
    folder: TempDir,
    /// As in `127.0.0.1:8700`.
    pub address: String,
}

impl Server {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(BINARY);
        command.args(["serve", "--port", "0", "--threads", "1"]).current_dir(&folder);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, folder, address: line.split('/').nth(2).unwrap().into() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, and any folders above it.
    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    /// Makes a finished run of two generations in `out`, as a terminal would.
    pub fn tune(&self, out: &str) {
        let small = "--generations 2 --population 6 --set pieces=20 --set held_out=2";
        self.terminal(&format!("tune tetris-classic {small} --out {out}"));
    }

    /// What a command prints in the server's folder.
    #[track_caller]
    pub fn terminal(&self, arguments: &str) -> String {
        run_in(self.folder.path(), arguments, "").ok()
    }

    /// Sends a request with these `headers`, each ending in CRLF, and leaves it open.
    pub fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let rest = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(format!("{line} HTTP/1.1\r\n{headers}{rest}").as_bytes()).unwrap();
        stream
    }

    pub fn post(&self, route: &str, body: &Value) -> TcpStream {
        self.send(&format!("POST /api/{route}"), "Host: localhost\r\n", &body.to_string())
    }

    fn call(&self, route: &str, body: &Value) -> Value {
        let response = read(self.post(route, body));
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    #[track_caller]
    pub fn ok(&self, route: &str, body: Value) -> Value {
        let answer = self.call(route, &body);
        answer.get("ok").unwrap_or_else(|| panic!("{route} {body}: {answer}")).clone()
    }

    #[track_caller]
    pub fn refuses(&self, route: &str, body: Value, words: &str) {
        let answer = self.call(route, &body);
        let error = answer["error"].as_str().unwrap_or_default();
        assert!(error.contains(words), "{route} {body}: wanted `{words}`, got {answer}");
    }

    /// The list's entry for a run.
    pub fn run(&self, name: &str) -> Value {
        let runs = self.ok("runs/list", json!({}));
        runs.as_array().unwrap().iter().find(|run| run["name"] == name).cloned().unwrap_or_default()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A whole response. A server that refuses a body may reset the connection after answering.
pub fn read(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    String::from_utf8(bytes).unwrap()
}
