//! Keys and roles, the audit log, the OpenAPI document and CSV.

use std::collections::BTreeSet;

use crate::support::*;

async fn new_key(server: &Server, role: &str) -> Value {
    ok(server
        .admin(Method::POST, "/keys", json!({ "name": format!("{role} key"), "role": role }))
        .await)
}

/// Each with a path that has a value for every parameter.
fn operations(document: &Value) -> Vec<(Method, String, &Value)> {
    let mut all = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let filled = path.split('/').map(|part| if part.starts_with('{') { "99" } else { part });
        let path = filled.collect::<Vec<_>>().join("/");
        all.extend(
            methods
                .as_object()
                .unwrap()
                .iter()
                .map(|(method, it)| (method.to_uppercase().parse().unwrap(), path.clone(), it)),
        );
    }
    all
}

#[tokio::test]
async fn each_route_of_the_document_exists_and_admits_whom_it_says() {
    let server = Server::new().started().await;
    let (document, guest) = (ok(server.get("/openapi.json", "").await), server.guest().await);
    let mut keys = Vec::new();
    for role in ["read_only", "live_ops", "game_server", "owner"] {
        keys.push((
            role,
            new_key(&server, role).await["secret"].as_str().unwrap().to_owned(),
            Vec::new(),
        ));
    }
    for (method, path, operation) in operations(&document) {
        let call =
            async |token: &str| server.call(method.clone(), &path, token, String::new()).await;
        let (status, answer) = call("").await;
        assert!(
            status != 405 && !answer["error"].to_string().contains("nothing at"),
            "{method} {path}: {answer}"
        );
        if status != 400 {
            assert_eq!(status == 401, operation["security"] != json!([]), "{method} {path}");
        }
        if path.starts_with("/admin/") {
            refused(call(&guest.token).await, 401, "invalid_token");
            for (role, secret, changes) in &mut keys {
                let (status, answer) = call(secret).await;
                assert!(
                    status < 500 && !answer["error"].to_string().contains("nothing at"),
                    "{method} {path}: {answer}"
                );
                assert_eq!(
                    status != 403,
                    operation["description"].as_str().unwrap().contains(*role),
                    "{method} {path}"
                );
                changes.extend(
                    (status != 403 && method != Method::GET)
                        .then(|| format!("{method} {}", &path[9..])),
                );
            }
        }
    }
    let [read_only, live_ops, game_server, owner] =
        [0, 1, 2, 3].map(|at| BTreeSet::from_iter(keys[at].2.iter().map(String::as_str)));
    assert_eq!(Vec::from_iter(read_only), ["POST /bot-preview", "POST /series/preview"]);
    assert!(
        game_server.contains("POST /players/99/points")
            && game_server.contains("POST /players/99/wallet")
    );
    assert!(live_ops.contains("POST /tournaments") && !game_server.contains("POST /tournaments"));
    let owner_alone = [
        "DELETE /keys/99",
        "DELETE /players/99",
        "DELETE /webhooks/99",
        "POST /keys",
        "POST /players/99/reset-link",
        "POST /webhooks",
    ];
    assert_eq!(Vec::from_iter(&owner - &live_ops), owner_alone);

    for reference in document.to_string().split(r##""$ref":"#"##).skip(1) {
        assert!(document.pointer(reference.split('"').next().unwrap()).is_some());
    }
    let body = &document["paths"]["/admin/v1/tournaments"]["post"]["requestBody"]["content"]["application/json"];
    assert_eq!(body["schema"]["required"], json!(["name", "startsAt", "endsAt", "groups"]));
}

