use crate::database::LONG_CALL_LIMIT;
use crate::{Database, Error};

mod embedded {
    refinery::embed_migrations!("migrations");
}

/// Any fixed number would do. This one spells "tiltyard".
const MIGRATION_LOCK: i64 = 0x7469_6c74_7961_7264;

impl Database {
    /// Applies the migrations that the database lacks. Nodes that start together take turns.
    pub async fn migrate(&self) -> Result<(), Error> {
        self.call(LONG_CALL_LIMIT, async |client| {
            client.execute("SELECT pg_advisory_lock($1)", &[&MIGRATION_LOCK]).await?;
            let mut runner = embedded::migrations::runner().set_grouped(true);
            runner.set_migration_table_name("migrations");
            let program = runner.get_migrations().iter().map(|known| known.version()).max();
            let program = program.unwrap_or_default();
            runner.run_async(&mut ***client).await.map_err(|error| match error.kind() {
                refinery::error::Kind::MissingVersion(found) if found.version() > program => {
                    Error::Newer { database: found.version(), program }
                }
                refinery::error::Kind::DivergentVersion(..) => Error::Unreleased,
                _ => Error::Migration(error.into()),
            })?;
            client.execute("SELECT pg_advisory_unlock($1)", &[&MIGRATION_LOCK]).await?;
            Ok(())
        })
        .await
    }
}
