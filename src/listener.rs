//! The worker threads. Each serves HTTP and sockets, and runs matches of its own.
//!
//! This uses the layers below actix-web's `HttpServer`, because they hand over the bare stream of
//! an upgraded connection. A socket then keeps none of HTTP's buffers.

use std::net::{TcpListener, ToSocketAddrs};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use actix::Addr;
use actix_http::HttpService;
use actix_server::{Server, ServerHandle};
use actix_service::{ServiceFactory, ServiceFactoryExt, fn_factory, fn_service, map_config};
use actix_web::dev::AppConfig;
use actix_web::{App, web};
use anyhow::{Context, Result};
use socket2::{Domain, Socket, Type};
use tiltyard_actors::roster::Dismiss;
use tiltyard_actors::supervisor::{Node, Release};
use tiltyard_actors::{Profiles, Roster, Supervisor, limits};
use tiltyard_sql::Database;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::services::{Services, Shared};
use crate::{http, socket};

/// After a restart, every player connects at once. The kernel may cap it lower.
const ACCEPT_BACKLOG: i32 = 8192;
/// For routes and look-ups, on each thread.
const QUERY_CONNECTIONS: usize = 4;
/// For each worker. They compress answers, and hundreds of them would crowd out its matches.
const BLOCKING_THREADS: usize = 2;
/// A database that is away must not keep the server from stopping.
const RELEASE_TIME: Duration = Duration::from_secs(3);

pub fn bind(address: &str) -> Result<TcpListener> {
    let bound = || {
        let address = address.to_socket_addrs()?.next().context("the name has no address")?;
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        socket.set_reuse_address(true)?;
        // Accepted connections inherit this.
        socket.set_send_buffer_size(limits::KERNEL_SEND_BYTES)?;
        socket.bind(&address.into())?;
        socket.listen(ACCEPT_BACKLOG)?;
        anyhow::Ok(socket.into())
    };
    bound().with_context(|| format!("cannot listen on {address}"))
}

pub struct Listening {
    server: ServerHandle,
    finished: JoinHandle<std::io::Result<()>>,
    /// One for each thread.
    workers: Vec<Worker>,
}

struct Worker {
    roster: Addr<Roster>,
    supervisor: Addr<Supervisor>,
}

impl Listening {
    /// Returns once every live match has been restored. Connections wait until then.
    pub async fn start(listener: TcpListener, shared: Arc<Shared>) -> Result<Self> {
        let count = shared.workers;
        let (report, mut reports) = mpsc::channel(count);
        let node = Arc::new(OnceLock::new());
        let factory = move || {
            let (shared, node, report) = (Arc::clone(&shared), Arc::clone(&node), report.clone());
            fn_factory(move || {
                // The first thread to get here also runs the roster and the queues.
                let node = Arc::clone(node.get_or_init(|| Arc::new(launch_node(&shared))));
                let (shared, report) = (Arc::clone(&shared), report.clone());
                async move {
                    let (roster, launched) = (node.roster.clone(), Supervisor::launch(node).await);
                    let supervisor = launched.as_ref().ok().cloned();
                    let worker =
                        launched.map(|supervisor| Worker { roster: roster.clone(), supervisor });
                    report.send(worker).await.ok();
                    let database = Database::new(&shared.database, QUERY_CONNECTIONS);
                    let (profiles, supervisor) =
                        (Profiles::launch(database.clone()), supervisor.ok_or(())?);
                    let services = Services { shared, database, profiles, roster, supervisor };
                    connections(services).new_service(()).await
                }
            })
        };
        let server = Server::build()
            .workers(count)
            .worker_max_blocking_threads(BLOCKING_THREADS)
            .max_concurrent_connections(limits::CONNECTIONS_PER_WORKER)
            .shutdown_timeout(limits::CLOSING_TIME.as_secs())
            .disable_signals()
            .listen("tiltyard", listener, factory)?
            .run();
        let (server, finished) = (server.handle(), actix::spawn(server));

        let mut workers = Vec::<Worker>::new();
        while workers.len() < count {
            let worker = reports.recv().await.context("a worker thread did not start")?;
            workers.push(worker.context("cannot restore the live matches")?);
        }
        Ok(Self { server, finished, workers })
    }

    pub async fn stop(self) -> Result<()> {
        self.server.pause().await;
        let released = self.workers.iter().map(|worker| worker.supervisor.send(Release));
        tokio::time::timeout(RELEASE_TIME, futures_util::future::join_all(released)).await.ok();
        self.workers[0].roster.send(Dismiss).await?;
        self.server.stop(true).await;
        Ok(self.finished.await??)
    }
}

fn launch_node(shared: &Shared) -> Node {
    let (modes, database) = (Arc::clone(&shared.modes), shared.chores.clone());
    let roster = Roster::launch(modes, &shared.regions, database, shared.herald.clone());
    shared.announcer.meet(roster.clone());
    Node {
        claimant: shared.claimant.clone(),
        database: shared.database.clone(),
        journal: shared.journal,
        modes: Arc::clone(&shared.modes),
        roster,
        starting: shared.workers.into(),
        held: Default::default(),
    }
}

fn connections(
    services: Services,
) -> impl ServiceFactory<TcpStream, Config = (), Response = (), Error: std::fmt::Debug, InitError = ()>
{
    let services = web::Data::new(services);
    let app = App::new().app_data(services.clone()).configure(http::routes);
    let http = HttpService::build()
        .client_request_timeout(limits::REQUEST_TIME)
        .client_disconnect_timeout(limits::CLOSING_TIME)
        .upgrade(fn_service(move |(request, framed)| {
            socket::upgrade(request, framed, services.clone())
        }))
        .h1(map_config(app, |()| AppConfig::default()));
    fn_service(|stream: TcpStream| async {
        // Without this, the second of two small frames waits for the first one's ACK.
        stream.set_nodelay(true)?;
        let peer = stream.peer_addr().ok();
        Ok((stream, peer))
    })
    .and_then(http)
}
