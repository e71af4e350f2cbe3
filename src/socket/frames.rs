//! Bytes into whole messages: joins fragments, and skips a message that is too large.
//!
//! The library's codec can skip a frame too, but then loses track of the message that it was in.

use std::mem;

use actix_http::ws::{Message, OpCode, Parser, ProtocolError};
use bytes::{Buf, BytesMut};
use tiltyard_actors::limits::MESSAGE_BYTES;
use tokio_util::codec::Decoder;

/// Room for a whole usual message, so that it takes one read. An idle socket keeps no more.
pub const READ_BYTES: usize = 512;

#[derive(Default)]
pub struct Frames {
    unfinished: Unfinished,
    /// What is still to come of a frame that is being skipped.
    skipping: u64,
}

/// The message whose last fragment has yet to come.
#[derive(Default)]
enum Unfinished {
    #[default]
    None,
    Text(BytesMut),
    Refused,
}

impl Frames {
    /// `None` until more bytes come. A fragment that completes nothing is a `Nop`, so that it still
    /// counts against the rate.
    fn next(&mut self, bytes: &mut BytesMut) -> Result<Option<Message>, ProtocolError> {
        let skipped = self.skipping.min(bytes.len() as u64);
        bytes.advance(skipped as usize);
        self.skipping -= skipped;

        let Some(Header { is_last, opcode, length, payload }) = Header::peek(bytes) else {
            return Ok(None);
        };
        let so_far = match (opcode, &self.unfinished) {
            (OpCode::Continue, Unfinished::None) => Err(ProtocolError::ContinuationNotStarted),
            (OpCode::Continue, Unfinished::Text(text)) => Ok(Some(text.len())),
            (OpCode::Continue, Unfinished::Refused) => Ok(None),
            (OpCode::Text | OpCode::Binary, Unfinished::None) => Ok(Some(0)),
            (OpCode::Text | OpCode::Binary, _) => Err(ProtocolError::ContinuationStarted),
            _ if is_last && payload <= 125 => return control(bytes),
            _ => Err(ProtocolError::BadOpCode),
        }?;

        let fits = so_far.map(|so_far| payload <= (MESSAGE_BYTES - so_far) as u64);
        if fits != Some(true) || opcode == OpCode::Binary {
            self.skipping = payload.saturating_add(length);
            self.unfinished = if is_last { Unfinished::None } else { Unfinished::Refused };
            return match fits {
                None => Ok(Some(Message::Nop)),
                Some(false) => Err(ProtocolError::Overflow),
                Some(true) => Ok(Some(Message::Binary(Default::default()))),
            };
        }

        let Some((_, _, fragment)) = Parser::parse(bytes, true, MESSAGE_BYTES)? else {
            return Ok(None);
        };
        let mut text = match mem::take(&mut self.unfinished) {
            Unfinished::Text(text) => text,
            _ => BytesMut::new(),
        };
        text.unsplit(fragment.unwrap_or_default());
        if !is_last {
            self.unfinished = Unfinished::Text(text);
            return Ok(Some(Message::Nop));
        }
        let invalid = |_| std::io::Error::other("a text frame is not UTF-8");
        Ok(Some(Message::Text(text.try_into().map_err(invalid)?)))
    }
}

fn control(bytes: &mut BytesMut) -> Result<Option<Message>, ProtocolError> {
    let Some((_, opcode, payload)) = Parser::parse(bytes, true, MESSAGE_BYTES)? else {
        return Ok(None);
    };
    let payload = payload.unwrap_or_default().freeze();
    Ok(Some(match opcode {
        OpCode::Ping => Message::Ping(payload),
        OpCode::Close => Message::Close(Parser::try_parse_close_payload(&payload)?),
        _ => Message::Pong(payload),
    }))
}

/// Enough of a frame's start to judge it before its payload is kept.
struct Header {
    is_last: bool,
    opcode: OpCode,
    /// Its own, with the mask that a client's frame must have.
    length: u64,
    payload: u64,
}

impl Header {
    fn peek(bytes: &[u8]) -> Option<Self> {
        let (&[first, second], rest) = bytes.split_first_chunk()?;
        let (length, payload) = match second & 0x7F {
            126 => (8, u16::from_be_bytes(*rest.first_chunk()?).into()),
            127 => (14, u64::from_be_bytes(*rest.first_chunk()?)),
            short => (6, short.into()),
        };
        Some(Self { is_last: first & 0x80 != 0, opcode: (first & 0x0F).into(), length, payload })
    }
}

impl Decoder for Frames {
    /// An error is an item, since the socket goes on after a message that was too large.
    type Item = Result<Message, ProtocolError>;
    type Error = std::io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> std::io::Result<Option<Self::Item>> {
        let next = self.next(bytes).transpose();
        match next {
            None => bytes.reserve(READ_BYTES / 2),
            Some(Ok(_) | Err(ProtocolError::Overflow)) => {}
            // Where the next frame begins is now unknown.
            Some(Err(_)) => self.skipping = u64::MAX,
        }
        Ok(next)
    }
}
