//! What simulated fights show, as JSON and as a table.

use std::fmt;

use serde::Serialize;

use super::printable;

#[derive(Serialize)]
pub struct Balance {
    pub mode: String,
    pub version: String,
    pub seeds: u32,
    pub duels: u64,
    /// The share of duels that the first seat won.
    pub first_seat_win_rate: f64,
    /// In the game's order.
    pub overall: Vec<Standing>,
    /// Each archetype as `a` against each as `b`, in that order.
    pub matchups: Vec<Matchup>,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    /// Against all archetypes, itself included. A draw is half a win.
    pub win_rate: f64,
}

#[derive(Serialize)]
pub struct Matchup {
    pub a: String,
    pub b: String,
    pub a_wins: u32,
    pub b_wins: u32,
    pub draws: u32,
    pub first_seat_wins: u32,
}

impl Matchup {
    pub fn new(a: &str, b: &str) -> Self {
        Self { a: a.into(), b: b.into(), a_wins: 0, b_wins: 0, draws: 0, first_seat_wins: 0 }
    }

    fn duels(&self) -> u32 {
        self.a_wins + self.b_wins + self.draws
    }

    /// Of `a`.
    pub fn win_rate(&self) -> f64 {
        (f64::from(self.a_wins) + f64::from(self.draws) / 2.0) / f64::from(self.duels())
    }
}

impl Balance {
    pub fn new(mode: &str, version: &str, seeds: u32, matchups: Vec<Matchup>) -> Self {
        let total =
            |of: fn(&Matchup) -> u32| matchups.iter().map(|m| u64::from(of(m))).sum::<u64>();
        let duels = total(Matchup::duels);
        let standing = |row: &[Matchup]| Standing {
            name: row[0].a.clone(),
            win_rate: row.iter().map(Matchup::win_rate).sum::<f64>() / row.len() as f64,
        };
        Self {
            mode: mode.into(),
            version: version.into(),
            seeds,
            duels,
            first_seat_win_rate: total(|m| m.first_seat_wins) as f64 / duels as f64,
            overall: matchups.chunks(matchups.len().isqrt().max(1)).map(standing).collect(),
            matchups,
        }
    }

    /// Each archetype with its matchups.
    pub fn rows(&self) -> impl Iterator<Item = (&Standing, &[Matchup])> {
        self.overall.iter().zip(self.matchups.chunks(self.overall.len().max(1)))
    }

    pub fn summary(&self) -> String {
        let Self { mode, version, seeds, duels, .. } = self;
        let first = percent(self.first_seat_win_rate);
        format!(
            "{duels} duels of {mode}, rule version {version}: {seeds} seeds from both sides. \
             The first seat won {first:.1}%."
        )
    }
}

pub fn percent(share: f64) -> f64 {
    share * 100.0
}

/// Strongest first, with the percentage won against each column's archetype.
impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows: Vec<_> = self.rows().enumerate().collect();
        rows.sort_by(|(_, (one, _)), (_, (other, _))| other.win_rate.total_cmp(&one.win_rate));
        let width = self.overall.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
        write!(f, "    {:width$}  wins %", "")?;
        (1..=rows.len()).try_for_each(|rank| write!(f, "{rank:4}"))?;
        for (rank, (_, (Standing { name, win_rate }, matchups))) in (1..).zip(&rows) {
            write!(f, "\n{rank:2}. {:width$}  {:6.1}", printable(name), percent(*win_rate))?;
            for &(column, _) in &rows {
                write!(f, "{:4.0}", percent(matchups[column].win_rate()))?;
            }
        }
        write!(f, "\n\n{}", self.summary())
    }
}

#[derive(Serialize)]
pub struct Difficulties {
    pub encounters: Vec<Difficulty>,
}

/// How the AI does in the player's seat.
#[derive(Serialize)]
pub struct Difficulty {
    id: String,
    fights: u32,
    wins: u32,
    /// As the content gives it.
    rating: u16,
    /// What the wins imply, if the AI is rated 1500. Null if it won all or none.
    measured_rating: Option<i32>,
}

impl Difficulty {
    pub fn new(id: &str, rating: u16, fights: u32, wins: u32) -> Self {
        let elo = 1500.0 + 400.0 * (f64::from(fights - wins) / f64::from(wins)).log10();
        let measured_rating = elo.is_finite().then_some(elo.round() as i32);
        Self { id: id.into(), fights, wins, rating, measured_rating }
    }
}

impl fmt::Display for Difficulties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.encounters.iter().map(|row| row.id.chars().count()).max().unwrap_or(0);
        write!(f, "{:width$}  wins %  rating  measured", "")?;
        for Difficulty { id, fights, wins, rating, measured_rating } in &self.encounters {
            let won = percent(f64::from(*wins) / f64::from(*fights));
            let measured = measured_rating.map_or("-".into(), |rating| rating.to_string());
            write!(f, "\n{:width$}  {won:6.1}  {rating:6}  {measured:>8}", printable(id))?;
        }
        Ok(())
    }
}
