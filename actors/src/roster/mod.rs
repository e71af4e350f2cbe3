//! Where each player is. As the one owner of that, it keeps a player to one socket, and to one wait
//! or one match. Moves do not pass through it.

mod announcements;
mod matches;
mod parties;
mod rooms;
mod sockets;
mod spectators;
mod starts;
mod tickets;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::{Actor, Addr, AsyncContext, Context, Handler, Message, MessageResult};
use tiltyard_sql::{Code, Database, MatchId, Player, PlayerId};

use crate::herald::Herald;
use crate::protocol::{ErrorCode, Failure, Notice, Status};
use crate::queue::{Queue, TicketId};
use crate::rules::{Entrant, Mode, Modes};
use crate::vital::Vital;
use crate::{Client, Farewell, limits};
use matches::Running;
use parties::Party;
use rooms::{Room, RoomKey};
use tickets::Issued;

pub use announcements::{Announcement, Eviction};
pub(crate) use matches::{Ended, Hosted, ShardLost};
pub use rooms::Door;
pub use sockets::{Ask, Connect, Disconnect, Wish};
pub use starts::Order;
pub(crate) use starts::{Lineup, NotStarted};
pub(crate) use tickets::{Matched, Widened};

/// One timer serves every deadline, since an actor polls each of its timers at every wake.
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
/// A socket's check against the database is out of date for no longer than this.
const CHECK_TIME: Duration = limits::JOINING_TIME.saturating_mul(3);

pub struct Roster {
    /// Only those who are connected or in a match.
    players: HashMap<PlayerId, Whereabouts>,
    matches: HashMap<MatchId, Running>,
    tickets: HashMap<TicketId, Issued>,
    tickets_issued: u64,
    /// By mode, and then by region.
    queues: HashMap<String, Vec<Addr<Queue>>>,
    modes: Arc<Modes>,
    regions: Vec<String>,
    parties: HashMap<Code, Party>,
    rooms: HashMap<RoomKey, Room>,
    /// The latest rematch that each player has been asked for, to tell a socket that comes later.
    offers: HashMap<PlayerId, MatchId>,
    /// Each of these with its time, for as long as a request that was checked before it may come.
    evicted: HashMap<PlayerId, Instant>,
    used_invites: HashMap<Code, Instant>,
    database: Database,
    herald: Addr<Herald>,
    is_stopping: bool,
    _vital: Vital,
}

#[derive(Default)]
struct Whereabouts {
    client: Option<Client>,
    /// As they are called now. It is set along with `client`.
    named: Option<Player>,
    /// When the latest socket said `Hello`.
    hello_at: Option<Instant>,
    wait: Option<Wait>,
    /// The player's latest word on this socket was `QueueJoin`.
    wants_a_match: bool,
    /// More than one only for a moment, when a match arrives from another node while one starts
    /// here. The database then refuses the new one.
    matches: Vec<MatchId>,
    party: Option<Code>,
    watching: Option<MatchId>,
}

struct Wait {
    mode: Arc<Mode>,
    entrant: Entrant,
    place: Place,
}

enum Place {
    /// For the rest of their party, with the regions that they asked for.
    Ready(Vec<usize>),
    Queue(TicketId),
    Room(RoomKey),
}

impl Roster {
    pub fn launch(
        modes: Arc<Modes>,
        regions: &[String],
        database: Database,
        herald: Addr<Herald>,
    ) -> Addr<Self> {
        Self::create(|context| {
            let queues = |mode: Arc<Mode>| {
                let queue =
                    |region| Queue::new(Arc::clone(&mode), region, context.address()).start();
                (mode.name.clone(), (0..regions.len()).map(queue).collect())
            };
            Self {
                players: HashMap::new(),
                matches: HashMap::new(),
                tickets: HashMap::new(),
                tickets_issued: 0,
                queues: modes.iter().map(queues).collect(),
                modes,
                regions: regions.to_vec(),
                parties: HashMap::new(),
                rooms: HashMap::new(),
                offers: HashMap::new(),
                evicted: HashMap::new(),
                used_invites: HashMap::new(),
                database,
                herald,
                is_stopping: false,
                _vital: Vital,
            }
        })
    }

    /// Follow it with `forget_if_gone` unless the player is connected or in a match.
    fn at(&mut self, player: PlayerId) -> &mut Whereabouts {
        self.players.entry(player).or_default()
    }

