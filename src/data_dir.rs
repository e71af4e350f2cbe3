//! The directory that one server has to itself.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;
use tiltyard_sql::NodeId;
use uuid::Uuid;

pub struct DataDir {
    path: PathBuf,
    /// The kernel releases it when the process ends, however that happens.
    _lock: File,
}

impl DataDir {
    pub fn lock(path: &Path) -> Result<Self> {
        let path = path::absolute(path).context("bad setting: `data_dir`")?;
        let cannot = || format!("cannot use the data directory {}", path.display());
        create_private_dir(&path).with_context(cannot)?;
        let lock = File::create(path.join("lock")).with_context(cannot)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!(
                "another server is already using the data directory {}: stop it, or choose \
                 another with --data-dir",
                path.display()
            ),
            Err(TryLockError::Error(error)) => Err(error).with_context(cannot),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn node_id(&self) -> Result<NodeId> {
        let text = self.read_or_create("node-id", || Uuid::new_v4().to_string())?;
        Ok(NodeId(text.parse().context("the file node-id in the data directory")?))
    }

    pub fn admin_token(&self) -> Result<String> {
        self.read_or_create("admin-token", || hex::encode(rand::random::<[u8; 32]>()))
    }

    /// A new file is readable by its owner only, and appears whole or not at all.
    fn read_or_create(&self, name: &str, make: impl FnOnce() -> String) -> Result<String> {
        let path = self.path.join(name);
        let stored = match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        if !stored.trim().is_empty() {
            return Ok(stored.trim().to_owned());
        }
        let (value, mut file) = (make(), NamedTempFile::new_in(&self.path)?);
        writeln!(file, "{value}")?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(value)
    }
}

pub fn create_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}
