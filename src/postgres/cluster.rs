//! PostgreSQL's files, and how its programs are run on them.
//!
//! Each program inherits an open, locked handle to the directory, which does two jobs. The lock
//! lasts until the last of PostgreSQL's processes has gone, however they ended. And on Linux the
//! handle is their way in: under root they run as another user, who may not enter the directories
//! above.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tokio::process::Command;

use super::account::Account;
use crate::data_dir::create_private_dir;

pub const ROLE: &str = "tiltyard";
/// Room for the last checkpoint of a server that is stopping.
pub const STOPPING_TIME: Duration = Duration::from_secs(60);
pub const POLL: Duration = Duration::from_millis(5);
/// PostgreSQL's own defaults cannot keep a large tournament's indexes in memory.
const TUNING: &str = "shared_buffers = 512MB\nmax_wal_size = 2GB\n";

#[derive(Clone)]
pub struct Cluster {
    pub directory: PathBuf,
    pub programs: PathBuf,
    pub log: PathBuf,
    pub account: Account,
}

impl Cluster {
    /// Creates the database under another name first, so that a crash leaves no half of one.
    pub async fn create(&self) -> Result<()> {
        let draft = Self { directory: self.directory.with_extension("new"), ..self.clone() };
        if draft.directory.exists() {
            draft.lock().await?;
            fs::remove_dir_all(&draft.directory)?;
        }
        create_private_dir(&draft.directory)?;
        self.account.give(&draft.directory)?;
        let mut initdb = draft.command("initdb").await?;
        initdb.args(["--username", ROLE, "--auth-local=trust", "--auth-host=reject"]);
        initdb.args(["--encoding=UTF8", "--locale=C", "--data-checksums"]);
        ensure!(initdb.status().await?.success(), "initdb failed: {}", self.log_tail());
        let mut own = File::options().append(true).open(draft.directory.join("postgresql.conf"))?;
        own.write_all(TUNING.as_bytes())?;
        own.sync_all()?;
        fs::rename(&draft.directory, &self.directory)?;
        Ok(File::open(self.directory.join(".."))?.sync_all()?)
    }

    /// A command for one of PostgreSQL's programs, once no earlier one is left running.
    pub async fn command(&self, program: &str) -> Result<Command> {
        let handle = self.lock().await?;
        let log = File::options().create(true).append(true).open(&self.log)?;
        let mut command = Command::from(self.account.command(Path::new("/bin/sh")));
        command.args(["-c", r#"exec "$@" 9<&0 </dev/null"#, "sh"]);
        command.arg(self.programs.join(program)).arg("-D").arg(self.path_for_programs());
        command.stdin(handle).stdout(log.try_clone()?).stderr(log);
        // Its own group, so that Ctrl-C stops the server first and the database after it.
        command.process_group(0);
        for (name, _) in std::env::vars_os() {
            if [&b"PG"[..], b"TILTYARD_"].iter().any(|p| name.as_encoded_bytes().starts_with(p)) {
                command.env_remove(name);
            }
        }
        Ok(command)
    }

    pub fn path_for_programs(&self) -> PathBuf {
        path_through(9, &self.directory)
    }

    /// Also short enough for a socket's address, however deep the directory lies.
    pub fn path_for_us(&self, handle: &File) -> PathBuf {
        path_through(handle.as_raw_fd(), &self.directory)
    }

    async fn lock(&self) -> Result<File> {
        let handle = File::open(&self.directory)?;
        let (start, mut asked) = (Instant::now(), false);
        loop {
            match handle.try_lock() {
                Ok(()) => return Ok(handle),
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Err(TryLockError::WouldBlock) if start.elapsed() > STOPPING_TIME => {
                    bail!("an earlier PostgreSQL in {} will not stop", self.directory.display())
                }
                // Its watchdog may have been killed along with the earlier server.
                Err(TryLockError::WouldBlock) if !asked => {
                    asked = self.postmaster().map(ask_to_stop).is_some()
                }
                Err(TryLockError::WouldBlock) => {}
            }
            tokio::time::sleep(POLL).await;
        }
    }

    fn postmaster(&self) -> Option<u32> {
        let file = fs::read_to_string(self.directory.join("postmaster.pid")).ok()?;
        file.lines().next()?.parse().ok().filter(|&pid| pid > 0)
    }

    /// PostgreSQL will not start while the process in its lock files seems to exist, as a zombie or
    /// a reused number does. Call this while holding the lock, which shows that it is gone. One that
    /// someone started by hand has no such lock, but is caught by PostgreSQL's shared memory check.
    pub fn remove_stale_lock_files(&self) {
        for name in ["postmaster.pid", ".s.PGSQL.5432.lock"] {
            fs::remove_file(self.directory.join(name)).ok();
        }
    }

    pub fn log_tail(&self) -> String {
        let log = String::from_utf8_lossy(&fs::read(&self.log).unwrap_or_default()).into_owned();
        let lines: Vec<_> = log.lines().collect();
        format!(
            "{} ends with\n{}",
            self.log.display(),
            lines[lines.len().saturating_sub(8)..].join("\n")
        )
    }
}

/// A fast shutdown: it ends every session, and writes a checkpoint.
pub fn ask_to_stop(postmaster: u32) {
    kill(Pid::from_raw(postmaster.cast_signed()), Signal::SIGINT).ok();
}

/// The major version that wrote the database in `directory`, if there is one.
pub fn major_version(directory: &Path) -> Option<u32> {
    fs::read_to_string(directory.join("PG_VERSION")).ok()?.trim().parse().ok()
}

fn path_through(descriptor: i32, plain: &Path) -> PathBuf {
    match cfg!(target_os = "linux") {
        true => format!("/proc/self/fd/{descriptor}").into(),
        false => plain.to_owned(),
    }
}
