//! The socket actor: signs its client in, keeps it to its rate, and passes its requests on.

use std::sync::Arc;
use std::time::Instant;

use actix::{
    Actor, ActorContext, ActorFutureExt, AsyncContext, Handler, StreamHandler, WrapFuture,
};
use actix_http::ws::{CloseCode, CloseReason, Message, ProtocolError};
use actix_web::web;
use governor::DefaultDirectRateLimiter;
use tiltyard_actors::duel::Request;
use tiltyard_actors::protocol::{ClientMessage, ErrorCode, Failure, Hello, Notice};
use tiltyard_actors::roster::{Ask, Connect, Disconnect, Wish};
use tiltyard_actors::{Client, Farewell, Outbox, limits};
use tiltyard_sql::Profile;
use tracing::{debug, info};

use super::entering::Applicant;
use super::missed;
use super::output::Output;
use super::transport::SocketContext;
use crate::auth::Claims;
use crate::services::{Services, Shared};

const REPLACED: CloseCode = CloseCode::Other(4001);
const EVICTED: CloseCode = CloseCode::Other(4003);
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
        let wish = match ClientMessage::parse(frame)? {
            ClientMessage::Move(request) => {
                return self.client()?.ask(request.r#match, Request::Move(request));
            }
            ClientMessage::Concede(of) => return self.client()?.ask(of.r#match, Request::Concede),
            ClientMessage::Hello(hello) => return self.sign_in(hello, context),
            ClientMessage::ClockPing(ping) => {
                let server = jiff::Timestamp::now().as_millisecond();
                self.tell(&Notice::ClockPong { sent: ping.sent, server });
                return Ok(());
            }
            ClientMessage::QueueJoin(request) => {
                return self.apply(|me| me.for_queue(request), context);
            }
            ClientMessage::InviteJoin(request) => {
                return self.apply(|me| me.for_invite(request), context);
            }
            ClientMessage::Rematch(request) => {
                return self.apply(|me| me.for_rematch(request), context);
            }
            ClientMessage::TournamentSync(request) => {
                return self.serve(|me| me.sync_tournament(request), context);
            }
            ClientMessage::RewardsSync {} => return self.serve(Applicant::sync_rewards, context),
            ClientMessage::BalanceUpdate(points) => {
                return self.serve(|me| me.add_points(points), context);
            }
            ClientMessage::QueueLeave {} => Wish::StopWaiting,
            ClientMessage::InviteStart {} => Wish::StartWithBots,
            ClientMessage::RematchDecline(of) => Wish::DeclineRematch(of.r#match),
            ClientMessage::PartyCreate {} => Wish::CreateParty,
            ClientMessage::PartyJoin(request) => Wish::JoinParty(request),
            ClientMessage::PartyLeave {} => Wish::LeaveParty,
            ClientMessage::Watch(of) => Wish::Watch(of.r#match),
            ClientMessage::Unwatch {} => Wish::Unwatch,
        };
        self.ask_roster(wish, context)
    }

    fn client(&self) -> Result<&Client, Failure> {
        match &self.stage {
            Stage::SignedIn(client) => Ok(client),
            _ => Err(ErrorCode::HelloRequired.because("send `Hello` with your token first")),
        }
    }

    /// Reads no more until the roster has dealt with it, so a socket has one message there at most.
    fn ask_roster(&self, wish: Wish, context: &mut SocketContext) -> Result<(), Failure> {
        let asked = self.services.roster.send(Ask(self.client()?.clone(), wish));
        context.wait(asked.into_actor(self).map(|_, _, _| ()));
        Ok(())
    }

    /// For a wish that needs the database first. Later messages wait their turn.
    fn apply<Checked: Future<Output = Result<Wish, Failure>> + 'static>(
        &self,
        check: impl FnOnce(Applicant) -> Checked,
        context: &mut SocketContext,
    ) -> Result<(), Failure> {
        context.wait(check(self.applicant()?).into_actor(self).map(|wish, session, context| {
            match wish.and_then(|wish| session.ask_roster(wish, context)) {
                Ok(()) => {}
                // This node has missed the announcement.
                Err(failure)
                    if matches!(failure.code, ErrorCode::Banned | ErrorCode::InvalidToken) =>
                {
                    session.close(EVICTED, Some(failure), context);
                }
                Err(failure) => session.refuse(failure),
            }
        }));
        Ok(())
    }

    /// For a request that is answered from the database. Later messages wait their turn.
    fn serve<Served: Future<Output = Result<(), Failure>> + 'static>(
        &self,
        answer: impl FnOnce(Applicant) -> Served,
        context: &mut SocketContext,
    ) -> Result<(), Failure> {
        let served = answer(self.applicant()?).into_actor(self);
        context
            .wait(served.map(|served, session, _| {
                served.unwrap_or_else(|failure| session.refuse(failure))
            }));
        Ok(())
    }

    fn applicant(&self) -> Result<Applicant, Failure> {
        Ok(Applicant { services: self.services.clone(), client: self.client()?.clone() })
    }

    fn sign_in(&mut self, hello: Hello, context: &mut SocketContext) -> Result<(), Failure> {
        if matches!(self.stage, Stage::SignedIn(_)) {
            return Err(ErrorCode::AlreadySignedIn.because("this socket has said `Hello` already"));
        }
        let most = limits::RESUME_MATCHES;
        if hello.resume.as_ref().is_some_and(|resume| resume.len() > most) {
            return Err(ErrorCode::TooLarge.because(format!("`resume` may list {most} matches")));
        }
        let Claims { sub, generation, .. } = self.services.shared.tokens.verify(&hello.token)?;
        let (asked_at, read) =
            (Instant::now(), self.services.profiles.clone().read(sub, String::new()));
        context.wait(read.into_actor(self).map(move |profile, session, context| {
            let admit = |found: Profile| {
                Failure::unless_admitted(&found.access, generation).map(|()| found)
            };
            match profile.and_then(admit) {
                Ok(profile) => session.connect(profile, hello, asked_at, context),
                Err(failure) if failure.code == ErrorCode::Unavailable => {
                    session.close(CloseCode::Restart, Some(failure), context);
                }
                Err(failure) => session.close(EVICTED, Some(failure), context),
            }
        }));
        Ok(())
    }

    fn connect(
        &mut self,
        profile: Profile,
        hello: Hello,
        asked_at: Instant,
        context: &mut SocketContext,
    ) {
        let Profile { player, access, .. } = profile;
        info!(player = %player.id, "connected");
        let (wants_views, resume) =
            (hello.views.unwrap_or(false), hello.resume.unwrap_or_default());
        let (mailbox, supervisor) =
            (context.address().recipient(), self.services.supervisor.clone());
        let client = Client::new(
            player,
            access.generation,
            wants_views,
            self.output.clone(),
            mailbox,
            supervisor,
        );
        self.stage = Stage::SignedIn(client.clone());

        let connected = self.services.roster.send(Connect { client: client.clone(), asked_at });
        context.wait(connected.into_actor(self).map(move |_, session, context| {
            let database = session.services.database.clone();
            context.spawn(missed::tell_results(database, client, resume).into_actor(session));
        }));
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
            Farewell::Evicted(failure) => self.close(EVICTED, Some(failure), context),
            Farewell::Replaced => {
                let failure = ErrorCode::Replaced.because("this player has connected elsewhere");
                self.close(REPLACED, Some(failure), context);
            }
        }
    }
}
