//! Tournaments and wallets over HTTP.

use jiff::{SignedDuration, Timestamp};
use tiltyard_actors::tournaments::bots::play_due_rounds;
use tiltyard_sql::{Database, Time, TournamentId};

use super::{Guest, Method, Server, Value, json, ok, until};

pub fn from_now(seconds: i64) -> String {
    (Timestamp::now() + SignedDuration::from_secs(seconds)).to_string()
}

pub fn group(size: u16, quota: u16, threshold: i64) -> Value {
    json!({ "tableSize": size, "realPlayers": quota, "scoreThreshold": threshold, "minLevel": 0 })
}

/// It runs now, and its active bots stand at 11 until a test moves the clock.
pub fn plan(changes: Value) -> Value {
    let mut plan = json!({
        "name": "Winter Cup", "type": "Grand", "startsAt": from_now(-60), "endsAt": from_now(30 * 86_400),
        "groups": [group(5, 2, 10)], "rewards": [{ "from": 1, "to": 1, "items": { "gold": 100 } }],
        "bots": { "intervalSeconds": 86_400, "startingSpread": 0 },
    });
    plan.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    plan
}

/// The ids of a table's real players, best first.
pub fn people(entries: &Value) -> Vec<String> {
    let players = entries.as_array().unwrap().iter().map(|entry| &entry["player"]);
    players
        .filter(|player| player["bot"] == false)
        .map(|player| player["id"].as_str().unwrap().into())
        .collect()
}

pub struct Cup<'a> {
    pub server: &'a Server,
    pub id: u64,
}

impl Server {
    pub async fn cup(&self, changes: Value) -> Cup<'_> {
        let created = ok(self.admin(Method::POST, "/tournaments", plan(changes)).await);
        Cup { server: self, id: created["id"].as_u64().unwrap() }
    }

    pub async fn guests<const N: usize>(&self) -> [Guest; N] {
        futures_util::future::join_all([(); N].map(|()| self.guest()))
            .await
            .try_into()
            .ok()
            .unwrap()
    }

    /// Makes this many players, with the next ids. They have no tokens.
    pub async fn fill_players(&self, players: usize) {
        let names =
            format!("SELECT 'Player ' || n, 'player ' || n FROM generate_series(1, {players}) n");
        self.sql(&format!("INSERT INTO players (nickname, folded_nickname) {names}")).await;
    }

    pub async fn edit_player(&self, guest: &Guest, edit: Value) {
        ok(self.admin(Method::PATCH, &format!("/players/{}", guest.id), edit).await);
    }

    pub async fn rewards(&self, guest: &Guest) -> Value {
        ok(self.get("/v1/rewards", &guest.token).await)["rewards"].take()
    }

    pub async fn claim(&self, guest: &Guest, reward: &Value) -> (u16, Value) {
        self.post(
            &format!("/v1/rewards/{}/claim", reward["id"].as_str().unwrap()),
            &guest.token,
            json!({}),
        )
        .await
    }

    pub async fn balances(&self, guest: &Guest) -> Value {
        ok(self.get("/v1/me", &guest.token).await)["balances"].take()
    }

    pub async fn until_sql(&self, sql: &str, wanted: &str) {
        until(&format!("{sql} gives {wanted}"), async || self.sql(sql).await == wanted).await;
    }
}

impl Cup<'_> {
    /// `path` follows the tournament's own.
    pub async fn admin(&self, method: Method, path: &str, body: Value) -> (u16, Value) {
        self.server.admin(method, &format!("/tournaments/{}{path}", self.id), body).await
    }

    pub async fn edit(&self, changes: Value) -> (u16, Value) {
        self.admin(Method::PATCH, "", changes).await
    }

    pub async fn credit(&self, player: &str, points: i64, key: Option<&str>) -> (u16, Value) {
        let body = json!({ "tournament": self.id, "points": points, "key": key });
        self.server.admin(Method::POST, &format!("/players/{player}/points"), body).await
    }

    pub async fn give(&self, guest: &Guest, points: i64) {
        ok(self.credit(&guest.id, points, None).await);
    }

    pub async fn correct(&self, guest: &Guest, correction: Value) -> Value {
        ok(self.admin(Method::PATCH, &format!("/players/{}", guest.id), correction).await)
    }

    pub async fn sync(&self, guest: &Guest) -> Value {
        ok(self
            .server
            .get(&format!("/v1/tournaments/sync?tournament={}", self.id), &guest.token)
            .await)
    }

    pub async fn tables(&self) -> Vec<Value> {
        let (mut tables, mut after) = (Vec::new(), String::new());
        loop {
            let page = ok(self
                .admin(Method::GET, &format!("/tables?limit=100{after}"), Value::Null)
                .await);
            tables.extend(page["tables"].as_array().unwrap().clone());
            let Some(next) = page["next"].as_str() else { return tables };
            after = format!("&after={next}");
        }
    }

    /// Plays the rounds that are due this many days from now. Returns at how many tables bots gained.
    pub async fn play_rounds_after(&self, days: f64) -> usize {
        let database = Database::new(&self.server.database_url().parse().unwrap(), 2);
        let tournament = database.tournament(TournamentId(self.id as i32)).await.unwrap().unwrap();
        let then = Time(from_now((days * 86_400.0) as i64).parse().unwrap());
        play_due_rounds(&database, &tournament, then).await.unwrap().len()
    }

    /// Returns once it has been settled, and its working data is gone.
    pub async fn end(&self) {
        ok(self.edit(json!({ "endsAt": from_now(0) })).await);
        self.until_swept().await;
    }

    pub async fn until_swept(&self) {
        self.server
            .until_sql(&format!("SELECT is_swept FROM tournaments WHERE id = {}", self.id), "t")
            .await;
    }
}
