//! The sending half of a socket, with a bounded buffer for what the kernel has no room for.

use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use actix_http::ws::{OpCode, Parser};
use bytes::{Buf, BytesMut};
use tiltyard_actors::{Outbox, limits};
use tokio::io::AsyncWrite;
use tokio::net::tcp::OwnedWriteHalf;
use tracing::info;

/// The longest header of a frame from a server.
const HEADER_BYTES: usize = 10;

pub struct Output(Mutex<State>);

struct State {
    /// `None` once the connection has failed, or been given up.
    writer: Option<OwnedWriteHalf>,
    backlog: BytesMut,
    /// No text may follow a close frame.
    takes_text: bool,
    /// Wakes the socket's own task, which writes the backlog and ends the socket.
    task: Waker,
}

impl Output {
    pub fn new(writer: OwnedWriteHalf, task: Waker) -> Self {
        let (writer, backlog) = (Some(writer), BytesMut::new());
        Self(Mutex::new(State { writer, backlog, takes_text: true, task }))
    }

    /// Sends frames that are encoded already.
    pub fn send(&self, frames: BytesMut) {
        self.state().send(frames);
    }

    pub fn refuse_text(&self) {
        self.state().takes_text = false;
    }

    /// Writes as much of the backlog as the kernel takes. False once the connection is lost.
    pub fn flush(&self) -> bool {
        let mut state = self.state();
        state.flush();
        state.writer.is_some()
    }

    /// Closes the connection, though others may still hold this.
    pub fn hang_up(&self) {
        self.state().give_up();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Outbox for Output {
    fn send_text(&self, text: &[u8]) {
        let mut frame = BytesMut::with_capacity(HEADER_BYTES + text.len());
        Parser::write_message(&mut frame, text, OpCode::Text, true, false);
        let mut state = self.state();
        if state.takes_text {
            state.send(frame);
        }
    }
}

impl State {
    fn send(&mut self, frames: BytesMut) {
        if self.backlog.len() > limits::SEND_BACKLOG_BYTES {
            info!("dropping a client that has stopped reading");
            self.give_up();
        } else if self.writer.is_some() {
            self.backlog.unsplit(frames);
            self.flush();
        }
    }

    fn flush(&mut self) {
        while let (Some(writer), false) = (&mut self.writer, self.backlog.is_empty()) {
            let mut context = Context::from_waker(&self.task);
            match Pin::new(writer).poll_write(&mut context, &self.backlog) {
                Poll::Pending => return,
                // An idle socket keeps no buffer.
                Poll::Ready(Ok(all)) if all == self.backlog.len() => self.backlog = BytesMut::new(),
                Poll::Ready(Ok(some @ 1..)) => self.backlog.advance(some),
                Poll::Ready(Ok(0) | Err(_)) => self.give_up(),
            }
        }
    }

    fn give_up(&mut self) {
        (self.writer, self.backlog) = (None, BytesMut::new());
        self.task.wake_by_ref();
    }
}
