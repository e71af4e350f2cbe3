//! The socket actor: signs its client in, keeps it to its rate, and passes its requests on.

use std::time::Duration;

use actix::prelude::SendError;
use actix::{
    Actor, ActorContext, ActorFutureExt, AsyncContext, Handler, StreamHandler, WrapFuture,
};
use actix_http::ws::{CloseCode, CloseReason, Message, ProtocolError};
use actix_web::web;
use governor::DefaultDirectRateLimiter;
use tiltyard_actors::duel::{Request, ToDuel};
use tiltyard_actors::protocol::{
    ClientMessage, ErrorCode, Failure, Hello, MatchEnd, Notice, QueueRequest,
};
use tiltyard_actors::roster::{Connect, Disconnect, Join, Leave};
use tiltyard_actors::{Client, Farewell, Roster, Seating, ToClient, limits};
use tiltyard_core::Seat;
use tiltyard_sql::{EndedMatch, MatchId, PlayerId};
use tracing::{debug, info};

use super::transport::SocketContext;
use crate::services::Services;

const REPLACED: CloseCode = CloseCode::Other(4001);
const LOOK_UP_PAUSE: Duration = Duration::from_millis(500);

pub struct Session {
    services: web::Data<Services>,
    stage: Stage,
    seatings: Vec<Seating>,
    rate: Option<DefaultDirectRateLimiter>,
    /// Both since the last heartbeat.
    refusals: u32,
    heard: bool,
    pinged: bool,
}

enum Stage {
    AwaitingHello,
    SignedIn(Client),
    /// Input is read and ignored: closing a connection with unread input resets it, and the client
    /// could lose the frames that say why.
    Closing,
}

impl Session {
    pub fn new(services: web::Data<Services>) -> Self {
        let (rate, stage) = (services.shared.rates.for_new_socket(), Stage::AwaitingHello);
        Self {
            services,
            stage,
            seatings: Vec::new(),
            rate,
            refusals: 0,
            heard: true,
            pinged: false,
        }
    }

