//! Answers other than a value as JSON.

use std::marker::PhantomData;

use actix_web::body::BoxBody;
use actix_web::http::header::{CACHE_CONTROL, ContentType};
use actix_web::{HttpRequest, HttpResponse, Responder};
use schemars::JsonSchema;

use super::openapi::{Describe, Draft};

pub struct NoContent;

impl Responder for NoContent {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        HttpResponse::NoContent().finish()
    }
}

impl Describe for NoContent {
    fn describe(draft: &mut Draft) {
        draft.answers_nothing();
    }
}

/// A `T` that is JSON already.
pub struct Written<T> {
    json: Vec<u8>,
    never_changes: bool,
    of: PhantomData<T>,
}

impl<T> Written<T> {
    pub fn json(json: impl Into<Vec<u8>>) -> Self {
        Self { json: json.into(), never_changes: false, of: PhantomData }
    }

    pub fn for_ever(self) -> Self {
        Self { never_changes: true, ..self }
    }
}

impl<T> Responder for Written<T> {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        let mut response = HttpResponse::Ok();
        if self.never_changes {
            response.insert_header((CACHE_CONTROL, "private, max-age=31536000, immutable"));
        }
        response.content_type(ContentType::json()).body(self.json)
    }
}

impl<T: JsonSchema> Describe for Written<T> {
    fn describe(draft: &mut Draft) {
        draft.answers::<T>();
    }
}
