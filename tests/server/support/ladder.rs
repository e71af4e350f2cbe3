//! Accounts, ratings and leaderboards over HTTP.

use super::{Guest, Method, Player, Server, Table, Value, json, ok, until};

impl Guest {
    pub fn of_session(session: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        Self { token: text(&session["token"]), id: text(&session["player"]["id"]) }
    }
}

/// One field of each element of a JSON array, by a pointer such as `/player/id`.
pub fn each(array: &Value, pointer: &str) -> Value {
    array.as_array().unwrap().iter().map(|element| element.pointer(pointer).cloned()).collect()
}

/// Repeats a call while it gives the `status` with which the server stops waiting on a slow machine.
pub async fn patiently(status: u16, call: impl AsyncFn() -> (u16, Value)) -> (u16, Value) {
    let mut answer = (status, Value::Null);
    until("the server has an answer", async || {
        answer = call().await;
        answer.0 != status
    })
    .await;
    answer
}

pub fn ids(guests: &[&Guest]) -> Value {
    guests.iter().map(|guest| &*guest.id).collect()
}

impl Server {
    pub async fn post(&self, path: &str, token: &str, body: Value) -> (u16, Value) {
        self.call(Method::POST, path, token, body.to_string()).await
    }

    pub async fn put(&self, path: &str, token: &str, body: Value) -> (u16, Value) {
        self.call(Method::PUT, path, token, body.to_string()).await
    }

    pub async fn players<const N: usize>(&self) -> [Player; N] {
        let mut players = Vec::new();
        for _ in 0..N {
            players.push(self.player().await);
        }
        players.try_into().ok().unwrap()
    }

    pub async fn player_rated(&self, mode: &str, rating: i32) -> Player {
        let player = self.player().await;
        let columns = "player, board, season, score, deviation, volatility";
        let id = &player.guest.id;
        self.sql(&format!(
            "INSERT INTO standings ({columns}) VALUES ({id}, '{mode}', 99999, {rating}, 60, 0.06)"
        ))
        .await;
        player
    }

    /// Has the admin start a rated duel, which the loser concedes. Returns the winner's `MatchEnd`.
    pub async fn beat(&self, winner: &mut Player, loser: &mut Player) -> Value {
        let order = json!({ "mode": "cards", "players": ids(&[&winner.guest, &loser.guest]), "rated": true });
        ok(self.admin(Method::POST, "/matches", order).await);
        winner.expect("MatchStart").await;
        loser.expect("MatchStart").await;
        loser.concede().await;
        loser.until_the_end().await;
        winner.until_the_end().await
    }

    /// `path` follows `/leaderboards/`.
    pub async fn board(&self, path: &str) -> Value {
        let path = format!("/leaderboards/{path}");
        ok(patiently(503, async || self.admin(Method::GET, &path, Value::Null).await).await)
    }

    /// All-time, or null with no rank.
    pub async fn rating(&self, board: &str, guest: &Guest) -> Value {
        self.board(&format!("{board}/players/{}", guest.id)).await["rating"].take()
    }

    pub async fn define_board(&self, name: &str, definition: Value) -> (u16, Value) {
        self.admin(Method::PUT, &format!("/leaderboards/{name}"), definition).await
    }

    pub async fn score(&self, board: &str, scores: Value) -> (u16, Value) {
        self.admin(
            Method::POST,
            &format!("/leaderboards/{board}/scores"),
            json!({ "scores": scores }),
        )
        .await
    }

    pub async fn ban(&self, guest: &Guest) {
        let path = format!("/players/{}/ban", guest.id);
        ok(self.admin(Method::PUT, &path, json!({ "reason": "cheating" })).await);
    }

    pub async fn void(&self, id: &Value) -> (u16, Value) {
        let path = format!("/matches/{}/void", id.as_str().unwrap());
        patiently(409, async || self.admin(Method::POST, &path, Value::Null).await).await
    }

    /// Makes this many players, with ids from 1, on the board `cards`. Many share a rating.
    pub async fn fill_ladder(&self, players: usize) {
        self.fill_players(players).await;
        self.sql(
            "INSERT INTO standings (player, board, season, score, deviation, volatility)
            SELECT id, 'cards', 99999, 1000 + (id * 7919 % 100003) / 100.0, 60, 0.06 FROM players",
        )
        .await;
    }
}

impl Player {
    /// Passes over updates, and returns the `MatchEnd`.
    pub async fn until_the_end(&mut self) -> Value {
        self.skip_to("MatchEnd").await
    }

    /// Passes over everything but an error.
    pub async fn skip_to(&mut self, wanted: &str) -> Value {
        loop {
            let (event, data) = self.receive().await.expect("the socket closed");
            if event == wanted {
                return data;
            }
            assert_ne!(event, "Error", "wanted {wanted}, got {data}");
        }
    }

    /// The next `event` of which `holds` is true.
    pub async fn expect_where(&mut self, event: &str, holds: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(data) = Some(self.expect(event).await).filter(&holds) {
                return data;
            }
        }
    }

    pub fn seat(&self) -> usize {
        self.start["seat"].as_u64().unwrap() as usize
    }
}

impl Table {
    /// Of players who are about to get their `MatchStart`.
    pub async fn of(players: impl Into<Vec<Player>>) -> Self {
        let mut table = Self { seats: players.into() };
        table.expect_all("MatchStart").await;
        table.seats.sort_by_key(Player::seat);
        assert!(table.seats.iter().all(|player| player.id() == table.id()));
        table
    }
}
