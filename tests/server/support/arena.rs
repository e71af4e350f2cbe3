//! Loadouts and the arena over HTTP.

use super::{Guest, Method, Server, Value, json, ok};

pub const CONTENT: &str = include_str!("cards.toml");

pub fn loadout_with(equipment: &[&str], consumables: &[&str]) -> Value {
    json!({ "spec": "squire", "race": "human", "equipment": equipment, "consumables": consumables })
}

/// The log of a player who keeps their hand, and then only ends turns.
pub fn end_turns(count: usize) -> Vec<Value> {
    let keep = json!({ "type": "Mulligan", "replace": [] });
    [vec![keep], vec![json!({ "type": "EndTurn" }); count]].concat()
}

impl Server {
    /// Not yet started, and with [`CONTENT`].
    pub fn of_small_content() -> Self {
        let mut server = Self::new();
        server.set_content(CONTENT);
        server
    }

    pub async fn grant(&self, guest: &Guest, items: Value) {
        let path = format!("/players/{}/items", guest.id);
        ok(self.admin(Method::POST, &path, json!({ "items": items })).await);
    }

    pub async fn items(&self, guest: &Guest) -> Value {
        ok(self.get("/v1/belongings", &guest.token).await)["items"].take()
    }

    pub async fn save_loadout(&self, guest: &Guest, loadout: Value) -> (u16, Value) {
        self.call(Method::PUT, "/v1/loadouts/cards", &guest.token, loadout.to_string()).await
    }

    /// A guest who has exactly these consumables, and carries them all.
    pub async fn guest_carrying(&self, consumables: &[&str]) -> Guest {
        let guest = self.guest().await;
        for &item in consumables {
            self.grant(&guest, json!({ item: 1 })).await;
        }
        ok(self.save_loadout(&guest, loadout_with(&[], consumables)).await);
        guest
    }

    pub async fn ask_ticket(&self, guest: &Guest, request: Value) -> (u16, Value) {
        self.call(Method::POST, "/v1/arena/matches", &guest.token, request.to_string()).await
    }

    pub async fn ticket(&self, guest: &Guest, encounter: &str) -> Value {
        ok(self.ask_ticket(guest, json!({ "encounter": encounter })).await)
    }

    /// The result that `tiltyard arena-play` prints.
    pub fn play(&self, ticket: &Value) -> Value {
        let (succeeded, output) = self.run_on_file("arena-play", ticket.to_string());
        assert!(succeeded, "{output}");
        serde_json::from_str(&output).unwrap()
    }

    pub async fn submit(
        &self,
        guest: &Guest,
        ticket: &Value,
        result: impl ToString,
    ) -> (u16, Value) {
        let path = format!("/v1/arena/matches/{}/result", ticket["match"].as_str().unwrap());
        self.call(Method::POST, &path, &guest.token, result.to_string()).await
    }

    /// Sends these moves, and says that they won.
    pub async fn claim_win(&self, guest: &Guest, ticket: &Value, moves: &[Value]) -> Value {
        let result = json!({ "version": ticket["version"], "moves": moves, "won": true });
        ok(self.submit(guest, ticket, result).await)
    }

    pub async fn arena(&self, guest: &Guest) -> Value {
        ok(self.get("/v1/arena", &guest.token).await)
    }

    /// Newest first.
    pub async fn anti_cheat_log(&self) -> Vec<Value> {
        self.admin_get("/anti-cheat?limit=100").await["entries"].as_array().unwrap().clone()
    }

    pub async fn replay_of(&self, ticket: &Value) -> Value {
        ok(self.get(&format!("/replays/{}", ticket["match"].as_str().unwrap()), "").await)
    }
}
