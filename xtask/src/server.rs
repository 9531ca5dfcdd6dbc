//! A workbench on a free port of the loopback address, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

/// It is stopped when it is dropped.
pub(crate) struct Server {
    process: Child,
    host: String,
}

impl Server {
    pub(crate) fn start(binary: &Path) -> Result<Server> {
        let mut process =
            Command::new(binary).args(["serve", "--port", "0"]).stdout(Stdio::piped()).spawn()?;
        let printed = BufReader::new(process.stdout.take().context("no pipe")?);
        let address = printed.lines().next().context("the server gave no address")??;
        Ok(Server { process, host: address.trim_start_matches("http://").trim_end_matches('/').to_owned() })
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// Sends a request, which is abandoned if the stream is dropped.
    pub(crate) fn send(&self, method: &str, route: &str, body: &str) -> Result<TcpStream> {
        let mut stream = TcpStream::connect(&self.host)?;
        let head = format!("{method} {route} HTTP/1.1\r\nHost: {}\r\nConnection: close", self.host);
        stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
        Ok(stream)
    }

    /// The status and the body of the answer to a request.
    pub(crate) fn ask(&self, method: &str, route: &str, body: &str) -> Result<(u16, String)> {
        let mut reply = String::new();
        self.send(method, route, body)?.read_to_string(&mut reply)?;
        let (head, body) = reply.split_once("\r\n\r\n").context("the answer has no body")?;
        Ok((head.split(' ').nth(1).context("the answer has no status")?.parse()?, body.to_owned()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
