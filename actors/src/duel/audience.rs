//! The seats' sockets, and what each is told of the match.

use tiltyard_core::{Input, Seat, TurnGame};
use tiltyard_sql::MatchId;

use super::table::Table;
use crate::Client;
use crate::protocol::{
    Finale, Frame, MatchEnd, MatchStart, MatchUpdate, Notice, Presence, SeatClock, ServerMessage,
};

pub(super) type Message<G> =
    ServerMessage<<G as TurnGame>::View, <G as TurnGame>::SeatEvent, <G as TurnGame>::Move>;

pub(super) struct Audience {
    sockets: Vec<Socket>,
    /// By seat, as the followers last heard it.
    presence: Vec<Presence>,
}

#[derive(Clone)]
enum Socket {
    Absent,
    /// It has not been sent the match yet, so updates would mean nothing to it.
    New(Client),
    Following(Client),
}

impl Audience {
    pub(super) fn new(seats: usize) -> Self {
        Self { sockets: vec![Socket::Absent; seats], presence: vec![Presence::Away; seats] }
    }

    pub(super) fn attach(&mut self, seat: Seat, client: Option<Client>) {
        self.sockets[seat.index()] = client.map_or(Socket::Absent, Socket::New);
    }

    /// Tells the followers, if this is news.
    pub(super) fn announce(&mut self, id: MatchId, seat: Seat, presence: Presence) {
        if std::mem::replace(&mut self.presence[seat.index()], presence) != presence {
            for (_, client) in self.followers() {
                client.tell(&Notice::SeatUpdate { r#match: id, seat, presence });
            }
        }
    }

    /// Sends the match as it stands to each new socket.
    pub(super) fn greet<G: TurnGame>(
        &mut self,
        Table { game, play, header, .. }: &Table<G>,
        clocks: impl Fn() -> Vec<SeatClock>,
    ) {
        for (seat, socket) in play.seats().zip(&mut self.sockets) {
            let Socket::New(client) = socket else { continue };
            let start = MatchStart {
                billing: (&**header).into(),
                seat,
                presence: self.presence.clone(),
                seq: play.seq(),
                view: play.view(game, seat),
                legal: play.legal(game, seat),
                clocks: clocks(),
            };
            client.frame(&Message::<G>::MatchStart(start).frame());
            *socket = Socket::Following(client.clone());
        }
    }

    /// Each follower's update for the input that the table has just applied. Nothing is sent.
    pub(super) fn updates<G: TurnGame>(
        &self,
        Table { game, play, header, .. }: &Table<G>,
        input: &Input<G::Move>,
        events: &[G::Event],
        clocks: impl Fn() -> Vec<SeatClock>,
    ) -> Vec<(Client, Frame)> {
        let update = |(seat, client): (Seat, &Client)| {
            let update = MatchUpdate {
                r#match: header.id,
                seq: play.seq(),
                by: input.seat,
                cause: input.cause,
                events: events.iter().filter_map(|event| game.see(event, seat)).collect(),
                legal: play.legal(game, seat),
                clocks: clocks(),
                view: client.wants_views().then(|| play.view(game, seat)),
            };
            (client.clone(), Message::<G>::MatchUpdate(update).frame())
        };
        self.followers().map(update).collect()
    }

    /// Tells each socket the result, once.
    pub(super) fn dismiss(&mut self, finale: &Finale) {
        for (seat, socket) in Seat::all(self.sockets.len()).zip(&mut self.sockets) {
            if let Socket::New(client) | Socket::Following(client) = socket {
                client.leave_seat(finale.r#match);
                client.tell(&Notice::MatchEnd(MatchEnd { finale: finale.clone(), seat }));
                *socket = Socket::Absent;
            }
        }
    }

    fn followers(&self) -> impl Iterator<Item = (Seat, &Client)> {
        Seat::all(self.sockets.len()).zip(&self.sockets).filter_map(|(seat, socket)| match socket {
            Socket::Following(client) => Some((seat, client)),
            _ => None,
        })
    }
}
