//! Plans that are refused, series, and the calendar after downtime.

use crate::support::*;

#[tokio::test]
async fn nonsense_is_refused_with_its_field_named() {
    let server = Server::new().started().await;
    let deep = (0..20).fold(json!(1), |inner, _| json!({ "a": inner }));
    let cases = [
        (json!({ "groups": [group(5, 6, 10)] }), "groups[0].realPlayers"),
        (json!({ "groups": [group(5, 0, 10)] }), "groups[0].realPlayers"),
        (json!({ "groups": [group(1001, 1, 10)] }), "groups[0].tableSize"),
        (json!({ "groups": [group(5, 2, -1)] }), "groups[0].scoreThreshold"),
        (json!({ "groups": [group(5, 2, 1), group(9, 2, 1)] }), "groups[1].minLevel"),
        (json!({ "groups": [{ "tableSize": 5, "realPlayers": 2 }] }), "groups[0].scoreThreshold"),
        (json!({ "groups": [{ "tablesize": 5 }] }), "groups[0].tablesize"),
        (json!({ "groups": [] }), "groups"),
        (json!({ "startsAt": from_now(7200), "endsAt": from_now(3600) }), "endsAt"),
        (json!({ "endsAt": from_now(-1) }), "endsAt"),
        (json!({ "startsAt": "2027-01-10T18:00:00" }), "startsAt"),
        (json!({ "endsAt": "2099-01-10" }), "endsAt"),
        (json!({ "rewards": [{ "from": 1, "to": 3 }, { "from": 3, "to": 5 }] }), "rewards[1].from"),
        (json!({ "rewards": [{ "from": 3, "to": 2 }] }), "rewards[0].to"),
        (json!({ "rewards": [{ "from": 0, "to": 2 }] }), "rewards[0].from"),
        (
            json!({ "rewards": [{ "from": 1, "to": 1, "items": { "gold": -1 } }] }),
            "rewards[0].items.gold",
        ),
        (json!({ "milestones": [{ "score": 5 }, { "score": 5 }] }), "milestones[1].score"),
        (json!({ "prize": 1 }), "prize"),
        (json!({ "name": " " }), "name"),
        (json!({ "name": "a\0" }), "name"),
        (json!({ "points": { "modes": ["chess"] } }), "points.modes[0]"),
        (json!({ "bots": { "intervalSeconds": 0 } }), "bots.intervalSeconds"),
        (
            json!({ "bots": { "rules": [{ "minPercent": 9, "maxPercent": 8 }] } }),
            "bots.rules[0].maxPercent",
        ),
        (json!({ "metadata": { "a": ["\0"] } }), "metadata"),
        (json!({ "metadata": deep }), "metadata"),
        (json!({ "metadata": { "a": f64::MAX } }), "metadata"),
    ];
    let later = server.cup(json!({ "startsAt": from_now(-1) })).await;
    server.sql("UPDATE tournaments SET starts_at = now() + interval '1 day'").await;
    for (changes, field) in cases {
        assert_eq!(
            refused_field(server.admin(Method::POST, "/tournaments", plan(changes.clone())).await),
            field
        );
        assert_eq!(refused_field(later.edit(changes).await), field);
    }
    assert_eq!(server.sql("SELECT count(*) || ' ' || sum(revision) FROM tournaments").await, "1 0");

    let groups = json!([group(5, 2, 10), { "tableSize": 5, "realPlayers": 2, "scoreThreshold": 1, "minLevel": 5 }]);
    let running = server.cup(json!({ "groups": groups, "points": { "liveWin": 3 } })).await;
    for changes in [
        json!({ "startsAt": from_now(60) }),
        json!({ "groups": [groups[0]] }),
        json!({ "milestones": [{ "score": 1 }] }),
    ] {
        let field = changes.as_object().unwrap().keys().next().unwrap().clone();
        assert_eq!(refused_field(running.edit(changes).await), field);
    }
    let metadata = json!({ "small": 5e-324, "long": 0.1 + 0.2, "whole": (1i64 << 53) - 1 });
    assert_eq!(ok(running.edit(json!({ "metadata": metadata })).await)["metadata"], metadata);
    let points =
        ok(running.edit(json!({ "points": { "livePerHour": null } })).await)["points"].take();
    assert_eq!(json!([points["liveWin"], points["livePerHour"]]), json!([3, null]));
}

fn series(cron: &str, duration: &str) -> Value {
    let plan = plan(json!({ "startsAt": null, "endsAt": null }));
    json!({ "cron": cron, "timeZone": "Europe/Berlin", "duration": duration, "plan": plan })
}

