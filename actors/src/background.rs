//! Threads of low priority for work that would hold up a live match.

use std::sync::Arc;

use actix::{Actor, Addr, Handler, Message, SyncArbiter, SyncContext};
use tokio::sync::{Semaphore, oneshot};

use crate::protocol::{ErrorCode, Failure};

/// Beside a busy worker, such a thread gets about a tenth of their core.
const NICENESS: i32 = 10;

/// Lowers this thread's priority.
pub fn yield_to_matches() {
    // Only Linux keeps a niceness for each thread. Elsewhere this would slow the whole process.
    if cfg!(target_os = "linux") {
        rustix::process::nice(NICENESS).ok();
    }
}

pub struct Background {
    address: Addr<Worker>,
    /// The mailbox of a `SyncArbiter` has no bound of its own.
    places: Arc<Semaphore>,
}

impl Background {
    /// Call it on a thread with an actix system. Work past `backlog` is refused.
    pub fn launch(threads: usize, backlog: usize) -> Self {
        let places = Arc::new(Semaphore::new(backlog));
        Self { address: SyncArbiter::start(threads, || Worker), places }
    }

    /// `work` must catch the panics of a game's code.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let busy =
            |_| ErrorCode::Busy.because("too many such calls are waiting; try again shortly");
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(busy)?;
        let (answer, answered) = oneshot::channel();
        self.address.do_send(Job(Box::new(move || {
            answer.send(work()).ok();
            drop(place);
        })));
        answered.await.map_err(|_| Failure::stopping())
    }
}

struct Worker;

impl Actor for Worker {
    type Context = SyncContext<Self>;

    fn started(&mut self, _: &mut SyncContext<Self>) {
        yield_to_matches();
    }
}

#[derive(Message)]
#[rtype("()")]
struct Job(Box<dyn FnOnce() + Send>);

impl Handler<Job> for Worker {
    type Result = ();

    fn handle(&mut self, Job(work): Job, _: &mut SyncContext<Self>) {
        work();
    }
}
