//! Settings: the defaults in `config/`, then a file, then the environment, then flags.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use config::{Config, Environment, File, FileFormat};
use serde::{Deserialize, Deserializer};
use tiltyard_actors::{JournalSettings, ModeSettings};

use crate::cli::ServeFlags;
use crate::{names, text_file};

const SERVER_DEFAULTS: &str = include_str!("../config/server.toml");
const MODE_DEFAULTS: &str = include_str!("../config/mode.toml");

/// `config/server.toml` explains each. There is no `Debug`, because some are secrets.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub listen: String,
    pub data_dir: PathBuf,
    pub workers: u16,
    pub log: String,
    pub void_unplayable_matches: bool,
    pub database_url: Option<String>,
    pub redis_url: Option<String>,
    pub public_url: Option<String>,
    #[serde(deserialize_with = "list")]
    pub regions: Vec<String>,
    pub admin_token: Option<String>,
    pub auth: Auth,
    pub push: Push,
    pub socket: Socket,
    pub limits: Limits,
    pub journal: JournalSettings,
    pub postgres: Postgres,
    #[serde(default)]
    pub modes: BTreeMap<String, ModeSettings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Auth {
    pub token_seconds: NonZeroU32,
    pub token_key: Option<String>,
    pub studio: Option<Studio>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Studio {
    pub issuer: String,
    pub audience: String,
    pub key: Option<String>,
    pub jwks_url: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Push {
    pub contact: Option<String>,
    #[serde(deserialize_with = "list")]
    pub private_origins: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Socket {
    pub heartbeat_ms: NonZeroU32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub enabled: bool,
    pub sign_ups_per_minute: NonZeroU32,
    pub sign_up_burst: NonZeroU32,
    pub logins_per_minute: NonZeroU32,
    pub login_burst: NonZeroU32,
    pub guesses_per_hour: NonZeroU32,
    pub guess_burst: NonZeroU32,
    pub messages_per_second: NonZeroU32,
    pub message_burst: NonZeroU32,
    pub writes_per_minute: NonZeroU32,
    pub write_burst: NonZeroU32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Postgres {
    pub search_path: String,
    pub download: bool,
}

impl Settings {
    pub fn load<'a>(flags: ServeFlags, modes: impl Iterator<Item = &'a str>) -> Result<Self> {
        let toml = |text: &str| File::from_str(text, FileFormat::Toml);
        let modes: Vec<_> = modes.collect();
        let mut layers = Config::builder().add_source(toml(SERVER_DEFAULTS));
        for mode in &modes {
            layers = layers.add_source(toml(&format!("[modes.{mode}]\n{MODE_DEFAULTS}")));
        }
        if let Some(path) = &flags.config {
            let file = Config::builder().add_source(toml(&text_file::read(path)?)).build();
            layers = layers.add_source(file.with_context(|| path.display().to_string())?);
        }
        let environment = Environment::with_prefix("TILTYARD").prefix_separator("_");
        let merged = layers
            .add_source(environment.separator("__").ignore_empty(true))
            .set_override_option("data_dir", flags.data_dir)?
            .set_override_option("listen", flags.listen)?
            .set_override_option("database_url", flags.database_url)?
            .set_override_option("redis_url", flags.redis_url)?
            .set_override_option("workers", flags.workers)?
            .build()?;

        for name in merged.get_table("modes").unwrap_or_default().keys() {
            let known = modes.join(", ");
            ensure!(modes.contains(&&**name), "bad setting: `modes.{name}` is not one of: {known}");
        }
        let settings: Self = merged.try_deserialize().context("bad setting")?;
        check_secret("admin_token", &settings.admin_token, 16)?;
        check_secret("auth.token_key", &settings.auth.token_key, 32)?;
        if let Some(studio) = &settings.auth.studio {
            check_secret("auth.studio.key", &studio.key, 32)?;
        }
        ensure!(!settings.regions.is_empty(), "bad setting: `regions` is empty");
        for (at, region) in settings.regions.iter().enumerate() {
            names::check_name("a region", region).context("bad setting: `regions`")?;
            ensure!(
                !settings.regions[..at].contains(region),
                "bad setting: `regions` has {region} twice"
            );
        }
        for (name, mode) in &settings.modes {
            let is_ordered = mode.rating_gap <= mode.max_gap;
            ensure!(
                is_ordered,
                "bad setting: `modes.{name}.max_gap` is less than its `rating_gap`"
            );
        }
        let is_web = |url: &String| url.starts_with("https://") || url.starts_with("http://");
        ensure!(
            settings.public_url.iter().all(is_web),
            "bad setting: `public_url` must begin with https:// or http://"
        );
        ensure!(
            settings
                .push
                .private_origins
                .iter()
                .all(|origin| is_web(origin) && reqwest::Url::parse(origin).is_ok()),
            "bad setting: each of `push.private_origins` must be like https://host:port"
        );
        ensure!(
            settings
                .push
                .contact
                .iter()
                .all(|url| url.starts_with("mailto:") || url.starts_with("https://")),
            "bad setting: `push.contact` must begin with mailto: or https://"
        );
        Ok(settings)
    }
}

/// An environment variable gives a list as names with commas between them.
fn list<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a list of names")]
    enum List {
        Names(Vec<String>),
        Joined(String),
    }
    Ok(match List::deserialize(from)? {
        List::Names(names) => names,
        List::Joined(text) => text.split(',').map(|name| name.trim().into()).collect(),
    })
}

fn check_secret(key: &str, secret: &Option<String>, least: usize) -> Result<()> {
    let long_enough = secret.as_ref().is_none_or(|secret| secret.len() >= least);
    ensure!(long_enough, "bad setting: `{key}` must have at least {least} characters");
    Ok(())
}
