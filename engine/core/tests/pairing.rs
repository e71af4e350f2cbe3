use tiltyard_core::Rng;
use tiltyard_core::pairing::{Member, Shape, Ticket, Widening, pair};

const WIDENING: Widening =
    Widening { gap: 100, step: 50, step_ms: std::num::NonZero::new(5000).unwrap(), max_gap: 500 };
const DUEL: Shape = Shape { teams: 2, team_size: 1 };
const FIVES: Shape = Shape { teams: 2, team_size: 5 };

fn party(size: u8, rating: i32, waited_seconds: u32) -> Ticket {
    Ticket { rating, size, waited_ms: waited_seconds * 1000, takes_bots: false }
}

fn solo(rating: i32, waited_seconds: u32) -> Ticket {
    party(1, rating, waited_seconds)
}

fn matches(shape: Shape, tickets: &[Ticket]) -> Vec<Vec<usize>> {
    let sorted = |members: Vec<Member>| {
        let mut group: Vec<_> = members.iter().map(|member| member.ticket).collect();
        group.sort();
        group
    };
    pair(shape, WIDENING, tickets).into_iter().map(sorted).collect()
}

#[test]
fn a_gap_widens_by_50_every_5_seconds_up_to_500() {
    let gaps = [0, 4999, 5000, 39_999, 40_000, u32::MAX].map(|ms| WIDENING.gap_after(ms));
    assert_eq!(gaps, [100, 100, 150, 450, 500, 500]);
}

#[test]
fn every_ticket_must_accept_the_spread() {
    assert_eq!(matches(DUEL, &[solo(1500, 0), solo(1600, 0)]), [[0, 1]]);
    assert!(matches(DUEL, &[solo(1500, 60), solo(1601, 4)]).is_empty());
    assert_eq!(matches(DUEL, &[solo(1500, 60), solo(1650, 5)]), [[0, 1]]);
    // Each is within 100 of the newest, but not of each other.
    assert!(
        matches(Shape { teams: 3, team_size: 1 }, &[solo(1410, 0), solo(1590, 0), solo(1500, 0)])
            .is_empty()
    );
}

#[test]
fn the_longest_wait_goes_first_even_past_a_nearer_rating() {
    assert_eq!(matches(DUEL, &[solo(1400, 3), solo(1510, 2), solo(1500, 1)]), [[0, 2]]);
    assert_eq!(matches(DUEL, &[solo(1600, 3), solo(1490, 2), solo(1500, 1)]), [[0, 2]]);
}

#[test]
fn an_outlier_blocks_nobody() {
    let mut tickets = vec![solo(2400, 600), solo(1650, 600)];
    tickets.extend((0..10).map(|at| solo(1450 + 10 * at, 0)));
    assert_eq!(matches(FIVES, &tickets), [Vec::from_iter(2..12)]);
}

#[test]
fn the_oldest_of_a_crowd_of_parties_get_those_who_complete_them() {
    let mut tickets: Vec<_> = (0..50).map(|at| party(3, 1450 + at % 25, 1)).collect();
    assert!(matches(FIVES, &tickets).is_empty());
    tickets.extend([party(2, 1500, 0); 2]);
    assert_eq!(matches(FIVES, &tickets), [[0, 1, 50, 51]]);
    tickets.extend([solo(1500, 0); 8]);
    tickets[7].takes_bots = true;
    let expected =
        [vec![0, 1, 50, 51], vec![2, 3, 52, 53, 54, 55], vec![4, 5, 56, 57, 58, 59], vec![6, 7]];
    assert_eq!(matches(FIVES, &tickets), expected);
}

#[test]
fn bots_fill_a_match_around_an_overdue_ticket_and_whoever_fits() {
    let overdue = Ticket { takes_bots: true, ..solo(1500, 10) };
    let tickets = [
        solo(900, 11),
        overdue,
        party(4, 1550, 3),
        party(4, 1520, 2),
        party(4, 1500, 1),
        solo(1410, 0),
    ];
    assert_eq!(matches(FIVES, &tickets), [[1, 2, 3]]);
    assert_eq!(matches(DUEL, &[overdue, solo(1520, 0)]), [[0, 1]]);
}

