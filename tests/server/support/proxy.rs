use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UnixStream};
use tokio::sync::watch;

use super::Server;

/// A row of one value on the wire, up to the type of that value: an array with no dimensions.
const NO_OBJECTIONS: &[u8] = b"D\0\0\0\x16\0\x01\0\0\0\x0c\0\0\0\0\0\0\0\0";

#[derive(Clone, Copy, PartialEq)]
enum Weather {
    Clear,
    /// Every connection is cut, and new ones are too.
    Down,
    /// The next commit reaches the database, and its connection is cut in place of the answer.
    LosingAnAnswer,
}

/// Stands between a server and another server's private database.
pub struct DatabaseProxy {
    pub url: String,
    weather: Arc<watch::Sender<Weather>>,
}

impl DatabaseProxy {
    pub async fn to(owner: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("postgres://tiltyard@{}/postgres", listener.local_addr().unwrap());
        let socket = owner.postgres_dir().join(".s.PGSQL.5432");
        let weather = Arc::new(watch::Sender::new(Weather::Clear));
        let shared = Arc::clone(&weather);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                if let Ok(database) = UnixStream::connect(&socket).await {
                    tokio::spawn(relay(client, database, Arc::clone(&shared)));
                }
            }
        });
        Self { url, weather }
    }

    pub fn go_down(&self) {
        self.weather.send_replace(Weather::Down);
    }

    pub fn come_back(&self) {
        self.weather.send_replace(Weather::Clear);
    }

    pub fn lose_the_next_commits_answer(&self) {
        self.weather.send_replace(Weather::LosingAnAnswer);
    }

    pub fn has_lost_it(&self) -> bool {
        *self.weather.borrow() == Weather::Clear
    }
}

async fn relay(
    mut client: TcpStream,
    mut database: UnixStream,
    weather: Arc<watch::Sender<Weather>>,
) -> std::io::Result<()> {
    client.set_nodelay(true)?;
    let (mut up, mut down, mut changes) = (vec![0; 65536], vec![0; 65536], weather.subscribe());
    let (mut is_journal, holds) =
        (false, |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|window| window == part));
    while *changes.borrow_and_update() != Weather::Down {
        tokio::select! {
            biased;
            _ = changes.changed() => {}
            read = client.read(&mut up) => {
                let bytes @ [_, ..] = &up[..read?] else { break };
                is_journal |= holds(bytes, b"commit_batch");
                database.write_all(bytes).await?;
            }
            read = database.read(&mut down) => {
                let bytes @ [_, ..] = &down[..read?] else { break };
                let is_verdict = is_journal && holds(bytes, NO_OBJECTIONS);
                if is_verdict && *weather.borrow() == Weather::LosingAnAnswer {
                    weather.send_replace(Weather::Clear);
                    break;
                }
                client.write_all(bytes).await?;
            }
        }
    }
    Ok(())
}
