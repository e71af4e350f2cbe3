//! What stands before every admin route: its key is checked, and its change goes to the audit log.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::{Next, from_fn};
use actix_web::web::ReqData;
use actix_web::{HttpMessage, Route};
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_actors::tournaments::Witness;
use tiltyard_sql::AuditId;
use tiltyard_sql::Role::{self, GameServer, LiveOps, Owner, ReadOnly};
use tracing::warn;

use crate::http::ApiError;
use crate::http::body::{ReadBody, read_payload};
use crate::http::extract::{bearer, services};
use crate::http::openapi::Describe;

#[derive(Clone, Copy)]
pub struct Rule {
    pub roles: &'static [Role],
    audit: Audit,
    body_bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Audit {
    /// The call changes nothing.
    None,
    Whole,
    /// The body may hold a secret, or is stored anyway.
    WithoutBody,
    /// The handler gets a [`Witness`], so that its entry needs no commit of its own.
    WithPoints,
}

pub const ANY: Rule = Rule {
    roles: &[ReadOnly, LiveOps, GameServer, Owner],
    audit: Audit::None,
    body_bytes: limits::ADMIN_BODY_BYTES,
};
pub const LIVE_OPS: Rule = Rule { roles: &[LiveOps, Owner], audit: Audit::Whole, ..ANY };
pub const UPLOAD: Rule =
    Rule { audit: Audit::WithoutBody, body_bytes: limits::CONTENT_BYTES, ..LIVE_OPS };
pub const SERVERS: Rule = Rule { roles: &[LiveOps, GameServer, Owner], ..LIVE_OPS };
pub const POINTS: Rule = Rule { audit: Audit::WithPoints, ..SERVERS };
pub const OWNER: Rule = Rule { roles: &[Owner], ..LIVE_OPS };
pub const OWNER_READS: Rule = Rule { audit: Audit::None, ..OWNER };
pub const OWNER_SECRET: Rule = Rule { audit: Audit::WithoutBody, ..OWNER };

impl Rule {
    pub fn guard(self, route: Route) -> Route {
        route.wrap(from_fn(move |request, next| self.call(request, next)))
    }

    async fn call(
        self,
        mut request: ServiceRequest,
        next: Next<BoxBody>,
    ) -> actix_web::Result<ServiceResponse> {
        let entry = match self.admit(&mut request).await {
            Ok(entry) => entry,
            Err(failure) => return Ok(request.error_response(ApiError(failure))),
        };
        let response = next.call(request).await?;
        let database = &services(response.request()).database;
        if let Some(id) = entry
            && let Err(error) = database.close_audit_entry(id, response.status().as_u16()).await
        {
            warn!(entry = id.0, %error, "the audit log lacks the outcome of a call");
        }
        Ok(response)
    }

    /// The audit log's entry comes first, so that no change can be made without one.
    async fn admit(self, request: &mut ServiceRequest) -> Result<Option<AuditId>, Failure> {
        let services = services(request.request()).clone();
        let caller =
            services.shared.admins.identify(&services.database, bearer(request.request())?).await?;
        if !self.roles.contains(&caller.role) {
            let (own, needed) = (caller.role.name(), names_of(self.roles));
            return Err(ErrorCode::Forbidden
                .because(format!("this key has the role `{own}`, and the call needs {needed}")));
        }
        let bytes = read_payload(request.take_payload(), self.body_bytes).await?;
        let (method, path) = (request.method().as_str(), request.path());
        let body = || String::from_utf8_lossy(&bytes).replace('\0', "\u{FFFD}");
        let mut entry = None;
        match self.audit {
            Audit::None => {}
            Audit::Whole | Audit::WithoutBody => {
                let body = (self.audit == Audit::Whole).then(body);
                entry = Some(
                    services
                        .database
                        .open_audit_entry(&caller.name, method, path, body.as_deref())
                        .await?,
                );
            }
            Audit::WithPoints => {
                request.extensions_mut().insert(Witness {
                    caller: caller.name.clone(),
                    path: path.into(),
                    body: body(),
                });
            }
        }
        request.extensions_mut().insert(caller);
        request.extensions_mut().insert(ReadBody(bytes));
        Ok(entry)
    }
}

/// A handler takes the `Caller` or the [`Witness`] this way.
impl<T: Clone> Describe for ReqData<T> {}

pub fn names_of(roles: &[Role]) -> String {
    Vec::from_iter(roles.iter().map(|role| format!("`{}`", role.name()))).join(" or ")
}
