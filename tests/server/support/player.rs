use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::{PATIENCE, Server, Value, json};

const ASIDES: [&str; 10] = [
    "SeatUpdate",
    "QueueUpdate",
    "Party",
    "Room",
    "RematchOffer",
    "TournamentStart",
    "TournamentEnd",
    "TournamentSync",
    "RewardsSync",
    "BalanceUpdate",
];

#[derive(Clone, Default)]
pub struct Guest {
    pub token: String,
    pub id: String,
}

impl Guest {
    pub async fn connect(&self, server: &Server) -> Player {
        self.hello(server, json!({})).await
    }

    /// `extra` holds further fields of the `Hello`.
    pub async fn hello(&self, server: &Server, mut extra: Value) -> Player {
        let mut player = Player::open(&server.address, self.clone()).await.unwrap();
        extra["token"] = json!(self.token);
        player.send("Hello", extra).await;
        assert_eq!(player.expect("Welcome").await["player"]["id"], self.id);
        player
    }
}

/// A socket, with what it has been told of its match.
pub struct Player {
    pub guest: Guest,
    pub socket: WebSocketStream<TcpStream>,
    /// The latest `MatchStart`.
    pub start: Value,
    pub seq: u64,
    pub legal: Vec<Value>,
    /// Every text frame so far.
    pub frames: Vec<String>,
    pub close_code: Option<u16>,
}

impl Player {
    /// A socket that has not said `Hello`.
    pub async fn open(address: &str, guest: Guest) -> Option<Self> {
        let stream = TcpStream::connect(address).await.ok()?;
        stream.set_nodelay(true).ok()?;
        let config = Some(WebSocketConfig::default().read_buffer_size(4096));
        let url = format!("ws://{address}/v1/ws");
        let (socket, _) =
            tokio_tungstenite::client_async_with_config(url, stream, config).await.ok()?;
        let (start, legal, frames) = (Value::Null, Vec::new(), Vec::new());
        Some(Self { guest, socket, start, seq: 0, legal, frames, close_code: None })
    }

    pub fn id(&self) -> String {
        self.start["match"].as_str().unwrap().to_owned()
    }

    /// A failure to send shows as a closed socket at the next read.
    pub async fn send(&mut self, event: &str, data: Value) {
        self.send_frame(json!({ "event": event, "data": data }).to_string()).await;
    }

    pub async fn send_frame(&mut self, frame: impl Into<Message>) {
        self.socket.send(frame.into()).await.ok();
    }

