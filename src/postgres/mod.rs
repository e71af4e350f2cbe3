//! The private PostgreSQL: started with the server, kept running, and stopped with it.

mod account;
mod cluster;
mod programs;

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tiltyard_sql::{Database, DatabaseAddress};
use tokio::process::{Child, Command};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use crate::data_dir::create_private_dir;
use crate::settings::Settings;
use account::Account;
use cluster::{Cluster, POLL, ROLE, STOPPING_TIME};

/// Under root, downloaded programs must lie where the user that runs them can reach.
const ROOT_DOWNLOADS: &str = "/var/cache/tiltyard";
const RESTART_PAUSE: Duration = Duration::from_millis(200);

pub struct PrivatePostgres {
    address: DatabaseAddress,
    /// `address` leads through it.
    _directory: File,
    stop: oneshot::Sender<()>,
    keeper: JoinHandle<()>,
}

impl PrivatePostgres {
    /// Returns once it takes connections, which after a crash is once it has recovered.
    pub async fn start(data_dir: &Path, settings: &Settings) -> Result<Self> {
        // Closed to everyone else, and the only way in is a Unix socket inside it.
        let home = data_dir.join("postgres");
        create_private_dir(&home)?;
        let (directory, log) = (home.join("data"), home.join("log"));
        let account = Account::for_database(&directory)?;
        let downloads = match account {
            Account::Own => &home,
            Account::Other { .. } => Path::new(ROOT_DOWNLOADS),
        };
        let major = cluster::major_version(&directory);
        let programs = programs::find(&settings.postgres, major, account, downloads).await?;
        fs::rename(&log, log.with_extension("previous")).ok();
        let cluster = Cluster { directory, programs, log, account };
        if major.is_none() {
            info!(programs = %cluster.programs.display(), "creating a private PostgreSQL");
            cluster.create().await.context("cannot create the private PostgreSQL")?;
        }

        let directory = File::open(&cluster.directory)?;
        let address =
            DatabaseAddress::unix_socket(&cluster.path_for_us(&directory), ROLE, "postgres");
        // Each worker has 7 connections at most. The rest are the process's own, and for people and backups.
        let connections = 25 + 7 * u32::from(settings.workers);
        let mut running = Running::spawn(&cluster, connections).await?;
        let database = Database::new(&address, 1);
        while database.ping().await.is_err() {
            if running.postmaster.try_wait()?.is_some() {
                running.ended().await;
                bail!("the private PostgreSQL did not start: {}", cluster.log_tail());
            }
            sleep(POLL).await;
        }
        let (stop, stopping) = oneshot::channel();
        let keeper = actix::spawn(keep(cluster, connections, running, stopping));
        Ok(Self { address, _directory: directory, stop, keeper })
    }

    pub fn address(&self) -> DatabaseAddress {
        self.address.clone()
    }

    pub async fn stop(self) {
        drop(self.stop);
        if timeout(STOPPING_TIME, self.keeper).await.is_err() {
            warn!("the private PostgreSQL is still stopping");
        }
    }
}

/// Starts PostgreSQL again each time that it dies, until told to stop it.
async fn keep(
    cluster: Cluster,
    connections: u32,
    mut running: Running,
    mut stop: oneshot::Receiver<()>,
) {
    loop {
        tokio::select! {
            () = running.ended() => warn!("the private PostgreSQL died; starting it again"),
            _ = &mut stop => return running.stop().await,
        }
        running = loop {
            tokio::select! {
                () = sleep(RESTART_PAUSE) => {}
                _ = &mut stop => return,
            }
            match Running::spawn(&cluster, connections).await {
                Ok(running) => break running,
                Err(error) => warn!("cannot start the private PostgreSQL: {error:#}"),
            }
        };
    }
}

struct Running {
    postmaster: Child,
    /// Stops PostgreSQL when its input closes, which even kill -9 of this process brings about.
    watchdog: Child,
}

impl Running {
    async fn spawn(cluster: &Cluster, connections: u32) -> Result<Self> {
        let mut postgres = cluster.command("postgres").await?;
        cluster.remove_stale_lock_files();
        // On the command line, these outrank any edit to PostgreSQL's own files.
        postgres.arg("-k").arg(cluster.path_for_programs()).args([
            "--listen_addresses=",
            "--port=5432",
            "--unix_socket_permissions=0700",
            "--fsync=on",
            "--full_page_writes=on",
            "--log_checkpoints=off",
            &format!("--max_connections={connections}"),
        ]);
        let postmaster = postgres.spawn().context("cannot run postgres")?;
        let watchdog = Command::new("/bin/sh")
            .args(["-c", r#"read -r _; kill -INT "$1""#, "watchdog"])
            .arg(postmaster.id().context("postgres ended at once")?.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self { postmaster, watchdog })
    }

    async fn ended(&mut self) {
        self.postmaster.wait().await.ok();
        // The number that it would signal may soon be another process's.
        self.watchdog.kill().await.ok();
    }

    async fn stop(mut self) {
        if let Some(pid) = self.postmaster.id() {
            cluster::ask_to_stop(pid);
        }
        self.ended().await;
    }
}
