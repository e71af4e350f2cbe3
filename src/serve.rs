//! `tiltyard serve`: the order in which things start and stop.

use std::io::{IsTerminal, Write};
use std::net::TcpListener;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use tiltyard_actors::Announcer;
use tiltyard_actors::arena::Arena;
use tiltyard_actors::herald::Herald;
use tiltyard_actors::hub::{Hub, RedisAddress};
use tiltyard_actors::leaderboards::Leaderboards;
use tiltyard_actors::rules::{Mode, Modes};
use tiltyard_actors::supervisor::LEASE_TERM;
use tiltyard_actors::tournaments::Tournaments;
use tiltyard_sql::{Claimant, Database, DatabaseAddress, RunId};
use tokio::signal::unix::{SignalKind, signal};
use tracing::{Level, info, warn};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::Tiltyard;
use crate::auth::{Admins, Passwords, Studio, Tokens};
use crate::courier::{self, WebPush};
use crate::data_dir::DataDir;
use crate::listener::{self, Listening};
use crate::postgres::PrivatePostgres;
use crate::rates::Rates;
use crate::services::Shared;
use crate::settings::Settings;

/// Lines past this many are dropped, so a log that nobody reads holds up no match.
const LOG_BACKLOG_LINES: usize = 16_384;
const CHORE_CONNECTIONS: usize = 2;
/// How soon this node takes up content that was published on another.
const MODES_INTERVAL: Duration = Duration::from_secs(2);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);

/// What is made of the settings before anything is created, so that a mistake leaves nothing behind.
struct Checked {
    modes: Modes,
    redis: Option<RedisAddress>,
    studio: Option<Studio>,
}

pub fn run(program: &Tiltyard, mut settings: Settings) -> Result<()> {
    let _log = start_log(&settings.log)?;
    let redis = settings.redis_url.as_deref().map(str::parse).transpose();
    let checked = Checked {
        modes: load_modes(program, &settings)?,
        redis: redis.context("bad setting: `redis_url`")?,
        studio: settings.auth.studio.as_ref().map(Studio::new).transpose()?,
    };
    let external = settings.database_url.as_deref().map(str::parse).transpose();
    let external = external.context("bad setting: `database_url`")?;
    if settings.workers == 0 {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        settings.workers = cores.try_into()?;
    }
    // Each socket is a file, and the usual soft limit is 1,024.
    rlimit::increase_nofile_limit(u64::MAX)?;
    let data_dir = DataDir::lock(&settings.data_dir)?;
    let listener = listener::bind(&settings.listen)?;

    actix::System::new().block_on(async {
        if let Some(database) = external {
            return serve(listener, prepare(&settings, &data_dir, checked, database).await?).await;
        }
        let postgres = PrivatePostgres::start(data_dir.path(), &settings).await?;
        let served = match prepare(&settings, &data_dir, checked, postgres.address()).await {
            Ok(shared) => serve(listener, shared).await,
            Err(error) => Err(error),
        };
        postgres.stop().await;
        served
    })
}

fn start_log(level: &str) -> Result<WorkerGuard> {
    use tracing_subscriber::filter::Targets;
    use tracing_subscriber::prelude::*;

    let level: Level = level.parse().context("bad setting: `log`")?;
    let builder = NonBlockingBuilder::default().buffered_lines_limit(LOG_BACKLOG_LINES);
    let (writer, guard) = builder.finish(std::io::stdout());
    let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    let filter = Targets::new().with_default(level.min(Level::WARN)).with_target("tiltyard", level);
    // The pool warns of each connection that ends, with no cause. A call that fails says more.
    let filter = filter.with_target("deadpool.postgres", Level::ERROR);
    let lines = lines.with_ansi(std::io::stdout().is_terminal());
    tracing_subscriber::registry().with(lines).with(filter).try_init()?;
    Ok(guard)
}

fn load_modes(program: &Tiltyard, settings: &Settings) -> Result<Modes> {
    let load = |(&name, registered): (&&str, &crate::Registered)| {
        let settings = settings.modes[name].clone();
        let (game, file) =
            (registered.game, registered.content(name, settings.content.as_deref())?);
        let version = game.version(settings.version.as_deref());
        let version = version.with_context(|| format!("bad setting: `modes.{name}.version`"))?;
        Mode::new(name, game, version, &file.text, settings)
            .map_err(|bad| anyhow!(bad.report(&file.name)))
    };
    program.games.iter().map(load).collect()
}

