//! From players who are to meet, to a match that the database has taken or refused.

use std::sync::Arc;

use actix::{Addr, Context, Handler, Message};
use rand::seq::SliceRandom;
use tiltyard_sql::{Code, MatchId, MatchTerms, Objection, Origin, PlayerId};
use tokio::sync::oneshot;

use super::{Issued, Place, Roster, Running, Wait};
use crate::Supervisor;
use crate::protocol::{ErrorCode, Failure};
use crate::rules::{Entrant, Mode};

/// Hears once a match's start is durable, or has been refused.
type Started = oneshot::Sender<Result<MatchId, Failure>>;

/// A match that is yet to start. A supervisor starts the one that it is sent.
#[derive(Message)]
#[rtype("()")]
pub(crate) struct Lineup {
    pub(crate) id: MatchId,
    pub(crate) mode: Arc<Mode>,
    /// `None` is a bot.
    pub(crate) seats: Vec<Option<Entrant>>,
    pub(crate) terms: MatchTerms,
    /// If the start is refused, those that are not to blame go back into the queue.
    pub(super) tickets: Vec<Issued>,
    /// It is used up unless the start is refused.
    pub(super) invite: Option<Code>,
    pub(super) started: Option<Started>,
}

impl Lineup {
    /// The teams come in any order, so that nobody always has the first seat.
    pub(super) fn new(mode: Arc<Mode>, seats: Vec<Option<Entrant>>, origin: Origin) -> Self {
        let (settings, mut rest) = (&mode.settings, seats.into_iter());
        let team = |_| rest.by_ref().take(mode.shape.team_size.into()).collect();
        let mut teams: Vec<Vec<_>> = (0..mode.shape.teams).map(team).collect();
        if origin != Origin::Server {
            teams.shuffle(&mut rand::rng());
        }
        let seats: Vec<_> = teams.into_iter().flatten().collect();
        let rated = settings.rated
            && (origin != Origin::Private || settings.rate_private_matches)
            && (seats.iter().all(Option::is_some) || settings.rate_bot_matches);
        let bot_rating = mean(&seats, |entrant| entrant.rating.into()) as i32;
        let terms = MatchTerms { origin, rated, region: None, bot_rating };
        Self {
            id: MatchId::generate(),
            mode,
            seats,
            terms,
            tickets: Vec::new(),
            invite: None,
            started: None,
        }
    }

    pub(crate) fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.seats.iter().flatten()
    }

    pub(crate) fn bot_level(&self) -> u32 {
        mean(&self.seats, |entrant| entrant.belongings.level.into()) as u32
    }

    pub(crate) fn confirm(self) {
        self.started.map(|started| started.send(Ok(self.id)));
    }
}

fn mean(seats: &[Option<Entrant>], of: fn(&Entrant) -> i64) -> i64 {
    let values = seats.iter().flatten().map(of);
    values.clone().sum::<i64>() / values.count().max(1) as i64
}

impl Roster {
    /// Ends these players' waits. Their tickets or their room are for the caller to remove.
    pub(super) fn take_entrants(&mut self, seats: &[Option<PlayerId>]) -> Vec<Option<Entrant>> {
        let entrants =
            seats.iter().map(|&seat| Some(self.at(seat?).wait.take()?.entrant)).collect();
        seats.iter().flatten().for_each(|&player| self.announce_party_of(player));
        entrants
    }

    /// On a player's own thread, since that player's moves then wake no other, or else on `spare`'s.
    pub(super) fn start(&mut self, mut lineup: Lineup, spare: Option<Addr<Supervisor>>) {
        let connected = lineup.entrants().find_map(|entrant| self.client(entrant.player.id));
        let Some(supervisor) = connected.map(|client| client.supervisor().clone()).or(spare) else {
            return;
        };
        lineup.mode = self.modes.get(&lineup.mode.name).unwrap_or(lineup.mode);
        // With nobody to lose to, there is nothing to rate.
        lineup.terms.rated &= lineup.mode.shape.teams > 1;
        let players = lineup.seats.iter().map(|seat| Some(seat.as_ref()?.player.id)).collect();
        self.enter(lineup.id, Running::new(players, None));
        supervisor.do_send(lineup);
    }

