//! The socket actor: signs its client in, keeps it to its rate, and passes its requests on.

use std::sync::Arc;

use actix::{
    Actor, ActorContext, ActorFutureExt, AsyncContext, Handler, StreamHandler, WrapFuture,
};
use actix_http::ws::{CloseCode, CloseReason, Message, ProtocolError};
use actix_web::web;
use governor::DefaultDirectRateLimiter;
use tiltyard_actors::duel::Request;
use tiltyard_actors::protocol::{ClientMessage, ErrorCode, Failure, Hello, Notice, QueueRequest};
use tiltyard_actors::roster::{Connect, Disconnect, Join, Leave};
use tiltyard_actors::{Client, Farewell, Outbox, Roster, limits};
use tracing::{debug, info};

use super::missed;
use super::output::Output;
use super::transport::SocketContext;
use crate::services::{Services, Shared};

const REPLACED: CloseCode = CloseCode::Other(4001);
const HEARTBEAT_GROUPS: u32 = 100;

pub struct Session {
    services: web::Data<Services>,
    stage: Stage,
    output: Arc<Output>,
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
    pub fn new(services: web::Data<Services>, output: Arc<Output>) -> Self {
        let (rate, stage) = (services.shared.rates.for_new_socket(), Stage::AwaitingHello);
        Self { services, stage, output, rate, refusals: 0, heard: true, pinged: false }
    }

    fn receive(&mut self, frame: &str, context: &mut SocketContext) -> Result<(), Failure> {
        match ClientMessage::parse(frame)? {
            ClientMessage::Move(request) => {
                self.client()?.ask(request.r#match, Request::Move(request))?
            }
            ClientMessage::Concede(request) => {
                self.client()?.ask(request.r#match, Request::Concede)?
            }
            ClientMessage::Hello(hello) => self.sign_in(hello, context)?,
            ClientMessage::QueueJoin(request) => self.join(request, context)?,
            ClientMessage::QueueLeave {} => self.ask_roster(Leave(self.client()?.clone()), context),
            ClientMessage::ClockPing(ping) => {
                let server = jiff::Timestamp::now().as_millisecond();
                self.tell(&Notice::ClockPong { sent: ping.sent, server });
            }
        }
        Ok(())
    }

    fn client(&self) -> Result<&Client, Failure> {
        match &self.stage {
            Stage::SignedIn(client) => Ok(client),
            _ => Err(ErrorCode::HelloRequired.because("send `Hello` with your token first")),
        }
    }

    /// Reads no more until the roster has dealt with it, so a socket has one message there at most.
    fn ask_roster<M>(&self, message: M, context: &mut SocketContext)
    where
        M: actix::Message<Result = ()> + Send + 'static,
        Roster: Handler<M>,
    {
        context.wait(self.services.roster.send(message).into_actor(self).map(|_, _, _| ()));
    }

    /// The fighter is built from what the database holds now. Later messages wait their turn.
    fn join(&self, request: QueueRequest, context: &mut SocketContext) -> Result<(), Failure> {
        let client = self.client()?.clone();
        let mode = Arc::clone(self.services.shared.modes.get(&request.mode)?);
        let read = self.services.profiles.clone().read(client.player().id, request.mode);
        context.wait(read.into_actor(self).map(move |profile, session, context| {
            match profile.and_then(|profile| mode.outfit(request.loadout.as_deref(), &profile)) {
                Ok(outfit) => session.ask_roster(Join { client, mode, outfit }, context),
                Err(failure) => session.refuse(failure),
            }
        }));
        Ok(())
    }

    fn sign_in(&mut self, hello: Hello, context: &mut SocketContext) -> Result<(), Failure> {
        if matches!(self.stage, Stage::SignedIn(_)) {
            return Err(ErrorCode::AlreadySignedIn.because("this socket has said `Hello` already"));
        }
        let (resume, most) = (hello.resume.unwrap_or_default(), limits::RESUME_MATCHES);
        if resume.len() > most {
            return Err(ErrorCode::TooLarge.because(format!("`resume` may list {most} matches")));
        }
        let player = self.services.shared.tokens.verify(&hello.token)?;
        let (id, wants_views) = (player.id, hello.views.unwrap_or(false));
        info!(player = %id, "connected");
        let (mailbox, supervisor) =
            (context.address().recipient(), self.services.supervisor.clone());
        let client = Client::new(player, wants_views, self.output.clone(), mailbox, supervisor);
        self.stage = Stage::SignedIn(client.clone());

        let connected = self.services.roster.send(Connect(client.clone())).into_actor(self);
        context.wait(connected.map(move |_, session, context| {
            let database = session.services.database.clone();
            context.spawn(missed::tell_results(database, client, resume).into_actor(session));
        }));
        Ok(())
    }

    fn tell(&self, notice: &Notice) {
        self.output.send_text(&notice.frame());
    }

    fn refuse(&self, failure: Failure) {
        if let Stage::SignedIn(client) = &self.stage {
            debug!(player = %client.player().id, code = ?failure.code, "refused");
        }
        self.tell(&Notice::Error(failure));
    }

    fn close(&mut self, code: CloseCode, failure: Option<Failure>, context: &mut SocketContext) {
        if matches!(self.stage, Stage::Closing) {
            return;
        }
        if let Some(failure) = failure {
            self.refuse(failure);
        }
        self.sign_out();
        context.close(Some(CloseReason::from(code)));
        context.run_later(limits::CLOSING_TIME, |_, context| context.stop());
    }

    fn sign_out(&mut self) {
        self.output.refuse_text();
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
            ..limits::REFUSALS_BEFORE_CLOSING => self.refuse(failure),
            _ => self.close(CloseCode::Policy, Some(failure), context),
        }
        false
    }
}

impl Actor for Session {
    type Context = SocketContext;

    fn started(&mut self, context: &mut SocketContext) {
        let Shared { started, heartbeat, .. } = *self.services.shared;
        // Sockets beat in a few groups, so that their timers wake the thread only a few times.
        let beat = heartbeat / HEARTBEAT_GROUPS;
        let first = started + beat * (started.elapsed().div_duration_f64(beat) as u32) + heartbeat;
        context.run_interval_at(first, heartbeat, Self::heartbeat);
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
            if matches!(message, Ok(Message::Close(_))) {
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
                    self.refuse(failure);
                }
            }
            Ok(Message::Binary(_)) => {
                self.refuse(ErrorCode::Malformed.because("frames must be text"));
            }
            Ok(Message::Ping(payload)) => context.pong(&payload),
            Ok(Message::Close(reason)) => {
                self.sign_out();
                context.close(reason);
                context.stop();
            }
            Ok(Message::Pong(_) | Message::Continuation(_) | Message::Nop) => {}
            Err(ProtocolError::Overflow) => {
                let why = format!("a message may have {} bytes at most", limits::MESSAGE_BYTES);
                self.refuse(ErrorCode::TooLarge.because(why));
            }
            Err(error) => {
                self.close(CloseCode::Protocol, Some(ErrorCode::Malformed.because(error)), context);
            }
        }
    }
}

impl Handler<Farewell> for Session {
    type Result = ();

    fn handle(&mut self, farewell: Farewell, context: &mut SocketContext) {
        match farewell {
            Farewell::Reconnect => self.close(CloseCode::Restart, None, context),
            Farewell::Replaced => {
                let failure = ErrorCode::Replaced.because("this player has connected elsewhere");
                self.close(REPLACED, Some(failure), context);
            }
        }
    }
}
