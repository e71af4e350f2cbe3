//! Starting and stopping, and the private PostgreSQL.

use std::fs;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::sys::signal::Signal;
use nix::unistd::{Uid, User};

use crate::support::*;

fn mode_of(path: &std::path::Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn kill_watchdog(server: &Server) {
    let parent = server.pid().to_string();
    let (_, watchdog) = run_to_end(Command::new("pgrep").args(["-P", &parent, "-f", "watchdog"]));
    signal(watchdog.trim().parse().unwrap(), Signal::SIGKILL);
}

#[tokio::test]
async fn the_private_database_syncs_and_is_closed_to_others_and_to_the_network() {
    let server = Server::new().started().await;
    assert_eq!(server.sql("SHOW fsync").await, "on");
    assert_eq!(server.sql("SHOW listen_addresses").await, "");
    assert_eq!(mode_of(&server.data_dir.join("postgres")), 0o700);
    assert_eq!(mode_of(&server.postgres_dir().join(".s.PGSQL.5432")), 0o700);
    assert_eq!(mode_of(&server.data_dir.join("admin-token")), 0o600);
    assert_contains(server.get("/", "").await.1.as_str().unwrap(), "<title>Tiltyard");
}

#[tokio::test]
async fn it_runs_in_a_deep_private_directory_with_odd_characters() {
    let mut server = Server::new();
    let private = server.path("private");
    fs::create_dir(&private).unwrap();
    fs::set_permissions(&private, fs::Permissions::from_mode(0o700)).unwrap();
    server.data_dir = private.join("it's a \"long\", $odd path ".repeat(8)).join("données");
    server.start().await;
    Table::duel(&server).await.step().await;
}

#[tokio::test]
async fn it_runs_as_an_ordinary_user_and_then_as_whoever_runs_the_tests() {
    let mut server = Server::new();
    // The checkout may lie where that user cannot reach.
    fs::copy(&server.program, server.path("tiltyard")).unwrap();
    server.program = server.path("tiltyard");
    let mut command = server.command();
    if Uid::effective().is_root() {
        let nobody = User::from_name("nobody").unwrap().unwrap();
        let (uid, gid) = (nobody.uid.as_raw(), nobody.gid.as_raw());
        chown(server.path(""), Some(uid), Some(gid)).unwrap();
        command.uid(uid).gid(gid);
    }
    server.start_with(command).await;
    let mut table = Table::duel(&server).await;
    table.step().await;
    server.crash_and_restart().await;
    assert_eq!(table.reconnect(&server).await[0]["seq"], 1);
}

#[tokio::test]
async fn sigterm_sends_players_off_to_reconnect_and_stops_the_database() {
    let mut server = Server::new().started().await;
    let mut table = Table::duel(&server).await;
    table.steps(3).await;
    let closes = futures_util::future::join_all(table.seats.iter_mut().map(Player::expect_close));
    let (codes, status) = tokio::join!(closes, server.terminate());
    assert!(status.success());
    assert_eq!((codes, server.postmaster()), (vec![Some(1012); 2], None));

    server.start().await;
    assert_eq!(table.reconnect(&server).await[0]["seq"], 3);
}

#[tokio::test]
async fn the_database_stops_when_the_server_is_killed() {
    let mut server = Server::new().started().await;
    server.kill();
    until("PostgreSQL has stopped", async || server.postmaster().is_none()).await;
}

#[tokio::test]
async fn a_database_that_outlived_its_server_and_watchdog_is_taken_back() {
    let mut server = Server::new().started().await;
    let orphan = server.postmaster();
    kill_watchdog(&server);
    server.kill();
    assert_eq!(server.sql("SELECT 1").await, "1");
    server.start().await;
    assert_ne!(server.postmaster(), orphan);

    kill_watchdog(&server);
    assert!(server.terminate().await.success());
    assert_eq!(server.postmaster(), None);
}

#[tokio::test]
async fn a_crash_during_the_first_start_leaves_nothing_in_the_way() {
    let mut server = Server::new();
    let mut first = server.command().stdout(std::process::Stdio::null()).spawn().unwrap();
    let draft = server.data_dir.join("postgres/data.new/PG_VERSION");
    until("initdb is under way", async || draft.exists() || server.postgres_dir().exists()).await;
    first.kill().unwrap();
    first.wait().unwrap();
    server.start().await;
    server.guest().await;
}

#[tokio::test]
async fn a_second_server_on_the_same_directory_or_port_is_refused() {
    let server = Server::new().started().await;
    assert_contains(server.refusal(), "another server is already using the data directory");
    let mut neighbour = Server::new();
    neighbour.address.clone_from(&server.address);
    assert_contains(neighbour.refusal(), &format!("cannot listen on {}", server.address));
    Table::duel(&server).await.step().await;
}

#[tokio::test]
async fn a_database_newer_than_the_program_is_refused() {
    let mut server = Server::new().started().await;
    server
        .sql("INSERT INTO migrations SELECT 999, 'later', applied_on, '1' FROM migrations LIMIT 1")
        .await;
    server.terminate().await;
    assert_contains(server.refusal(), "migration 999, newer than this program");
    assert_eq!(server.postmaster(), None);
}

#[tokio::test]
async fn without_postgres_or_a_download_it_names_the_package() {
    let server = Server::new().with("postgres.search_path", "/nowhere");
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = server.command();
    let url = format!("http://{}", proxy.local_addr().unwrap());
    command.env_clear().env("HTTPS_PROXY", url).env("TILTYARD_POSTGRES__SEARCH_PATH", "/nowhere");
    // A proxy that hangs up on every request, so that nothing leaves this machine.
    std::thread::spawn(move || proxy.incoming().for_each(drop));
    let (succeeded, output) = run_to_end(&mut command);
    assert!(!succeeded);
    assert_contains(&output, "being downloaded");
    assert_contains(&output, "Install the package `postgresql`");

    fs::create_dir_all(server.postgres_dir()).unwrap();
    fs::write(server.postgres_dir().join("PG_VERSION"), "16\n").unwrap();
    if Uid::effective().is_root() {
        assert_contains(server.refusal(), "files that root owns");
        chown(server.postgres_dir(), Some(65534), None).unwrap();
    }
    assert_contains(server.with("postgres.download", false).refusal(), "`postgresql-16`");
}

#[test]
fn a_database_that_cannot_be_reached_is_named_without_its_password() {
    let url = "host=/nowhere user=someone password=hunter2";
    let refusal = Server::new().with("database_url", url).refusal();
    assert_contains(&refusal, "error connecting to server: No such file");
    assert!(!refusal.contains("hunter2"));
}