    pub async fn send_move(&mut self, r#move: Value) {
        self.send("Move", json!({ "match": self.id(), "seq": self.seq, "move": r#move })).await;
    }

    pub async fn concede(&mut self) {
        self.send("Concede", json!({ "match": self.id() })).await;
    }

    pub async fn queue(&mut self, mode: &str) {
        self.send("QueueJoin", json!({ "mode": mode })).await;
        self.expect("Queued").await;
    }

    /// The next event and its data, or `None` once the socket has closed.
    pub async fn receive(&mut self) -> Option<(String, Value)> {
        let frame = loop {
            let read = tokio::time::timeout(PATIENCE, self.socket.next()).await;
            match read.expect("the server has gone quiet")?.ok()? {
                Message::Text(frame) => break frame.to_string(),
                Message::Close(frame) => self.close_code = frame.map(|frame| frame.code.into()),
                _ => {}
            }
        };
        let mut message: Value = serde_json::from_str(&frame).unwrap();
        self.frames.push(frame);
        let (event, data) = (message["event"].as_str().unwrap().to_owned(), message["data"].take());
        match &*event {
            "MatchStart" => self.start = data.clone(),
            "MatchUpdate" => assert_eq!(data["seq"], self.seq + 1, "seq must rise by exactly 1"),
            _ => return Some((event, data)),
        }
        self.seq = data["seq"].as_u64().unwrap();
        self.legal = data["legal"].as_array().unwrap().clone();
        Some((event, data))
    }

    /// The next event must be this one. Unless asked for, those that come at any time are passed over.
    pub async fn expect(&mut self, wanted: &str) -> Value {
        loop {
            let (event, data) = self.receive().await.expect("the socket closed");
            if event == wanted {
                return data;
            }
            assert!(ASIDES.contains(&&*event), "wanted {wanted}, got {event} {data}");
        }
    }

    /// Returns the error's message.
    pub async fn expect_error(&mut self, code: &str) -> String {
        let error = self.expect("Error").await;
        assert_eq!(error["code"], code, "{error}");
        error["message"].as_str().unwrap().to_owned()
    }

    pub async fn expect_close(&mut self) -> Option<u16> {
        while let Some((event, data)) = self.receive().await {
            assert!(ASIDES.contains(&&*event), "wanted the socket to close, got {event} {data}");
        }
        self.close_code
    }

    /// Shows that the socket is open, and that nothing was waiting on it.
    pub async fn expect_nothing(&mut self) {
        self.send("ClockPing", json!({ "sent": 7 })).await;
        assert_eq!(self.expect("ClockPong").await["sent"], 7);
    }

    /// Differs from one move to the next, but not from one run to the next.
    pub fn some_legal_move(&self) -> Option<Value> {
        let draw = tiltyard_core::Rng::mulberry32(self.seq as u32).pick(&self.legal);
        draw.cloned()
    }

    /// Moves whenever it can, and returns the `MatchEnd`.
    pub async fn play_out(&mut self) -> Value {
        let mut unacknowledged = false;
        loop {
            if let Some(r#move) = self.some_legal_move().filter(|_| !unacknowledged) {
                unacknowledged = true;
                self.send_move(r#move).await;
            }
            let (event, data) = self.receive().await.expect("the socket closed");
            assert_ne!(event, "Error", "{data}");
            if event == "MatchEnd" {
                return data;
            }
            unacknowledged &= data["by"] != self.start["seat"];
        }
    }
}

/// The players of one match, by seat.
pub struct Table {
    pub seats: Vec<Player>,
}

impl Table {
    pub async fn duel(server: &Server) -> Self {
        Self::new(server, "cards", 2).await
    }

    pub async fn new(server: &Server, mode: &str, count: usize) -> Self {
        let mut seats = Vec::new();
        for _ in 0..count {
            seats.push(server.player().await);
        }
        let mut table = Self { seats };
        table.queue(mode).await;
        table
    }

    pub async fn queue(&mut self, mode: &str) {
        join_all(self.seats.iter_mut().map(|player| player.queue(mode))).await;
        self.expect_all("MatchStart").await;
        self.seats.sort_by_key(|player| player.start["seat"].as_u64());
    }

    pub fn id(&self) -> String {
        self.seats[0].id()
    }

    pub async fn expect_all(&mut self, event: &str) -> Vec<Value> {
        let mut all = Vec::new();
        for player in &mut self.seats {
            all.push(player.expect(event).await);
        }
        all
    }

    pub fn mover(&mut self) -> &mut Player {
        self.seats.iter_mut().find(|player| !player.legal.is_empty()).unwrap()
    }

    /// Makes some legal move, and returns each seat's update.
    pub async fn step(&mut self) -> Vec<Value> {
        let mover = self.mover();
        mover.send_move(mover.some_legal_move().unwrap()).await;
        self.expect_all("MatchUpdate").await
    }

    pub async fn steps(&mut self, count: usize) {
        for _ in 0..count {
            self.step().await;
        }
    }

    /// Returns the first seat's `MatchEnd`, having checked that all agree.
    pub async fn play_out(&mut self) -> Value {
        while self.seats.iter().any(|player| !player.legal.is_empty()) {
            self.step().await;
        }
        let mut ends = self.expect_all("MatchEnd").await;
        assert!(ends.iter().all(|end| end["places"] == ends[0]["places"]));
        ends.swap_remove(0)
    }

    /// Gives every seat a new socket, and returns each one's `MatchStart`.
    pub async fn reconnect(&mut self, server: &Server) -> Vec<Value> {
        for player in &mut self.seats {
            *player = player.guest.connect(server).await;
        }
        self.expect_all("MatchStart").await
    }
}
