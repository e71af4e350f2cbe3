//! A route, together with what the OpenAPI document says of it.

use std::collections::HashMap;

use actix_web::http::Method;
use actix_web::middleware::Compress;
use actix_web::{FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder, Route, web};
use tiltyard_actors::protocol::ErrorCode;
use tiltyard_sql::Role;

use super::Answer;
use super::openapi::{Describe, Draft};

pub struct Endpoint {
    pub method: Method,
    pub path: &'static str,
    pub summary: &'static str,
    /// Those whose admin keys may call it. It has none unless it is an admin's.
    pub roles: &'static [Role],
    /// It goes by the handler's types.
    pub describe: fn(&mut Draft),
    pub route: Route,
}

/// Endpoints under one heading.
pub type Section = (&'static str, Vec<Endpoint>);

macro_rules! methods {
    ($($name:ident $method:ident),*) => {$(
        pub fn $name<F, Args>(path: &'static str, handler: F, summary: &'static str) -> Endpoint
        where
            F: Handler<Args, Output: Responder + Describe + 'static>,
            Args: FromRequest + Describe + 'static,
        {
            let (route, describe) = (web::$name().to(handler), <(Args, F::Output)>::describe);
            Endpoint { method: Method::$method, path, summary, roles: &[], describe, route }
        }
    )*};
}
methods!(get GET, post POST, put PUT, patch PATCH, delete DELETE);

impl Endpoint {
    /// For answers that hold a game's content. actix-web compresses those off this thread.
    pub fn compressed(self) -> Self {
        Self { route: self.route.wrap(Compress::default()), ..self }
    }
}

/// One for each path, in the order in which they come.
pub fn resources(sections: Vec<Section>) -> Vec<Resource> {
    let (mut places, mut routes) = (HashMap::new(), Vec::new());
    for Endpoint { path, route, .. } in sections.into_iter().flat_map(|(_, endpoints)| endpoints) {
        let at = *places.entry(path).or_insert_with(|| {
            routes.push((path, Vec::new()));
            routes.len() - 1
        });
        routes[at].1.push(route);
    }
    let resource = |(path, routes): (&str, Vec<Route>)| {
        let resource = web::resource(path).default_service(web::to(wrong_method));
        routes.into_iter().fold(resource, Resource::route)
    };
    routes.into_iter().map(resource).collect()
}

async fn wrong_method(request: HttpRequest) -> Answer<HttpResponse> {
    let why = format!("{} does not take {}", request.path(), request.method());
    Err(ErrorCode::MethodNotAllowed.because(why).into())
}
