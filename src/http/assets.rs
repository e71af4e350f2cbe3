//! The player client, the console and the page of the API, built from `web/` and compiled in.

use actix_web::http::{Method, header};
use actix_web::{HttpRequest, HttpResponse};

use super::{Answer, not_found};

#[derive(rust_embed::Embed)]
#[folder = "web/dist"]
struct Bundle;

pub async fn serve(request: HttpRequest) -> Answer {
    let (name, caching) = match request.path() {
        _ if !matches!(*request.method(), Method::GET | Method::HEAD) => None,
        "/" => Some(("index.html", "no-cache")),
        "/admin" | "/admin/" => Some(("admin.html", "no-cache")),
        "/docs" => Some(("docs.html", "no-cache")),
        "/sw.js" => Some(("sw.js", "no-cache")),
        // These have their content's hash in their names.
        path if path.starts_with("/assets/") => Some((&path[1..], "max-age=31536000, immutable")),
        _ => None,
    }
    .ok_or_else(|| not_found(request.path()))?;
    let file = Bundle::get(name).ok_or_else(|| not_found(request.path()))?;
    Ok(HttpResponse::Ok()
        .content_type(file.metadata.mimetype())
        .insert_header((header::CACHE_CONTROL, caching))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .body(file.data))
}