    /// Puts the ticket back, if its players all still want that.
    fn requeue(&mut self, issued: Issued, seats: &mut [Option<Entrant>]) {
        let is_willing = |&member: &PlayerId| {
            self.players.get(&member).is_some_and(|at| at.wants_a_match)
                && self.check_free(member).is_ok()
        };
        if !issued.members.iter().all(is_willing)
            || self.mates(issued.members[0]) != (issued.members.clone(), 0)
        {
            return;
        }
        let is_member = |entrant: &mut Entrant| issued.members.contains(&entrant.player.id);
        for entrant in seats.iter_mut().filter_map(|seat| seat.take_if(is_member)) {
            let (mode, place, player) =
                (Arc::clone(&issued.mode), Place::Queue(issued.ticket.id), entrant.player.id);
            self.at(player).wait = Some(Wait { mode, entrant, place });
        }
        self.announce_party_of(issued.members[0]);
        self.post(issued);
    }
}

/// Starts a match for named players, in these seats, whether they are connected or not.
#[derive(Message)]
#[rtype("()")]
pub struct Order {
    pub mode: Arc<Mode>,
    pub seats: Vec<Option<Entrant>>,
    pub rated: bool,
    pub supervisor: Addr<Supervisor>,
    pub started: Started,
}

impl Handler<Order> for Roster {
    type Result = ();

    fn handle(&mut self, order: Order, _: &mut Context<Self>) {
        let Order { mode, seats, rated, supervisor, started } = order;
        let mut players = seats.iter().flatten().map(|entrant| entrant.player.id);
        let are_free =
            players.try_for_each(|id| self.check_not_playing(id, &format!("player {id} is")));
        if let Err(failure) = are_free.and(mode.check_open()) {
            return drop(started.send(Err(failure)));
        }
        let mut lineup = Lineup::new(mode, seats, Origin::Server);
        (lineup.terms.rated, lineup.started) = (rated, Some(started));
        self.start(lineup, Some(supervisor));
    }
}

#[derive(Message)]
#[rtype("()")]
pub(crate) struct NotStarted {
    pub(crate) id: MatchId,
    /// `None` if the game's rules were at fault, so that another try would fail too.
    pub(crate) lineup: Option<Box<Lineup>>,
    pub(crate) objections: Vec<Objection>,
}

impl Handler<NotStarted> for Roster {
    type Result = ();

    fn handle(&mut self, NotStarted { id, lineup, objections }: NotStarted, _: &mut Context<Self>) {
        let against = |player| objections.iter().find(|to| to.player.is_none_or(|to| to == player));
        let clients = self.remove(id);
        if let Some(Lineup { mut seats, tickets, invite, started, .. }) =
            lineup.map(|lineup| *lineup)
        {
            invite.and_then(|code| self.used_invites.remove(&code));
            for issued in tickets {
                if issued.members.iter().all(|&member| against(member).is_none()) {
                    self.requeue(issued, &mut seats);
                }
            }
            started.map(|started| started.send(Err(as_told_to_a_server(objections.first()))));
        }
        for client in clients.iter().filter(|client| self.wait(client.player().id).is_none()) {
            let why = match against(client.player().id) {
                Some(Objection { item: Some(item), .. }) => format!("you no longer have `{item}`"),
                Some(Objection { player: Some(_), .. }) => {
                    "you are in another match, or have played one since you asked for this".into()
                }
                _ => "the match could not be started".into(),
            };
            client.refuse(
                ErrorCode::MatchNotStarted.because(format!("{why}; you may queue again")).about(id),
            );
        }
    }
}

fn as_told_to_a_server(objection: Option<&Objection>) -> Failure {
    match objection.map(|objection| (objection.player, &objection.item)) {
        Some((Some(player), Some(item))) => {
            ErrorCode::MatchNotStarted.because(format!("player {player} no longer has `{item}`"))
        }
        Some((Some(player), None)) => ErrorCode::AlreadyInMatch
            .because(format!("player {player} is in another match, or has just ended one")),
        _ => ErrorCode::MatchNotStarted.because("the match could not be started"),
    }
}