/// Brings the database up to date, and reads from it what the threads share.
async fn prepare(
    settings: &Settings,
    data_dir: &DataDir,
    Checked { modes, redis, studio }: Checked,
    address: DatabaseAddress,
) -> Result<Shared> {
    let database = Database::new(&address, CHORE_CONNECTIONS);
    database.migrate().await?;
    if !database.syncs_to_disk().await? {
        warn!("PostgreSQL runs with fsync off: a power cut can lose acknowledged moves");
    }
    for mode in modes.iter() {
        mode.store_content(&database, None).await?;
    }
    modes.refresh(&database).await?;
    let (rules, voids_unplayable) = (modes.playable(), settings.void_unplayable_matches);
    for (mode, version) in database
        .live_rules()
        .await?
        .iter()
        .filter(|&live| !voids_unplayable && !rules.contains(live))
    {
        warn!(
            mode,
            version, "shards with live matches under these rules wait for a build that has them"
        );
    }
    for board in database.score_boards().await? {
        let (name, is_free) = (&board.name, modes.get(&board.name).is_err());
        ensure!(
            is_free,
            "the mode {name} has the name of a score board: delete that, or rename the mode"
        );
    }
    let installation =
        database.installation(&rand::random::<[u8; 32]>(), &WebPush::new_key()?).await?;
    let (node, run) = (data_dir.node_id()?, RunId(uuid::Uuid::new_v4()));
    let hub = Arc::new(match redis {
        Some(redis) => Hub::on_redis(&redis, &installation.id.to_string()).await?,
        None => Hub::in_process(),
    });
    let (modes, announcer) = (Arc::new(modes), Announcer::launch(Arc::clone(&hub), run));
    let web_push = Arc::new(WebPush::new(&installation.push_key, settings)?);
    courier::launch(&address, Arc::clone(&web_push))?;
    Ok(Shared {
        arena: Arena::launch(Arc::clone(&modes), settings.workers.into()),
        modes,
        regions: settings.regions.clone(),
        leaderboards: Leaderboards::launch(hub, database.clone(), address.clone()),
        herald: Herald::launch(database.clone()),
        tournaments: Tournaments::launch(&address, database.clone(), Arc::clone(&announcer)),
        announcer,
        web_push,
        passwords: Passwords::launch(settings.workers.into()),
        studio,
        public_url: settings.public_url.clone(),
        chores: database,
        tokens: Tokens::new(&installation, &settings.auth)?,
        rates: Rates::new(&settings.limits),
        admins: Admins::new(
            settings.admin_token.clone().map_or_else(|| data_dir.admin_token(), Ok)?,
        ),
        started: tokio::time::Instant::now(),
        heartbeat: Duration::from_millis(settings.socket.heartbeat_ms.get().into()),
        database: address,
        claimant: Claimant { node, run, term: LEASE_TERM, rules, voids_unplayable },
        journal: settings.journal,
        workers: settings.workers.into(),
    })
}

async fn serve(listener: TcpListener, shared: Shared) -> Result<()> {
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let (address, shared) = (listener.local_addr()?, Arc::new(shared));
    let listening = Listening::start(listener, Arc::clone(&shared)).await?;
    // Nobody may be reading, and that is no reason not to serve.
    writeln!(std::io::stdout(), "Tiltyard is serving on http://{address}").ok();

    tokio::select! {
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
        () = shared.arena.keep_expiring(&shared.chores) => {}
        () = every(TIDY_INTERVAL, async || shared.rates.tidy()) => {}
        // While the database is away, the modes stay as they are.
        () = every(MODES_INTERVAL, async || drop(shared.modes.refresh(&shared.chores).await)) => {}
    }
    info!("stopping; live matches go on at the next start");
    listening.stop().await
}

async fn every(pause: Duration, chore: impl AsyncFn()) {
    loop {
        tokio::time::sleep(pause).await;
        chore().await;
    }
}
