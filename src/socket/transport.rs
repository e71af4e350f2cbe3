//! Runs a [`Session`] on a connection. No other file names `actix-web-actors`.
//!
//! actix-web would stop polling an actor whose client is not reading, timers included. Here the
//! actor is always polled, and [`Output`] drops a client that falls too far behind.

use std::future::{poll_fn, ready};
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use actix::AsyncContext;
use actix_codec::{Encoder, Framed};
use actix_http::body::{BodySize, MessageBody, to_bytes};
use actix_http::{Request, Response, h1, ws};
use actix_web::{ResponseError, web};
use actix_web_actors::ws::WebsocketContext;
use futures_util::{StreamExt, stream};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::ErrorCode;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio_util::codec::FramedRead;

use super::frames::{Frames, READ_BYTES};
use super::output::Output;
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
    let mut incoming = FramedRead::with_capacity(reader, Frames::default(), READ_BYTES);
    incoming.read_buffer_mut().extend_from_slice(&early);
    drop(early);

    let task = poll_fn(|context| Poll::Ready(context.waker().clone())).await;
    let output = Arc::new(Output::new(writer, task));
    let session = Session::new(services, Arc::clone(&output));

    // The context's own decoder reads without bound, so it is given nothing to read.
    let mut actor = pin!(WebsocketContext::with_factory(stream::pending(), |context| {
        let until_broken = incoming.take_while(|read| ready(read.is_ok()));
        context.add_stream(until_broken.filter_map(|read| ready(read.ok())));
        session
    }));
    poll_fn(|context| {
        while output.flush() {
            match std::task::ready!(actor.poll_next_unpin(context)) {
                Some(Ok(control_frames)) => output.send(control_frames.into()),
                _ => break,
            }
        }
        Poll::Ready(())
    })
    .await;
    output.hang_up();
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
