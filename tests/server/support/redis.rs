use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::server::loopback;
use super::until;

/// A Redis or Valkey process. It can be killed and started again.
pub struct Redis {
    host: String,
    port: u16,
    child: Option<Child>,
    directory: TempDir,
}

impl Redis {
    pub async fn started() -> Self {
        let host = loopback();
        let port = std::net::TcpListener::bind((&*host, 0)).unwrap().local_addr().unwrap().port();
        let mut redis = Self { host, port, child: None, directory: TempDir::new().unwrap() };
        redis.start().await;
        redis
    }

    pub fn url(&self) -> String {
        format!("redis://{}:{}", self.host, self.port)
    }

    pub fn pid(&self) -> u32 {
        self.child.as_ref().unwrap().id()
    }

    /// With what the last `SAVE` wrote, if there was one.
    pub async fn start(&mut self) {
        let spawn = |program: &str, directory: &Path| {
            Command::new(program)
                .args(["--bind", &self.host, "--port", &self.port.to_string()])
                .args(["--save", "", "--protected-mode", "no"])
                .current_dir(directory)
                .stdout(Stdio::null())
                .spawn()
        };
        let directory = self.directory.path();
        let child = spawn("redis-server", directory).or_else(|_| spawn("valkey-server", directory));
        self.child = Some(child.expect("install redis-server or valkey-server"));
        until("Redis answers", async || self.command("PING").await == "+PONG").await;
    }

    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    /// The first line of the answer, which is empty if there is none.
    pub async fn command(&self, words: &str) -> String {
        let mut line = String::new();
        if let Ok(mut stream) = TcpStream::connect((&*self.host, self.port)).await {
            stream.write_all(format!("{words}\r\n").as_bytes()).await.ok();
            BufReader::new(stream).read_line(&mut line).await.ok();
        }
        line.trim_end().into()
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.kill();
    }
}
