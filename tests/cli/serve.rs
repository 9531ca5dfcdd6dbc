//! The workbench's server, through a socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_dicotic");
const HARD: &str = r#"{"input":"domineering(9,9)"}"#;

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start(flags: &[&str]) -> Server {
        let mut process = Command::new(PROGRAM)
            .args(["serve", "--port", "0"])
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { process, host: address.trim_start_matches("http://").trim_end_matches('/').to_owned() }
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        _ = write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream
    }

    fn post(&self, body: &str) -> TcpStream {
        self.send(&format!("POST /api/eval HTTP/1.1\r\nHost: {}", self.host), body)
    }

    fn eval(&self, input: &str) -> (u16, Value) {
        reply(self.post(&json!({ "input": input }).to_string()))
    }

    #[cfg(target_os = "linux")]
    fn workers(&self) -> Vec<String> {
        let is_child = |pid: &String| {
            let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
            status.contains(&format!("PPid:\t{}\n", self.process.id())) && !status.contains("zombie")
        };
        std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(is_child)
            .collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn text(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    _ = stream.read_to_end(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

fn reply(stream: TcpStream) -> (u16, Value) {
    let text = text(stream);
    (text[9..12].parse().unwrap(), serde_json::from_str(text.split_once("\r\n\r\n").unwrap().1).unwrap())
}

#[cfg(target_os = "linux")]
fn eventually(condition: impl Fn() -> bool) {
    assert!(
        (0..2000).any(|_| condition() || (std::thread::sleep(std::time::Duration::from_millis(10)), false).1)
    );
}

#[test]
fn eval_answers_as_the_command_line_does() {
    let server = Server::start(&[]);
    for input in ["*:2", "{1|", "2*3", "x = 1", "x", "[outcome(^), \"a\\nb\"]"] {
        let printed =
            Command::new(PROGRAM).args(["eval", "--format", "json", input]).output().unwrap().stdout;
        assert_eq!(server.eval(input), (200, serde_json::from_slice(&printed).unwrap()));
    }
    let question =
        json!({ "input": "x + _", "context": ["x = 1", "y = domineering(9,9)", "x = x + 1", "5", "_ + 1"] });
    assert_eq!(reply(server.post(&question.to_string())).1["text"], "8");
}

#[test]
fn strangers_and_bad_requests_are_refused() {
    let server = Server::start(&[]);
    let own = format!("HTTP/1.1\r\nHost: {}", server.host);
    for (head, body, status) in [
        ("POST /api/eval HTTP/1.1\r\nHost: localhost.example".to_owned(), HARD, 403),
        (format!("POST /api/eval {own}\r\nOrigin: http://localhost:1"), HARD, 403),
        (format!("POST /api/eval {own}\r\nOrigin: null"), HARD, 403),
        (format!("POST /api/eval {own}"), r#"{"input":1}"#, 400),
        (format!("POST /api/eval {own}"), &" ".repeat((1 << 20) + 1), 413),
        (format!("GET /api/eval {own}"), "", 405),
        (format!("GET /../Cargo.toml {own}"), "", 404),
    ] {
        let (given, answer) = reply(server.send(&head, body));
        assert_eq!((given, &answer["error"]["kind"]), (status, &json!("request")), "{head}");
    }
    assert!(
        text(server.send(&format!("GET / {own}"), ""))
            .contains("content-security-policy: default-src 'none'")
    );
}

#[test]
fn limits_cost_one_request() {
    for (flag, cause) in [("--timeout=0.5", "time limit"), ("--max-memory=40M", "memory limit")] {
        let server = Server::start(&[flag]);
        assert!(server.eval("domineering(9,9)").1["error"]["message"].as_str().unwrap().contains(cause));
        assert_eq!(server.eval("domineering(2,2)").1["text"], "+-1");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_pool_is_busy_until_its_work_is_dropped_or_dies() {
    let server = Server::start(&["--workers", "1"]);
    let abandoned = server.post(HARD);
    eventually(|| server.workers().len() == 1);
    let (status, answer) = server.eval("1");
    assert_eq!((status, &answer["error"]["kind"]), (503, &json!("busy")));
    drop(abandoned);
    eventually(|| server.workers().is_empty());

    let doomed = server.post(HARD);
    eventually(|| server.workers().len() == 1);
    Command::new("sh").args(["-c", &format!("kill -9 {}", server.workers()[0])]).status().unwrap();
    let (status, answer) = reply(doomed);
    assert_eq!((status, &answer["error"]["kind"]), (500, &json!("worker")));
    assert_eq!(server.eval("1+1").1["text"], "2");
}
