//! One whole tournament under kill -9.

use futures_util::StreamExt;
use futures_util::stream::iter;
use tiltyard_core::Rng;

use crate::support::*;

const SEED: u32 = 5;
const GUESTS: usize = 60;
/// Enough that settling takes more than one commit.
const OTHERS: usize = 12_000;
const QUOTA: u32 = 20;

struct Request {
    path: String,
    token: String,
    body: Value,
}

/// Makes the calls, many at once, and kills the server after a drawn number of answers, `kills` times.
/// A call that has been answered is never made again.
async fn call_through_kills(server: &mut Server, calls: Vec<Request>, kills: u32, rng: &mut Rng) {
    let (http, address) =
        (reqwest::Client::builder().no_proxy().build().unwrap(), server.address.clone());
    let mut unanswered = Vec::from_iter(0..calls.len());
    for kills_left in (0..=kills).rev() {
        let make = async |at: usize| {
            let Request { path, token, body } = &calls[at];
            let sent = http
                .post(format!("http://{address}{path}"))
                .bearer_auth(token)
                .body(body.to_string());
            (at, sent.send().await.is_ok_and(|answer| answer.status() == 200))
        };
        let kill_at = rng.below(unanswered.len() as u32 / 2) as usize;
        let mut made =
            iter(std::mem::take(&mut unanswered)).map(make).buffer_unordered(16).enumerate();
        while let Some((count, (call, is_answered))) = made.next().await {
            unanswered.extend((!is_answered).then_some(call));
            if kills_left > 0 && count == kill_at {
                server.kill();
            }
        }
        if kills_left > 0 {
            server.start().await;
        }
    }
    assert!(unanswered.is_empty());
}

/// Each stops the commit of one step halfway, for as long as it has a row in `gates`.
fn gates(rng: &mut Rng) -> String {
    let table = 10_001 / QUOTA + 1 + rng.below(100);
    format!(
        "CREATE TABLE gates AS SELECT unnest('{{freezing,settling,ending,sweeping}}'::text[]) AS name;
        CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            PERFORM set_config('application_name', TG_NAME, true);
            WHILE EXISTS (SELECT FROM gates WHERE name = TG_NAME) LOOP PERFORM pg_sleep(0.01); END LOOP;
            RETURN NULL;
        END $$;
        CREATE TRIGGER freezing AFTER UPDATE ON tournaments FOR EACH ROW WHEN (NEW.phase = 'settling') EXECUTE FUNCTION gate();
        CREATE TRIGGER settling AFTER INSERT ON rewards FOR EACH ROW WHEN (NEW.table_id = {table}) EXECUTE FUNCTION gate();
        CREATE TRIGGER ending AFTER UPDATE ON tournaments FOR EACH ROW WHEN (NEW.phase = 'ended') EXECUTE FUNCTION gate();
        CREATE TRIGGER sweeping AFTER DELETE ON credits EXECUTE FUNCTION gate();"
    )
}

