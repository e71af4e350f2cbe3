//! The bodies of the admin calls about keys, webhooks, modes and notices.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_sql::{
    AdminKey, AuditEntry, AuditId, ContentHash, Role, StoredContent, Topic, Webhook,
};

use super::Mode;

/// Whose key a call has.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Caller {
    pub name: String,
    pub role: Role,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AdminKeys {
    pub keys: Vec<AdminKey>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NewKey {
    #[serde(flatten)]
    pub key: AdminKey,
    /// The bearer token. It is shown this once.
    pub secret: String,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AuditLog {
    /// Newest first.
    pub entries: Vec<AuditEntry>,
    /// The `after` of the next page, if there is one.
    pub next: Option<AuditId>,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct WebhookRequest {
    pub url: String,
    /// Left out, it gets all.
    pub events: Option<Vec<Topic>>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Webhooks {
    pub webhooks: Vec<Webhook>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NewWebhook {
    #[serde(flatten)]
    pub webhook: Webhook,
    /// `whsec_…`, to check signatures with. It is shown this once.
    pub secret: String,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Bulletin {
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ManagedModes {
    pub modes: Vec<ManagedMode>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ManagedMode {
    #[serde(flatten)]
    pub mode: Mode,
    /// The content that this server was started with.
    pub deployed: ContentHash,
    /// The latest that it has had, newest first.
    pub contents: Vec<StoredContent>,
}

/// What is left out stays as it is.
#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct ModeEdit {
    /// One of the mode's `contents`.
    pub content: Option<ContentHash>,
    pub closed: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct ContentUpload {
    /// The text of a content file.
    pub toml: String,
    /// To know it by, such as the file's name.
    pub note: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ContentFile {
    /// As it was uploaded or deployed, comments included.
    pub toml: String,
}
