//! Threads of low priority that replay fights, so that no log holds up a live match.

use std::sync::Arc;

use actix::{Actor, Addr, Handler, Message, SyncArbiter, SyncContext};
use tokio::sync::{Semaphore, oneshot};

use crate::limits;
use crate::protocol::{ErrorCode, Failure};

/// Beside a busy worker, a verifier gets about a tenth of their core.
const NICENESS: i32 = 10;

pub(super) struct Verifiers {
    address: Addr<Verifier>,
    /// The mailbox of a `SyncArbiter` has no bound of its own.
    places: Arc<Semaphore>,
}

impl Verifiers {
    pub(super) fn launch(threads: usize) -> Self {
        let places = Arc::new(Semaphore::new(limits::VERIFIER_BACKLOG));
        Self { address: SyncArbiter::start(threads, || Verifier), places }
    }

    /// `work` must catch the panics of a game's code.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let busy = |_| ErrorCode::Busy.because("too many results are waiting; try again shortly");
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(busy)?;
        let (answer, answered) = oneshot::channel();
        self.address.do_send(Job(Box::new(move || {
            answer.send(work()).ok();
            drop(place);
        })));
        answered.await.map_err(|_| ErrorCode::Unavailable.because("the server is stopping"))
    }
}

struct Verifier;

impl Actor for Verifier {
    type Context = SyncContext<Self>;

    fn started(&mut self, _: &mut SyncContext<Self>) {
        // Only Linux keeps a niceness for each thread. Elsewhere this would slow the whole process.
        if cfg!(target_os = "linux") {
            rustix::process::nice(NICENESS).ok();
        }
    }
}

#[derive(Message)]
#[rtype("()")]
struct Job(Box<dyn FnOnce() + Send>);

impl Handler<Job> for Verifier {
    type Result = ();

    fn handle(&mut self, Job(work): Job, _: &mut SyncContext<Self>) {
        work();
    }
}
