use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use nix::unistd::{Uid, User};

/// The user that PostgreSQL runs as: our own, unless we are root, as which it will not run.
#[derive(Clone, Copy)]
pub enum Account {
    Own,
    Other { uid: u32, gid: u32 },
}

impl Account {
    /// A database that exists already stays with its owner.
    pub fn for_database(directory: &Path) -> Result<Self> {
        if !Uid::effective().is_root() {
            return Ok(Self::Own);
        }
        if let Ok(existing) = directory.metadata() {
            anyhow::ensure!(
                existing.uid() != 0,
                "PostgreSQL will not run on files that root owns: run `chown -R nobody {}`",
                directory.display()
            );
            return Ok(Self::Other { uid: existing.uid(), gid: existing.gid() });
        }
        let find = |name| User::from_name(name).ok().flatten();
        let user = (["postgres", "nobody"].into_iter().find_map(find)).context(
            "PostgreSQL will not run as root, and there is no user `postgres` or `nobody`",
        )?;
        Ok(Self::Other { uid: user.uid.as_raw(), gid: user.gid.as_raw() })
    }

    pub fn give(self, path: &Path) -> std::io::Result<()> {
        match self {
            Self::Own => Ok(()),
            Self::Other { uid, gid } => chown(path, Some(uid), Some(gid)),
        }
    }

    pub fn command(self, program: &Path) -> Command {
        let mut command = Command::new(program);
        if let Self::Other { uid, gid } = self {
            command.uid(uid).gid(gid);
        }
        command.current_dir("/");
        command
    }
}