#[tokio::test]
async fn a_series_fills_the_calendar_and_spares_what_an_admin_has_changed() {
    let server = Server::new().started().await;
    let create = async |body| server.admin(Method::POST, "/series", body).await;
    let mut elsewhere = series("0 18 * * *", "1h");
    elsewhere["timeZone"] = json!("Berlin");
    let mut unfilled = series("0 18 * * *", "1h");
    unfilled["plan"]["groups"] = json!([]);
    let bad = [
        (series("at six", "1h"), "cron"),
        (series("0 0 30 2 *", "1h"), "cron"),
        (series("0 18 * * *", "soon"), "duration"),
        (series("0 18 * * *", "1ns"), "duration"),
        (series("* 18 * * *", "1d"), "duration"),
        (elsewhere, "timeZone"),
        (unfilled, "plan.groups"),
    ];
    for (body, field) in bad {
        assert_eq!(refused_field(create(body).await), field);
    }

    let mut weekly = series("0 18 * * fri", "2d");
    weekly["plan"]["startsAt"] = json!(from_now(86_400));
    let path = format!("/series/{}", ok(create(weekly.clone()).await)["id"].as_str().unwrap());
    let coming = async || server.admin_get("/tournaments?limit=1000").await["tournaments"].take();
    let (fridays, berlin) = (coming().await, jiff::tz::TimeZone::get("Europe/Berlin").unwrap());
    let local = |one: &Value, time: &str| {
        let time: jiff::Timestamp = one[time].as_str().unwrap().parse().unwrap();
        time.to_zoned_datetime(berlin.clone()).strftime("%a %H:%M").to_string()
    };
    assert!(fridays.as_array().unwrap().len() > 52);
    for one in fridays.as_array().unwrap() {
        assert_eq!([local(one, "startsAt"), local(one, "endsAt")], ["Fri 18:00", "Sun 18:00"]);
    }

    let cup = |at: usize| Cup { server: &server, id: fridays[at]["id"].as_u64().unwrap() };
    ok(cup(1).edit(json!({ "name": "Special" })).await);
    ok(cup(2).admin(Method::POST, "/cancel", json!({})).await);
    weekly["plan"]["name"] = json!("Renamed");
    for cron in ["0 18 * * fri", "0 19 * * fri"] {
        weekly["cron"] = json!(cron);
        ok(server.admin(Method::PUT, &path, weekly.clone()).await);
        let changed = coming().await.as_array().unwrap().clone();
        let others = changed
            .iter()
            .filter(|one| one["name"] != "Renamed")
            .map(|one| json!([one["name"], one["phase"]]));
        assert_eq!(
            others.collect::<Value>(),
            json!([["Special", "scheduled"], ["Winter Cup", "cancelled"]])
        );
        for spared in [&fridays[1], &fridays[2]] {
            let day = |one: &Value| one["startsAt"].as_str().unwrap()[..10].to_owned();
            assert_eq!(changed.iter().filter(|one| day(one) == day(spared)).count(), 1);
        }
        assert!(changed.len() > 52);
    }

    assert_eq!(server.admin(Method::DELETE, &path, Value::Null).await.0, 204);
    assert_eq!(coming().await, json!([]));
    refused(server.admin(Method::DELETE, &path, Value::Null).await, 404, "not_found");
}

#[tokio::test]
async fn two_calendars_catch_up_on_what_was_missed_and_do_each_step_once() {
    let (one, receiver) = (Server::new().started().await, Receiver::started().await);
    let _other = Server::new().with("database_url", one.database_url()).started().await;
    ok(one.admin(Method::POST, "/webhooks", json!({ "url": receiver.url("/hook") })).await);
    let missed = one.cup(json!({ "startsAt": from_now(86_400) })).await;
    let three_hours_ago = from_now(-3 * 3600).parse::<jiff::Timestamp>().unwrap();
    let mut daily = series(&three_hours_ago.strftime("%M %H * * *").to_string(), "6h");
    daily["timeZone"] = json!("UTC");
    ok(one.admin(Method::POST, "/series", daily).await);

    // As the database is after a week in which no server ran.
    one.sql(
        "UPDATE tournaments SET starts_at = now() - interval '3 days', ends_at = now() - interval '2 days' WHERE series IS NULL;
        UPDATE series SET since = since - interval '7 days', due_at = now()",
    )
    .await;
    missed.until_swept().await;
    one.until_sql("SELECT count(*) FROM tournaments WHERE phase = 'running'", "1").await;
    one.until_sql("SELECT count(*) FROM deliveries", "0").await;
    let step = |call: Call| {
        let (topic, data) = (call.json()["type"].take(), call.json()["data"].take());
        let text = if data["text"].is_null() { "silent" } else { "pushed" };
        format!("{topic} {} {text}", data["tournament"]["id"] == missed.id)
    };
    let mut steps: Vec<_> = receiver.calls("/hook").into_iter().map(step).collect();
    steps.sort();
    assert_eq!(
        steps,
        [
            r#""tournament.ended" true pushed"#,
            r#""tournament.started" false pushed"#,
            r#""tournament.started" true silent"#
        ]
    );
}
