//! Messages as Standard Webhooks has them.

use aws_lc_rs::hmac;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, RequestBuilder};
use tiltyard_sql::Delivery;

/// As it is shown to its owner, and as it is stored.
pub fn new_secret() -> (String, [u8; 32]) {
    let key: [u8; 32] = rand::random();
    (format!("whsec_{}", BASE64_STANDARD.encode(key)), key)
}

pub(super) fn request(
    client: &Client,
    Delivery { id, body, url, secret, .. }: &Delivery,
) -> RequestBuilder {
    let (id, now) = (format!("msg_{}", id.simple()), jiff::Timestamp::now().as_second());
    let signature = hmac::sign(
        &hmac::Key::new(hmac::HMAC_SHA256, secret),
        format!("{id}.{now}.{body}").as_bytes(),
    );
    client
        .post(url)
        .header(CONTENT_TYPE, "application/json")
        .header("webhook-id", id)
        .header("webhook-timestamp", now)
        .header("webhook-signature", format!("v1,{}", BASE64_STANDARD.encode(signature)))
        .body(body.clone())
}
