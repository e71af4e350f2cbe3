use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::Pid;
use reqwest::Method;
use tempfile::TempDir;

use super::{Guest, Player, Value, json, ok, until};

/// A server process with a directory of its own. It can be stopped and started again.
pub struct Server {
    pub program: PathBuf,
    pub data_dir: PathBuf,
    /// Chosen by the kernel at the first start, and kept after that.
    pub address: String,
    settings: BTreeMap<String, String>,
    child: Option<Child>,
    http: reqwest::Client,
    scratch: TempDir,
}

pub fn signal(pid: u32, signal: Signal) {
    kill(Pid::from_raw(pid as i32), signal).unwrap();
}

/// Whether the command succeeded, and all that it printed.
pub fn run_to_end(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

impl Server {
    /// Not yet started. It has two workers, no rate limits, and no bots in the queue.
    pub fn new() -> Self {
        let scratch = TempDir::new().unwrap();
        fs::set_permissions(&scratch, fs::Permissions::from_mode(0o755)).unwrap();
        let server = Self {
            program: env!("CARGO_BIN_EXE_tiltyard").into(),
            data_dir: scratch.path().join("data"),
            address: format!("{}:0", loopback()),
            settings: BTreeMap::new(),
            child: None,
            http: reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap(),
            scratch,
        };
        // A test's socket answers pings only while the test reads it.
        let server = server.with("socket.heartbeat_ms", 600_000);
        server.with("limits.enabled", false).with("workers", 2).with_plain_queue("cards")
    }

    /// Anybody is matched with anybody at once, and never with a bot.
    fn with_plain_queue(self, mode: &str) -> Self {
        let settings = [("bot_after_ms", 0), ("rating_gap", 5000), ("max_gap", 5000)];
        settings
            .iter()
            .fold(self, |server, (key, value)| server.with(&format!("modes.{mode}.{key}"), value))
    }

    /// With the games in `tests/games` in place of `cards`.
    pub fn of_test_games() -> Self {
        let mut server = Self::new();
        server.settings.retain(|name, _| !name.contains("MODES"));
        server.program = server.program.with_file_name("examples/test_games");
        assert!(server.program.exists(), "run `cargo build --example test_games` first");
        ["auction", "pairs", "fragile"].into_iter().fold(server, Self::with_plain_queue)
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.set(key, value);
        self
    }

    /// Takes effect at the next start.
    pub fn set(&mut self, key: &str, value: impl ToString) {
        let name = format!("TILTYARD_{}", key.replace('.', "__").to_uppercase());
        self.settings.insert(name, value.to_string());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["serve", "--listen", &self.address, "--data-dir"]).arg(&self.data_dir);
        command.envs(&self.settings).env("RUST_BACKTRACE", "0");
        command
    }

    pub async fn started(mut self) -> Self {
        self.start().await;
        self
    }

    pub async fn start(&mut self) {
        self.start_with(self.command()).await;
    }

    pub async fn start_with(&mut self, mut command: Command) {
        let log = File::create(self.path("log")).unwrap();
        self.child = Some(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
        until("the server prints its address", async || {
            let exited = self.child.as_mut().unwrap().try_wait().unwrap();
            assert!(exited.is_none(), "the server stopped: {}", self.log());
            let log = self.log();
            let line = log.split_once("serving on http://").and_then(|(_, r)| r.split_once('\n'));
            line.inspect(|(address, _)| self.address = address.to_string()).is_some()
        })
        .await;
    }

    /// What the server says when it refuses to start.
    pub fn refusal(&self) -> String {
        let (succeeded, output) = run_to_end(&mut self.command());
        assert!(!succeeded, "{output}");
        output
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    pub async fn until_logged(&self, part: &str) {
        until(&format!("the log says {part:?}"), async || self.log().contains(part)).await;
    }

    pub fn pid(&self) -> u32 {
        self.child.as_ref().unwrap().id()
    }

    pub fn kill(&mut self) {
        signal(self.pid(), Signal::SIGKILL);
        self.child.take().unwrap().wait().unwrap();
    }

    /// Returns once every thread has stopped, which is a moment after the signal.
    pub fn freeze(&self) {
        signal(self.pid(), Signal::SIGSTOP);
        waitpid(Pid::from_raw(self.pid() as i32), Some(WaitPidFlag::WUNTRACED)).unwrap();
    }

    pub async fn terminate(&mut self) -> ExitStatus {
        signal(self.pid(), Signal::SIGTERM);
        let child = self.child.as_mut().unwrap();
        until("the server exits", async || child.try_wait().unwrap().is_some()).await;
        self.child.take().unwrap().wait().unwrap()
    }

    pub async fn crash_and_restart(&mut self) {
        self.kill();
        self.start().await;
    }

    pub fn postgres_dir(&self) -> PathBuf {
        self.data_dir.join("postgres/data")
    }

    pub fn postmaster(&self) -> Option<u32> {
        let file = fs::read_to_string(self.postgres_dir().join("postmaster.pid")).ok()?;
        file.lines().next()?.parse().ok()
    }

    /// Kills all of PostgreSQL's processes, so that none can finish what it was doing.
    pub fn kill_postgres(&self) {
        let postmaster = self.postmaster().unwrap().to_string();
        let (_, children) = run_to_end(Command::new("pgrep").args(["-P", &postmaster]));
        for pid in children.lines().chain([&*postmaster]) {
            kill(Pid::from_raw(pid.parse().unwrap()), Signal::SIGKILL).ok();
        }
    }

    pub async fn until_healthy(&self) {
        until("the server is healthy", async || self.get("/healthz", "").await.0 == 200).await;
    }

    /// For another server to share this one's private database.
    pub fn database_url(&self) -> String {
        format!("host={} user=tiltyard dbname=postgres", self.postgres_dir().display())
    }

    /// To the private database.
    pub async fn connect(&self) -> tokio_postgres::Client {
        let connected = tokio_postgres::connect(&self.database_url(), tokio_postgres::NoTls).await;
        let (client, connection) = connected.unwrap();
        tokio::spawn(connection);
        client
    }

    /// Runs SQL on the private database, and returns the first value that it gives.
    pub async fn sql(&self, sql: &str) -> String {
        let first =
            self.connect().await.simple_query(sql).await.unwrap().into_iter().find_map(|item| {
                match item {
                    tokio_postgres::SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
                    _ => None,
                }
            });
        first.unwrap_or_default()
    }

    /// The status and the body, which is a JSON string if it is not JSON.
    pub async fn call(
        &self,
        method: Method,
        path: &str,
        token: &str,
        body: String,
    ) -> (u16, Value) {
        let request = self.http.request(method, format!("http://{}{path}", self.address));
        let response = request.bearer_auth(token).body(body).send().await.unwrap();
        let (status, text) = (response.status().as_u16(), response.text().await.unwrap());
        (status, serde_json::from_str(&text).unwrap_or(Value::String(text)))
    }

    pub async fn get(&self, path: &str, token: &str) -> (u16, Value) {
        self.call(Method::GET, path, token, String::new()).await
    }

    pub async fn sign_up(&self, body: impl ToString) -> (u16, Value) {
        self.call(Method::POST, "/v1/auth/guest", "", body.to_string()).await
    }

    pub async fn guest(&self) -> Guest {
        Guest::of_session(&ok(self.sign_up(json!({})).await))
    }

    pub async fn player(&self) -> Player {
        self.guest().await.connect(self).await
    }

    pub async fn replay(&self, id: &str, guest: &Guest) -> Value {
        let (status, replay) = self.get(&format!("/v1/matches/{id}/replay"), &guest.token).await;
        assert_eq!(status, 200, "{replay}");
        replay
    }

    /// Runs a command of the program on a file with these bytes.
    pub fn run_on_file(&self, command: &str, bytes: impl AsRef<[u8]>) -> (bool, String) {
        let file = tempfile::Builder::new().prefix(command).tempfile_in(&self.scratch).unwrap();
        fs::write(&file, bytes).unwrap();
        run_to_end(Command::new(&self.program).arg(command).arg(file.path()))
    }

    pub fn replay_file(&self, bytes: impl AsRef<[u8]>) -> (bool, String) {
        self.run_on_file("replay", bytes)
    }

    /// Takes effect at the next start.
    pub fn set_content(&mut self, toml: &str) {
        fs::write(self.path("cards.toml"), toml).unwrap();
        self.set("modes.cards.content", self.path("cards.toml").display());
    }

    /// `path` follows `/admin/v1`.
    pub async fn admin(&self, method: Method, path: &str, body: Value) -> (u16, Value) {
        let made = || fs::read_to_string(self.data_dir.join("admin-token")).unwrap();
        let token = self.settings.get("TILTYARD_ADMIN_TOKEN").cloned().unwrap_or_else(made);
        self.call(method, &format!("/admin/v1{path}"), token.trim(), body.to_string()).await
    }

    pub async fn admin_get(&self, path: &str) -> Value {
        ok(self.admin(Method::GET, path, Value::Null).await)
    }

    pub async fn status(&self) -> Value {
        self.admin_get("/status").await
    }
}

/// Linux has all of 127/8. With an address to itself, a server finds its port free after a crash.
pub(super) fn loopback() -> String {
    let [a, b] = rand::random::<[u8; 2]>();
    if cfg!(target_os = "linux") { format!("127.{a}.{b}.2") } else { "127.0.0.1".into() }
}

/// PostgreSQL holds a lock on its directory until its last process has gone.
fn wait_for_postgres_to_stop(directory: &Path) {
    if let Ok(handle) = File::open(directory) {
        handle.lock().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.log();
            let last: Vec<_> = log.lines().rev().take(30).collect();
            last.iter().rev().for_each(|line| eprintln!("server: {line}"));
        }
        if let Some(mut child) = self.child.take() {
            child.kill().ok();
            child.wait().ok();
        }
        if let Some(postmaster) = self.postmaster() {
            kill(Pid::from_raw(postmaster as i32), Signal::SIGCONT).ok();
            kill(Pid::from_raw(postmaster as i32), Signal::SIGQUIT).ok();
            wait_for_postgres_to_stop(&self.postgres_dir());
        }
    }
}
