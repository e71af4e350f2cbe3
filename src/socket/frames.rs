//! Bytes into whole messages: joins fragments, and skips a message that is too large.

use actix_http::ws::{Codec, Frame, Item, Message, ProtocolError};
use bytes::{Bytes, BytesMut};
use tiltyard_actors::limits;
use tokio_util::codec::Decoder;

/// Room for a whole usual message, so that it takes one read. An idle socket keeps no more.
pub const READ_BYTES: usize = 512;

pub struct Frames {
    codec: Codec,
    fragments: Fragments,
}

enum Fragments {
    None,
    Text(BytesMut),
    /// The rest of a message that has been refused already.
    Skipping,
}

impl Frames {
    pub fn new() -> Self {
        Self { codec: Codec::new().max_size(limits::MESSAGE_BYTES), fragments: Fragments::None }
    }

    /// A fragment that completes nothing is a `Nop`, so that it still counts against the rate.
    fn join(&mut self, item: Item) -> Result<Message, ProtocolError> {
        let (bytes, is_last) = match item {
            Item::FirstBinary(bytes) => {
                self.fragments = Fragments::Skipping;
                return Ok(Message::Binary(bytes));
            }
            Item::FirstText(bytes) => {
                self.fragments = Fragments::Text(BytesMut::new());
                (bytes, false)
            }
            Item::Continue(bytes) => (bytes, false),
            Item::Last(bytes) => (bytes, true),
        };
        let Fragments::Text(joined) = &mut self.fragments else { return Ok(Message::Nop) };
        if joined.len() + bytes.len() > limits::MESSAGE_BYTES {
            return Err(ProtocolError::Overflow);
        }
        joined.extend_from_slice(&bytes);
        if !is_last {
            return Ok(Message::Nop);
        }
        let whole = joined.split().freeze();
        self.fragments = Fragments::None;
        text(whole)
    }
}

fn text(bytes: Bytes) -> Result<Message, ProtocolError> {
    let invalid = |_| std::io::Error::other("a text frame is not UTF-8");
    Ok(Message::Text(bytes.try_into().map_err(invalid)?))
}

impl Decoder for Frames {
    /// An error is an item, since the socket may go on after it.
    type Item = Result<Message, ProtocolError>;
    type Error = std::io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> std::io::Result<Option<Self::Item>> {
        let message = match self.codec.decode(bytes) {
            Ok(None) => {
                bytes.reserve(READ_BYTES / 2);
                return Ok(None);
            }
            Ok(Some(Frame::Text(bytes))) => text(bytes),
            Ok(Some(Frame::Binary(bytes))) => Ok(Message::Binary(bytes)),
            Ok(Some(Frame::Ping(bytes))) => Ok(Message::Ping(bytes)),
            Ok(Some(Frame::Pong(bytes))) => Ok(Message::Pong(bytes)),
            Ok(Some(Frame::Close(reason))) => Ok(Message::Close(reason)),
            Ok(Some(Frame::Continuation(item))) => self.join(item),
            // The codec does not note the start of a message whose first fragment it skipped.
            Err(ProtocolError::ContinuationNotStarted)
                if matches!(self.fragments, Fragments::Skipping) =>
            {
                Ok(Message::Nop)
            }
            Err(error) => Err(error),
        };
        if matches!(message, Err(ProtocolError::Overflow)) {
            self.fragments = Fragments::Skipping;
        }
        Ok(Some(message))
    }
}