    fn receive(&mut self, frame: &str, context: &mut SocketContext) -> Result<(), Failure> {
        match ClientMessage::parse(frame)? {
            ClientMessage::Move(request) => {
                self.ask_duel(request.r#match, Request::Move(request))?
            }
            ClientMessage::Concede(request) => self.ask_duel(request.r#match, Request::Concede)?,
            ClientMessage::Hello(hello) => self.sign_in(hello, context)?,
            ClientMessage::QueueJoin(QueueRequest { mode, loadout }) => {
                let (client, mode) = (self.client()?, self.services.shared.modes.get(&mode)?);
                loadout.iter().try_for_each(|wish| mode.check_loadout(wish))?;
                self.ask_roster(Join { client, mode: mode.clone(), loadout }, context);
            }
            ClientMessage::QueueLeave {} => self.ask_roster(Leave(self.client()?), context),
            ClientMessage::ClockPing(ping) => {
                let server = jiff::Timestamp::now().as_millisecond();
                context.text(Notice::ClockPong { sent: ping.sent, server }.frame());
            }
        }
        Ok(())
    }

    fn client(&self) -> Result<Client, Failure> {
        match &self.stage {
            Stage::SignedIn(client) => Ok(client.clone()),
            _ => Err(ErrorCode::HelloRequired.because("send `Hello` with your token first")),
        }
    }

    fn ask_duel(&self, id: MatchId, request: Request) -> Result<(), Failure> {
        let client = self.client()?;
        let Some(Seating { seat, duel, .. }) =
            self.seatings.iter().find(|seating| seating.id == id)
        else {
            let why = "you have no seat in a live match with this id";
            return Err(ErrorCode::NotYourMatch.because(why).about(id));
        };
        duel.try_send(ToDuel::Request(client, *seat, request)).map_err(|error| match error {
            SendError::Full(_) => {
                ErrorCode::Busy.because("the match has too many moves waiting").about(id)
            }
            SendError::Closed(_) => ErrorCode::MatchOver.because("the match is over").about(id),
        })
    }

    /// Reads no more until the roster has dealt with it, so a socket has one message there at most.
    fn ask_roster<M>(&self, message: M, context: &mut SocketContext)
    where
        M: actix::Message<Result = ()> + Send + 'static,
        Roster: Handler<M>,
    {
        context.wait(self.services.roster.send(message).into_actor(self).map(|_, _, _| ()));
    }

    fn sign_in(&mut self, hello: Hello, context: &mut SocketContext) -> Result<(), Failure> {
        if matches!(self.stage, Stage::SignedIn(_)) {
            return Err(ErrorCode::AlreadySignedIn.because("this socket has said `Hello` already"));
        }
        let (mut resume, most) = (hello.resume.unwrap_or_default(), limits::RESUME_MATCHES);
        if resume.len() > most {
            return Err(ErrorCode::TooLarge.because(format!("`resume` may list {most} matches")));
        }
        let player = self.services.shared.tokens.verify(&hello.token)?;
        let (id, wants_views) = (player.id, hello.views.unwrap_or(false));
        info!(player = %id, "connected");
        let (mailbox, supervisor) =
            (context.address().recipient(), self.services.supervisor.clone());
        let client = Client::new(player, wants_views, mailbox, supervisor);
        self.stage = Stage::SignedIn(client.clone());

        let connected = self.services.roster.send(Connect(client)).into_actor(self);
        context.wait(connected.map(move |live, session, context| {
            // A match that the roster still has sends its own end. Any other's is durable by now.
            resume.retain(|resumed| !live.iter().flatten().any(|live| live == resumed));
            if !resume.is_empty() {
                session.tell_missed_ends(id, resume, context);
            }
        }));
        Ok(())
    }

    fn tell_missed_ends(&self, player: PlayerId, ids: Vec<MatchId>, context: &mut SocketContext) {
        let database = self.services.database.clone();
        let look_up = async move {
            loop {
                match database.ended_among(player, &ids).await {
                    Ok(ended) => return ended,
                    Err(_) => tokio::time::sleep(LOOK_UP_PAUSE).await,
                }
            }
        };
        context.spawn(look_up.into_actor(self).map(move |ended, _, context| {
            for EndedMatch { header, ending, .. } in ended {
                let mut seats = Seat::all(header.players.len()).zip(&header.players);
                let own = seats.find(|(_, seated)| seated.as_ref().is_some_and(|p| p.id == player));
                if let Some((seat, _)) = own {
                    let end = MatchEnd { r#match: header.id, seat, result: ending.into() };
                    context.text(Notice::MatchEnd(end).frame());
                }
            }
        }));
    }

    fn refuse(&self, failure: Failure, context: &mut SocketContext) {
        if let Stage::SignedIn(client) = &self.stage {
            debug!(player = %client.player().id, code = ?failure.code, "refused");
        }
        context.text(Notice::Error(failure).frame());
    }

    fn close(&mut self, code: CloseCode, failure: Option<Failure>, context: &mut SocketContext) {
        if matches!(self.stage, Stage::Closing) {
            return;
        }
        if let Some(failure) = failure {
            self.refuse(failure, context);
        }
        self.sign_out();
        context.close(Some(CloseReason::from(code)));
        context.run_later(limits::CLOSING_TIME, |_, context| context.stop());
    }

    fn sign_out(&mut self) {
        if let Stage::SignedIn(client) = std::mem::replace(&mut self.stage, Stage::Closing) {
            info!(player = %client.player().id, "disconnected");
            self.services.roster.do_send(Disconnect(client));
        }
    }

    /// A client that is sending anyway is not pinged.
    fn heartbeat(&mut self, context: &mut SocketContext) {
        let silent = !std::mem::take(&mut self.heard);
        match (silent, self.pinged) {
            (true, true) => context.stop(),
            (true, false) => context.ping(b""),
            (false, _) => {}
        }
        (self.pinged, self.refusals) = (silent, 0);
    }

    fn is_within_rate(&mut self, context: &mut SocketContext) -> bool {
        if self.rate.as_ref().is_none_or(|rate| rate.check().is_ok()) {
            return true;
        }
        self.refusals += 1;
        let failure = ErrorCode::RateLimited.because("too many messages; this one was dropped");
        match self.refusals {
            ..limits::REFUSALS_BEFORE_CLOSING => self.refuse(failure, context),
            _ => self.close(CloseCode::Policy, Some(failure), context),
        }
        false
    }
}

impl Actor for Session {
    type Context = SocketContext;

    fn started(&mut self, context: &mut SocketContext) {
        context.run_interval(self.services.shared.heartbeat, Self::heartbeat);
        context.run_later(limits::HELLO_TIME, |session, context| {
            if matches!(session.stage, Stage::AwaitingHello) {
                let why = format!("no valid `Hello` came within {:?}", limits::HELLO_TIME);
                let failure = ErrorCode::HelloRequired.because(why);
                session.close(CloseCode::Policy, Some(failure), context);
            }
        });
    }

    fn stopped(&mut self, _: &mut SocketContext) {
        self.sign_out();
    }
}

impl StreamHandler<Result<Message, ProtocolError>> for Session {
    fn handle(&mut self, message: Result<Message, ProtocolError>, context: &mut SocketContext) {
        self.heard = true;
        if matches!(self.stage, Stage::Closing) {
            if matches!(message, Ok(Message::Close(_)) | Err(_)) {
                context.stop();
            }
            return;
        }
        if !matches!(message, Ok(Message::Close(_))) && !self.is_within_rate(context) {
            return;
        }
        match message {
            Ok(Message::Text(frame)) => {
                if let Err(failure) = self.receive(&frame, context) {
                    self.refuse(failure, context);
                }
            }
            Ok(Message::Binary(_)) => {
                self.refuse(ErrorCode::Malformed.because("frames must be text"), context);
            }
            Ok(Message::Ping(payload)) => context.pong(&payload),
            Ok(Message::Close(reason)) => {
                context.close(reason);
                context.stop();
            }
            Ok(Message::Pong(_) | Message::Continuation(_) | Message::Nop) => {}
            Err(ProtocolError::Overflow) => {
                let why = format!("a message may have {} bytes at most", limits::MESSAGE_BYTES);
                self.refuse(ErrorCode::TooLarge.because(why), context);
            }
            Err(error) => {
                self.close(CloseCode::Protocol, Some(ErrorCode::Malformed.because(error)), context);
            }
        }
    }
}

impl Handler<ToClient> for Session {
    type Result = ();

    fn handle(&mut self, message: ToClient, context: &mut SocketContext) {
        match message {
            _ if matches!(self.stage, Stage::Closing) => {}
            ToClient::Frame(frame) => context.text(frame),
            ToClient::Seated(seating) => {
                self.seatings.retain(|old| old.id != seating.id && old.duel.connected());
                self.seatings.push(seating);
            }
            ToClient::Close(Farewell::Reconnect) => self.close(CloseCode::Restart, None, context),
            ToClient::Close(Farewell::Replaced) => {
                let failure = ErrorCode::Replaced.because("this player has connected elsewhere");
                self.close(REPLACED, Some(failure), context);
            }
        }
    }
}
