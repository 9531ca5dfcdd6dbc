//! The workbench's latency, and its memory over many requests.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::harness::{Bench, duration};
use crate::server::Server;

fn seconds(server: &Server, route: &str, question: Value) -> Result<f64> {
    let started = Instant::now();
    let (_, reply) = server.ask("POST", &format!("/api/{route}"), &question.to_string())?;
    ensure!(reply.contains(r#""text":"#), "{question} got {reply}");
    Ok(started.elapsed().as_secs_f64())
}

fn latency(name: &str, server: &Server) -> Result<()> {
    let ask = |n| seconds(server, "eval", json!({ "input": format!("{{{n}|*}} + ^") }));
    let mut times = (0..200).map(ask).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    println!(
        "| Workbench: {name} (slowest of 200: {}) | {} | | | |",
        duration(times[199]),
        duration(times[100])
    );
    Ok(())
}

/// The megabytes that the server and its workers hold.
fn memory(server: u32) -> Result<u64> {
    let listed = Command::new("ps").args(["-A", "-o", "pid=,ppid=,rss="]).output()?.stdout;
    let size = |line: &str| match line.split_whitespace().flat_map(str::parse).collect::<Vec<u64>>()[..] {
        [pid, parent, size] if [pid, parent].contains(&server.into()) => size * 1024,
        _ => 0,
    };
    Ok(String::from_utf8(listed)?.lines().map(size).sum::<u64>() / 1_000_000)
}

fn measure(server: &Server) -> Result<()> {
    latency("a small request", server)?;
    let hard = server.send("POST", "/api/eval", r#"{"input": "domineering(9,9)"}"#)?;
    std::thread::sleep(Duration::from_millis(300));
    latency("the same beside `domineering(9,9)`", server)?;
    drop(hard);
    let mut peaks = [0; 4];
    for n in 0..4000 {
        let switches: Vec<String> = (1..=12).map(|k| format!("(+-{})", k * k + n)).collect();
        match n % 4 {
            0 => seconds(server, "eval", json!({ "input": format!("birthday({})", switches.join("+")) })),
            1 => seconds(server, "explain", json!({ "input": format!("{{{n},0|*,{{1|-{n}}}}}") })),
            2 => seconds(
                server,
                "hackenbush",
                json!({ "ask": "outcome", "edges": [[0, n, "green"], [n, n, "blue"]] }),
            ),
            _ => seconds(
                server,
                "play",
                json!({ "game": "nim", "position": format!("{n} 5 9"), "advise": true }),
            ),
        }?;
        if n % 20 == 0 {
            peaks[n / 1000] = memory(server.process_id())?.max(peaks[n / 1000]);
        }
    }
    println!(
        "| Workbench: each thousand of 4,000 mixed requests | | {} MB | | |",
        peaks.map(|peak| peak.to_string()).join(", ")
    );
    Ok(())
}

pub(super) fn rows(bench: &Bench) -> Result<()> {
    if !bench.wants("Workbench") {
        return Ok(());
    }
    measure(&Server::start(&bench.dicotic)?)
}
