//! Runs a [`Session`] on a connection. No other file names `actix-web-actors`.
//!
//! actix-web stops polling an actor whose client is not reading, while the actor's mailbox goes on
//! filling. Here the actor is always polled, and a client that falls too far behind is dropped.

use std::future::{poll_fn, ready};
use std::io;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};

use actix::AsyncContext;
use actix_codec::{Encoder, Framed};
use actix_http::body::{BodySize, MessageBody, to_bytes};
use actix_http::{Request, Response, h1, ws};
use actix_web::{ResponseError, web};
use actix_web_actors::ws::WebsocketContext;
use bytes::{Buf, Bytes, BytesMut};
use futures_util::{Stream, StreamExt, stream};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::ErrorCode;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_util::codec::FramedRead;
use tracing::info;

use super::frames::{Frames, READ_BYTES};
use super::session::Session;
use crate::http::{ApiError, not_found};
use crate::services::Services;

pub type SocketContext = WebsocketContext<Session>;

/// Answers a request for an upgrade, and runs the socket until it closes.
pub async fn upgrade(
    request: Request,
    framed: Framed<TcpStream, h1::Codec>,
    services: web::Data<Services>,
) -> Result<(), actix_web::Error> {
    // Boxed, so that the handshake's buffers are no part of the future that lives on.
    let Ok(Some((stream, early))) = Box::pin(handshake(request, framed)).await else {
        return Ok(());
    };
    let (reader, writer) = stream.into_split();
    let mut incoming = FramedRead::with_capacity(reader, Frames::new(), READ_BYTES);
    incoming.read_buffer_mut().extend_from_slice(&early);
    drop(early);

    // The context's own decoder reads without bound, so it is given nothing to read.
    let outgoing = WebsocketContext::with_factory(stream::pending(), |context| {
        let until_broken = incoming.take_while(|read| ready(read.is_ok()));
        context.add_stream(until_broken.filter_map(|read| ready(read.ok())));
        Session::new(services)
    });
    let mut outgoing = pin!(outgoing);
    let mut output = Output { writer, backlog: BytesMut::new() };
    poll_fn(|context| output.pump(outgoing.as_mut(), context)).await.ok();
    Ok(())
}

/// Returns the connection, and the bytes that followed the request, if it is now a socket.
async fn handshake(
    request: Request,
    framed: Framed<TcpStream, h1::Codec>,
) -> io::Result<Option<(TcpStream, Vec<u8>)>> {
    let accepted = match request.path() {
        "/v1/ws" => ws::handshake(request.head())
            .map_err(|error| ApiError(ErrorCode::Malformed.because(error))),
        other => Err(not_found(other)),
    };
    let is_socket = accepted.is_ok();
    let (head, body) = match accepted {
        Ok(mut response) => response.finish().map_into_boxed_body(),
        Err(error) => Response::from(error.error_response()),
    }
    .into_parts();

    let mut parts = framed.into_parts();
    let size = if is_socket { BodySize::None } else { body.size() };
    parts.codec.encode((head, size).into(), &mut parts.write_buf)?;
    parts.write_buf.extend_from_slice(&to_bytes(body).await.unwrap_or_default());
    tokio::time::timeout(limits::REQUEST_TIME, parts.io.write_all(&parts.write_buf)).await??;
    Ok(is_socket.then(|| (parts.io, parts.read_buf.to_vec())))
}

struct Output<W> {
    writer: W,
    /// What the kernel has had no room for.
    backlog: BytesMut,
}

impl<W: AsyncWrite + Unpin> Output<W> {
    /// Runs the actor and writes what it sends, until it stops or the connection fails.
    fn pump<E>(
        &mut self,
        mut outgoing: Pin<&mut impl Stream<Item = Result<Bytes, E>>>,
        context: &mut Context<'_>,
    ) -> Poll<io::Result<()>> {
        let written = write_some(&mut self.writer, &self.backlog, context)?;
        self.backlog.advance(written);
        if written > 0 && self.backlog.is_empty() {
            self.backlog = BytesMut::new();
        }
        while let Some(Ok(mut bytes)) = std::task::ready!(outgoing.as_mut().poll_next(context)) {
            if self.backlog.is_empty() {
                bytes.advance(write_some(&mut self.writer, &bytes, context)?);
            } else if self.backlog.len() > limits::SEND_BACKLOG_BYTES {
                info!("dropping a client that has stopped reading");
                break;
            }
            self.backlog.extend_from_slice(&bytes);
        }
        Poll::Ready(Ok(()))
    }
}

/// Writes until the kernel takes no more, and returns how many bytes it took.
fn write_some(
    writer: &mut (impl AsyncWrite + Unpin),
    bytes: &[u8],
    context: &mut Context<'_>,
) -> io::Result<usize> {
    let mut written = 0;
    while written < bytes.len() {
        match Pin::new(&mut *writer).poll_write(context, &bytes[written..])? {
            Poll::Ready(0) => return Err(io::ErrorKind::WriteZero.into()),
            Poll::Ready(count) => written += count,
            Poll::Pending => break,
        }
    }
    Ok(written)
}