#[tokio::test]
async fn no_acknowledged_point_is_lost_and_each_reward_is_paid_once() {
    let (mut rng, mut server) =
        (Rng::mulberry32(SEED), Server::new().with("admin_token", "a".repeat(16)));
    server.start().await;
    let (receiver, guests) = (Receiver::started().await, server.guests::<GUESTS>().await);
    let hook = json!({ "url": receiver.url("/hook"), "events": ["tournament.started", "tournament.ended"] });
    ok(server.admin(Method::POST, "/webhooks", hook).await);
    server.fill_players(OTHERS).await;
    let rewards = json!([{ "from": 1, "to": 1, "items": { "gold": 100 } }, { "from": 2, "to": 25, "items": { "gold": 1 } }]);
    let milestones = json!([{ "score": 200, "items": { "gem": 1 } }]);
    let changes = json!({ "groups": [group(25, QUOTA as u16, 10)], "rewards": rewards, "milestones": milestones });
    let id = server.cup(changes).await.id;

    let mut totals = vec![0; GUESTS + OTHERS + 1];
    let admin = |path: String, body| Request {
        path: format!("/admin/v1{path}"),
        token: "a".repeat(16),
        body,
    };
    let mut calls = Vec::new();
    for key in 0..600 {
        let (player, points) = (1 + key % GUESTS, 1 + rng.below(40));
        totals[player] += points;
        calls.push(admin(
            format!("/players/{player}/points"),
            json!({ "tournament": id, "points": points, "key": key.to_string() }),
        ));
    }
    for players in Vec::from_iter(GUESTS + 1..=GUESTS + OTHERS).chunks(500) {
        let credit = |&player: &usize| {
            totals[player] = 10 + rng.below(150);
            json!({ "player": player.to_string(), "points": totals[player], "key": "once" })
        };
        let call = admin(
            format!("/tournaments/{id}/points"),
            json!({ "credits": Vec::from_iter(players.iter().map(credit)) }),
        );
        calls.insert(rng.below(calls.len() as u32) as usize, call);
    }
    call_through_kills(&mut server, calls, 3, &mut rng).await;

    server.sql(&gates(&mut rng)).await;
    ok(Cup { server: &server, id }.edit(json!({ "endsAt": from_now(0) })).await);
    for gate in ["freezing", "settling", "ending", "sweeping"] {
        server
            .until_sql(
                &format!("SELECT count(*) FROM pg_stat_activity WHERE application_name = '{gate}'"),
                "1",
            )
            .await;
        if gate == "settling" {
            assert_ne!(server.sql("SELECT count(*) FROM rewards WHERE milestone = 0").await, "0");
        }
        server.kill_postgres();
        server.crash_and_restart().await;
        server.sql(&format!("DELETE FROM gates WHERE name = '{gate}'")).await;
    }
    let cup = Cup { server: &server, id };
    cup.until_swept().await;

    let (mut finals, mut places) = (vec![0; totals.len()], vec![0; totals.len()]);
    let tables = cup.tables().await;
    assert_eq!(tables.len(), (GUESTS + OTHERS) / QUOTA as usize);
    for (place, entry) in
        tables.iter().flat_map(|table| (1..).zip(table["entries"].as_array().unwrap()))
    {
        if let Ok(player) = entry["player"]["id"].as_str().unwrap().parse::<usize>() {
            finals[player] += entry["score"].as_str().unwrap().parse::<u32>().unwrap();
            places[player] = place;
        }
    }
    assert!(finals == totals);
    let granted =
        server.sql("SELECT json_agg(place ORDER BY player) FROM rewards WHERE milestone = 0").await;
    assert!(serde_json::from_str::<Vec<u32>>(&granted).unwrap() == places[1..]);

    let mut claims = Vec::new();
    for guest in &guests {
        for reward in server.rewards(guest).await.as_array().unwrap() {
            let path = format!("/v1/rewards/{}/claim", reward["id"].as_str().unwrap());
            claims.extend([(); 2].map(|()| Request {
                path: path.clone(),
                token: guest.token.clone(),
                body: json!({}),
            }));
        }
    }
    call_through_kills(&mut server, claims, 2, &mut rng).await;
    for guest in &guests {
        let (player, balances) = (guest.id.parse::<usize>().unwrap(), server.balances(guest).await);
        assert_eq!(balances["gold"], if places[player] == 1 { 100 } else { 1 });
        assert_eq!(balances["gem"], json!((totals[player] >= 200).then_some(1)));
    }

    // One that was under way at a kill comes again, with the same id.
    server.until_sql("SELECT count(*) FROM deliveries WHERE attempts = 0", "0").await;
    let told = || {
        let calls = receiver.calls("/hook").into_iter();
        std::collections::BTreeSet::from_iter(
            calls.map(|call| (call.json()["type"].to_string(), call.headers["webhook-id"].clone())),
        )
    };
    until("the start and the end are told", async || told().len() >= 2).await;
    assert_eq!(
        Vec::from_iter(told().into_iter().map(|(topic, _)| topic)),
        [r#""tournament.ended""#, r#""tournament.started""#]
    );
}
