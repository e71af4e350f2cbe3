//! Stands in for a studio's webhook, or for a browser's push service.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::{Value, until};

#[derive(Clone)]
pub struct Call {
    pub path: String,
    pub headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

impl Call {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

#[derive(Default)]
struct Record {
    connections: usize,
    calls: Vec<Call>,
    statuses: HashMap<String, u16>,
}

pub struct Receiver {
    pub port: u16,
    record: Arc<Mutex<Record>>,
}

impl Receiver {
    pub async fn started() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let receiver = Self { port: listener.local_addr().unwrap().port(), record: Arc::default() };
        let record = Arc::clone(&receiver.record);
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                record.lock().unwrap().connections += 1;
                tokio::spawn(serve(BufReader::new(stream), Arc::clone(&record)));
            }
        });
        receiver
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// Every other path gets 200. A redirect leads to `/moved`, and 0 is no answer at all.
    pub fn answer(&self, path: &str, status: u16) {
        self.record.lock().unwrap().statuses.insert(path.into(), status);
    }

    pub fn connections(&self) -> usize {
        self.record.lock().unwrap().connections
    }

    pub fn calls(&self, path: &str) -> Vec<Call> {
        self.record.lock().unwrap().calls.iter().filter(|call| call.path == path).cloned().collect()
    }

    pub async fn until_called(&self, path: &str, times: usize) -> Vec<Call> {
        until(&format!("{path} has had {times} calls"), async || self.calls(path).len() >= times)
            .await;
        self.calls(path)
    }
}

async fn serve(mut stream: BufReader<TcpStream>, record: Arc<Mutex<Record>>) -> Option<()> {
    loop {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            stream.read_line(&mut head).await.ok().filter(|&read| read > 0)?;
        }
        let header =
            |line: &str| line.split_once(": ").map(|(name, value)| (name.into(), value.into()));
        let headers: HashMap<String, String> = head.lines().filter_map(header).collect();
        let (path, mut body) = (
            head.split(' ').nth(1)?.to_owned(),
            vec![0; headers.get("content-length")?.parse().ok()?],
        );
        stream.read_exact(&mut body).await.ok()?;
        let status = {
            let mut record = record.lock().unwrap();
            record.calls.push(Call { path: path.clone(), headers, body });
            record.statuses.get(&path).copied().unwrap_or(200)
        };
        if status != 0 {
            let answer =
                format!("HTTP/1.1 {status} \r\nlocation: /moved\r\ncontent-length: 0\r\n\r\n");
            stream.write_all(answer.as_bytes()).await.ok()?;
        }
    }
}