/// The least difference between the teams' totals over all ways to seat these tickets, if any does.
fn fairest(shape: Shape, tickets: &[Ticket], teams: &mut [(u8, i32)]) -> Option<i32> {
    let Some((ticket, rest)) = tickets.split_first() else {
        let totals = teams.iter().map(|&(_, total)| total);
        return Some(totals.clone().max()? - totals.min()?);
    };
    let with_team = |team: usize| {
        let before = teams[team];
        teams[team] = (before.0 + ticket.size, before.1 + ticket.rating * i32::from(ticket.size));
        let found = (teams[team].0 <= shape.team_size).then(|| fairest(shape, rest, teams));
        teams[team] = before;
        found?
    };
    (0..shape.teams.into()).filter_map(with_team).min()
}

fn fairest_match(shape: Shape, group: &[Ticket]) -> Option<i32> {
    let ratings = group.iter().map(|ticket| ticket.rating);
    let spread = ratings.clone().max()? - ratings.min()?;
    let is_whole =
        group.iter().map(|ticket| usize::from(ticket.size)).sum::<usize>() == shape.seats();
    let is_accepted = group.iter().all(|ticket| spread <= WIDENING.gap_after(ticket.waited_ms));
    (is_whole && is_accepted)
        .then(|| fairest(shape, group, &mut vec![(0, 0); shape.teams.into()]))?
}

#[test]
fn against_trying_everything_matches_are_valid_and_fair_and_none_is_missed() {
    let mut formed = 0;
    for seed in 0..1500 {
        let mut rng = Rng::mulberry32(seed);
        let (teams, team_size) =
            *rng.pick(&[(2, 1), (4, 1), (2, 2), (2, 3), (3, 2), (2, 5), (1, 4)]).unwrap();
        let (shape, width, largest) =
            (Shape { teams, team_size }, 1 + rng.below(600), 1 + rng.below(team_size.into()));
        let lowest = *rng.pick(&[1500, 1500, -200, 3900]).unwrap();
        let any_ticket = |_| {
            party(1 + rng.below(largest) as u8, lowest + rng.below(width) as i32, rng.below(30))
        };
        let mut tickets: Vec<_> = (0..11).map(any_ticket).collect();
        tickets.sort_by_key(|ticket| std::cmp::Reverse(ticket.waited_ms));

        let mut left: Vec<_> = tickets.iter().copied().map(Some).collect();
        // A crowd of parties that fit nowhere, far away, changes how the pool is kept.
        let crowd = if team_size > 2 && seed % 2 == 0 { 60 } else { 0 };
        tickets.splice(..0, vec![party(team_size - 1, 9000, 99); crowd]);
        for members in pair(shape, WIDENING, &tickets) {
            let group: Vec<_> =
                members.iter().map(|member| left[member.ticket - crowd].take().unwrap()).collect();
            let mut seated = vec![(0, 0); teams.into()];
            for (member, ticket) in members.iter().zip(&group) {
                let (size, total) = &mut seated[usize::from(member.team)];
                (*size, *total) =
                    (*size + ticket.size, *total + ticket.rating * i32::from(ticket.size));
            }
            assert!(seated.iter().all(|&(size, _)| size == team_size), "seed {seed}");
            let (found, best) =
                (fairest(shape, &[], &mut seated).unwrap(), fairest_match(shape, &group).unwrap());
            assert!(
                found <= best.max(team_size.into()),
                "seed {seed}: {found}, where {best} is possible"
            );
            formed += 1;
        }
        let left: Vec<_> = left.into_iter().flatten().collect();
        for subset in 1..1u32 << left.len() {
            let group: Vec<_> =
                (0..left.len()).filter(|at| subset >> at & 1 == 1).map(|at| left[at]).collect();
            assert_eq!(fairest_match(shape, &group), None, "seed {seed}");
        }
    }
    assert!(formed > 1500, "{formed}");
}

#[test]
fn a_hundred_players_make_twenty_five_squads() {
    let (shape, mut rng) = (Shape { teams: 25, team_size: 4 }, Rng::mulberry32(3));
    let tickets: Vec<_> = (0..2000)
        .map(|_| party(*rng.pick(&[1, 1, 1, 2, 3, 4]).unwrap(), 1500 + rng.below(100) as i32, 0))
        .collect();
    let found = pair(shape, WIDENING, &tickets);
    let players: usize = tickets.iter().map(|ticket| usize::from(ticket.size)).sum();
    assert!(found.len() + 1 >= players / 100, "{} matches of {players} players", found.len());
    for members in found {
        let mut sizes = [0; 25];
        members
            .iter()
            .for_each(|member| sizes[usize::from(member.team)] += tickets[member.ticket].size);
        assert_eq!(sizes, [4; 25]);
    }
}