#[tokio::test]
async fn each_change_is_logged_under_its_keys_name_until_that_is_revoked() {
    let server = Server::new().started().await;
    let (key, guest) = (new_key(&server, "live_ops").await, server.guest().await);
    let secret = key["secret"].as_str().unwrap();
    for name in ["live_ops key", "admin token"] {
        refused(
            server.admin(Method::POST, "/keys", json!({ "name": name, "role": "owner" })).await,
            409,
            "conflict",
        );
    }
    assert_eq!(
        ok(server.get("/admin/v1/me", secret).await),
        json!({ "name": "live_ops key", "role": "live_ops" })
    );
    let id = ok(server.post("/admin/v1/tournaments", secret, plan(json!({}))).await)["id"].take();
    let points = json!({ "tournament": id, "points": 5, "key": "k" });
    for _ in 0..2 {
        ok(server
            .post(&format!("/admin/v1/players/{}/points", guest.id), secret, points.clone())
            .await);
    }
    refused(
        server.call(Method::POST, "/admin/v1/notices", secret, "\0".into()).await,
        400,
        "malformed",
    );

    let log = server.admin_get("/audit?caller=live_ops%20key&points=true").await["entries"].take();
    assert_eq!(
        each(&log, "/path"),
        json!(["/admin/v1/notices", "/admin/v1/players/1/points", "/admin/v1/tournaments"])
    );
    assert_eq!(
        (each(&log, "/status"), &log[1]["body"]),
        (json!([400, 200, 200]), &json!(points.to_string()))
    );
    let whole = server.admin_get("/audit").await;
    assert_eq!(each(&whole["entries"], "/status"), json!([400, 200, 409, 409, 200]));
    let stored = server.sql("SELECT string_agg(k::text, '') FROM admin_keys k").await;
    assert!(![whole.to_string(), stored, server.log()].concat().contains(&secret[4..]));

    server.sql("UPDATE audit_log SET at = at - interval '15 days'").await;
    let padded = |spaces| format!(r#"{}{{"tournament":{id},"points":1}}"#, " ".repeat(spaces));
    let give =
        async |body| server.call(Method::POST, "/admin/v1/players/1/points", secret, body).await;
    refused(give(padded(300_000)).await, 413, "too_large");
    ok(give(padded(200_000)).await);
    let log = server.admin_get("/audit?points=true").await["entries"].take();
    assert_eq!(log[0]["body"], padded(200_000));
    assert_eq!(
        log.as_array().unwrap()[1..],
        server.admin_get("/audit").await["entries"].as_array().unwrap()[..]
    );

    server.sql("ALTER TABLE audit_log RENAME TO out_of_order").await;
    refused(
        server.post("/admin/v1/tournaments", secret, plan(json!({}))).await,
        503,
        "unavailable",
    );
    assert_eq!(
        server
            .sql("ALTER TABLE out_of_order RENAME TO audit_log; SELECT count(*) FROM tournaments")
            .await,
        "1"
    );

    assert_eq!(
        server
            .admin(Method::DELETE, &format!("/keys/{}", key["id"].as_str().unwrap()), Value::Null)
            .await
            .0,
        204
    );
    refused(server.get("/admin/v1/me", secret).await, 401, "invalid_token");
}

#[tokio::test]
async fn a_nickname_stays_text_in_a_spreadsheet() {
    let server = Server::new().started().await;
    let cup = server.cup(json!({ "groups": [group(1, 1, 1)] })).await;
    let typed =
        ["=SUM(A1)", "+1", "-2", "@cmd", "007", "＝1", "Zoë, \"Z\";=1", "True", "Dec 5", "Mark 5"];
    for nickname in typed {
        cup.give(&Guest::of_session(&ok(server.sign_up(json!({ "nickname": nickname })).await)), 1)
            .await;
    }
    let column = async |path: &str, name: &str| {
        let file = server.admin_get(path).await;
        let mut rows = csv::Reader::from_reader(file.as_str().unwrap().as_bytes());
        let at = rows.headers().unwrap().iter().position(|header| header == name).unwrap();
        rows.records().map(|row| row.unwrap()[at].to_owned()).collect::<Vec<_>>()
    };
    let mut expected = [
        "'=SUM(A1)",
        "'+1",
        "'-2",
        "'@cmd",
        "'007",
        "'＝1",
        "Zoë, \"Z\";'=1",
        "'True",
        "'Dec 5",
        "Mark 5",
    ];
    assert_eq!(
        column(&format!("/tournaments/{}/standings.csv", cup.id), "nickname").await,
        expected
    );
    expected.reverse();
    assert_eq!(column("/players.csv", "nickname").await, expected);

    for (key, gold) in [("=a", 5), ("b", -2)] {
        ok(server
            .admin(
                Method::POST,
                "/players/1/wallet",
                json!({ "changes": { "gold": gold }, "key": key }),
            )
            .await);
    }
    assert_eq!(column("/players/1/ledger.csv", "key").await, ["b", "'=a"]);
    assert_eq!(column("/players/1/ledger.csv", "change").await, ["-2", "5"]);
    assert_eq!(column("/audit.csv?points=true", "status").await, ["200"; 13]);
    server.fill_players(2500).await;
    assert_eq!(BTreeSet::from_iter(column("/players.csv", "player").await).len(), 2510);
}