    fn client(&self, player: PlayerId) -> Option<&Client> {
        self.players.get(&player)?.client.as_ref()
    }

    fn named(&self, player: PlayerId) -> Option<Player> {
        self.players.get(&player)?.named.clone()
    }

    fn wait(&self, player: PlayerId) -> Option<&Wait> {
        self.players.get(&player)?.wait.as_ref()
    }

    /// Clients take a stopping server's silence for a dropped socket, and ask for all of it again.
    fn tell(&self, player: PlayerId, notice: &Notice) {
        self.client(player).filter(|_| !self.is_stopping).inspect(|client| client.tell(notice));
    }

    fn check_not_playing(&self, player: PlayerId, who_is: &str) -> Result<(), Failure> {
        let Some(&id) = self.players.get(&player).and_then(|at| at.matches.first()) else {
            return Ok(());
        };
        Err(ErrorCode::AlreadyInMatch
            .because(format!("{who_is} in a match that has not ended"))
            .about(id))
    }

    fn check_free(&self, player: PlayerId) -> Result<(), Failure> {
        self.check_not_playing(player, "you are")?;
        self.wait(player).map_or(Ok(()), |wait| {
            Err(ErrorCode::AlreadyQueued
                .because(format!("you are already waiting for {}", wait.mode.name)))
        })
    }

    /// Ends a player's wait, without telling them. Those who share their ticket are told.
    fn withdraw(&mut self, player: PlayerId) {
        let Some(wait) = self.players.get_mut(&player).and_then(|at| at.wait.take()) else {
            return;
        };
        match wait.place {
            Place::Ready(_) => {}
            Place::Queue(id) => {
                for other in self.recall(id).into_iter().flat_map(|issued| issued.members) {
                    self.end_wait(other, Some(player));
                }
            }
            Place::Room(key) => self.leave_room(key, player),
        }
        self.announce_party_of(player);
    }

    /// Tells a player that their wait is over, if they have one. Nothing else must refer to it.
    fn end_wait(&mut self, player: PlayerId, by: Option<PlayerId>) {
        if self.at(player).wait.take().is_some() {
            self.tell(player, &Notice::QueueLeft { by });
        }
    }

    /// Ends every wait for a mode that an admin has closed.
    fn clear_closed_modes(&mut self) {
        if !self.modes.iter().any(|mode| mode.is_closed()) {
            return;
        }
        let refusal = |(&player, at): (&PlayerId, &Whereabouts)| {
            Some((player, at.wait.as_ref()?.mode.check_open().err()?))
        };
        for (player, failure) in self.players.iter().filter_map(refusal).collect::<Vec<_>>() {
            if self.wait(player).is_some() {
                self.tell(player, &Notice::QueueLeft { by: None });
                self.withdraw(player);
            }
            self.tell(player, &Notice::Error(failure));
        }
    }

    fn forget_if_gone(&mut self, player: PlayerId) {
        if self.players.get(&player).is_some_and(|at| at.client.is_none() && at.matches.is_empty())
        {
            self.players.remove(&player);
        }
    }
}

impl Actor for Roster {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        context.run_interval(SWEEP_INTERVAL, |roster, _| {
            let now = Instant::now();
            roster.give_up_on_members(now);
            roster.call_off_late_rematches(now);
            roster.clear_closed_modes();
            roster.evicted.retain(|_, at| now - *at < CHECK_TIME);
            roster.used_invites.retain(|_, at| now - *at < CHECK_TIME);
        });
    }
}

/// Sends every player off to connect again, since the server is stopping.
#[derive(Message)]
#[rtype("()")]
pub struct Dismiss;

impl Handler<Dismiss> for Roster {
    type Result = ();

    fn handle(&mut self, _: Dismiss, _: &mut Context<Self>) {
        self.is_stopping = true;
        for client in self.players.values().flat_map(|at| &at.client) {
            client.close(Farewell::Reconnect);
        }
    }
}

#[derive(Message)]
#[rtype("Status")]
pub struct Count;

impl Handler<Count> for Roster {
    type Result = MessageResult<Count>;

    fn handle(&mut self, _: Count, _: &mut Context<Self>) -> Self::Result {
        MessageResult(Status {
            online: self.players.values().filter(|at| at.client.is_some()).count(),
            queued: self.players.values().filter(|at| at.wait.is_some()).count(),
            matches: self.matches.len(),
        })
    }
}
