use std::fs;

use crate::support::*;

#[tokio::test]
async fn the_environment_outranks_the_file_which_outranks_the_defaults() {
    let token = "an admin token of our own";
    let mut server = Server::new().with("modes.cards.grace_ms", 222).with("admin_token", token);
    let file =
        "\u{FEFF}modes.cards.turn_ms = 111\r\nmodes.cards.grace_ms = 1\r\nlisten = 'unused'\r\n";
    fs::write(server.path("own.toml"), file).unwrap();
    let mut command = server.command();
    command.arg("--config").arg(server.path("own.toml"));
    server.start_with(command).await;

    let modes = server.get("/v1/modes", &server.guest().await.token).await.1;
    assert_eq!(
        (&modes["modes"][0]["turnMs"], &modes["modes"][0]["graceMs"]),
        (&json!(111), &json!(222))
    );
    assert_eq!(server.get("/admin/v1/status", token).await.0, 200);
    assert!(!server.data_dir.join("admin-token").exists());
}

#[test]
fn a_bad_setting_is_refused_by_name_before_anything_is_created() {
    let cases = [
        ("limits.enabld", "false", "`enabld`"),
        ("colour", "1", "`colour`"),
        ("modes.chess.turn_ms", "1", "`modes.chess`"),
        ("modes.cards.turn_secs", "1", "`turn_secs`"),
        ("modes.cards.turn_ms", "0", "modes.cards.turn_ms"),
        ("modes.cards.turn_ms", "-5", "modes.cards.turn_ms"),
        ("modes.cards.grace_ms", "'soon'", "modes.cards.grace_ms"),
        ("modes.cards.version", "'9'", "`modes.cards.version`"),
        ("modes.cards.arena_verification", "'lax'", "modes.cards.arena_verification"),
        ("limits.enabled", "'maybe'", "limits.enabled"),
        ("admin_token", "'short'", "`admin_token` must have at least 16"),
        ("log", "'loud'", "`log`"),
        ("database_url", "'mysql://x'", "`database_url`"),
        ("redis_url", "'rediss://x'", "`redis_url`"),
        ("public_url", "'example.com'", "`public_url`"),
        ("regions", "'eu,North America'", "`regions`"),
        ("regions", "'eu,eu'", "`regions` has eu twice"),
        ("auth.studio.issuer", "'us'", "audience"),
        ("modes.cards.content", "'missing.toml'", "cannot read missing.toml"),
    ];
    assert_contains(
        Server::new().with("modes.cards.max_gap", 99).refusal(),
        "`modes.cards.max_gap`",
    );
    for (key, value, cause) in cases {
        assert_contains(Server::new().with(key, value.trim_matches('\'')).refusal(), cause);

        let server = Server::new().with("limits.enabled", "");
        fs::write(server.path("bad.toml"), format!("{key} = {value}")).unwrap();
        let (succeeded, output) =
            run_to_end(server.command().arg("--config").arg(server.path("bad.toml")));
        assert!(!succeeded && !server.data_dir.exists());
        assert_contains(output, cause);
    }
}

#[test]
fn faulty_content_is_refused_with_its_file_line_and_cause() {
    let mut server = Server::new();
    server.set_content(&CONTENT.replace("deck = { strike", "deck = { stroke"));
    assert_contains(server.refusal(), "cards.toml:34:19: there is no card `stroke`");
}
