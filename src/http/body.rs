//! What a caller has sent.

use std::future::{Ready, ready};
use std::marker::PhantomData;

use actix_web::dev::Payload;
use actix_web::web::{self, Bytes};
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::StreamExt;
use schemars::JsonSchema;
use serde::Deserializer;
use serde::de::DeserializeOwned;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure};

use super::openapi::{Describe, Draft};
use super::{Answer, ApiError};

/// A `T` as JSON. It is read only once the handler asks, and so never for a caller who is refused.
pub struct Body<T>(Source, PhantomData<T>);

enum Source {
    Coming(Payload),
    Read(Bytes),
}

/// In a request's extensions, if its body has been read for the audit log.
pub struct ReadBody(pub Bytes);

impl<T> Body<T> {
    pub async fn bytes(self, most: usize) -> Result<Bytes, Failure> {
        match self.0 {
            Source::Coming(payload) => read_payload(payload, most).await,
            Source::Read(bytes) => Ok(bytes),
        }
    }
}

impl<T: DeserializeOwned> Body<T> {
    /// No body counts as `{}`.
    pub async fn read(self) -> Result<T, Failure> {
        let bytes = self.bytes(limits::MESSAGE_BYTES).await?;
        let mut json =
            serde_json::Deserializer::from_slice(if bytes.is_empty() { b"{}" } else { &bytes });
        let read = parse(&mut json)?;
        json.end().map_err(|error| ErrorCode::Malformed.because(format!("the body: {error}")))?;
        Ok(read)
    }
}

/// A refusal names the field that is at fault.
pub fn parse<'de, T: DeserializeOwned>(json: impl Deserializer<'de>) -> Result<T, Failure> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let (path, cause) = (error.path(), error.inner().to_string());
        let missing = cause.strip_prefix("missing field `").and_then(|rest| rest.split('`').next());
        let around = path.iter().next().map(|_| path.to_string());
        let parts: Vec<_> = around.as_deref().into_iter().chain(missing).collect();
        let field = (!parts.is_empty()).then(|| parts.join("."));
        Failure { field, ..ErrorCode::Malformed.because(format!("the body: {error}")) }
    })
}

/// Unlike actix-web's extractors, this gives up on a body that never ends.
pub async fn read_payload(mut payload: Payload, most: usize) -> Result<Bytes, Failure> {
    let (time, mut bytes) = (limits::REQUEST_TIME, web::BytesMut::new());
    let reading = async {
        while let Some(chunk) = payload.next().await {
            bytes.extend_from_slice(&chunk.map_err(|error| ErrorCode::Malformed.because(error))?);
            if bytes.len() > most {
                return Err(
                    ErrorCode::TooLarge.because(format!("a body may have {most} bytes at most"))
                );
            }
        }
        Ok(bytes.freeze())
    };
    let late = |_| ErrorCode::Malformed.because(format!("the body took longer than {time:?}"));
    tokio::time::timeout(time, reading).await.map_err(late)?
}

impl<T> FromRequest for Body<T> {
    type Error = ApiError;
    type Future = Ready<Answer<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let source = match request.extensions().get() {
            Some(ReadBody(bytes)) => Source::Read(bytes.clone()),
            None => Source::Coming(payload.take()),
        };
        ready(Ok(Self(source, PhantomData)))
    }
}

impl<T: JsonSchema> Describe for Body<T> {
    fn describe(draft: &mut Draft) {
        draft.takes::<T>();
    }
}
