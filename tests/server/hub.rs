//! The interface that nodes share, with one suite for both of its back ends.

use std::collections::BTreeSet;

use tiltyard_actors::hub::{Hub, Span, Window};
use tiltyard_core::Rng;
use tiltyard_sql::{Bookmark, RankKey, RankMoves, Ranking, Season};

use crate::support::*;

#[tokio::test]
async fn in_process() {
    let hub = Hub::in_process();
    suite(&hub, &hub).await;
}

#[tokio::test]
async fn on_redis() {
    let redis = Redis::started().await;
    let connect =
        async |namespace| Hub::on_redis(&redis.url().parse().unwrap(), namespace).await.unwrap();
    let (hub, peer, stranger) =
        (connect("ours").await, connect("ours").await, connect("theirs").await);
    let overheard = stranger.listen();
    suite(&hub, &peer).await;
    assert!(overheard.is_empty());
    assert_eq!(stranger.window(&ranking("model"), Span::default()).await.unwrap(), None);
}

async fn suite(hub: &Hub, peer: &Hub) {
    an_index_is_an_ordered_set(hub, peer).await;
    an_index_moves_only_from_its_own_bookmark(hub, peer).await;
    listeners_hear_messages_in_order(hub, peer).await;
}

fn ranking(board: &str) -> Ranking {
    Ranking { board: board.into(), season: Season::ALL_TIME }
}

fn bookmark(number: u32) -> Bookmark {
    Bookmark(format!("mark {number}"))
}

/// Few values for each byte, so that keys share long beginnings.
fn any_key(rng: &mut Rng) -> RankKey {
    let byte = |at| if at == 0 { 0x40 } else { *rng.pick(&[0, 0, 0, b'a', 0xFF]).unwrap() };
    RankKey::from_bytes(&std::array::from_fn(byte))
}

async fn an_index_is_an_ordered_set(hub: &Hub, peer: &Hub) {
    let (ranking, mut rng) = (ranking("model"), Rng::mulberry32(7));
    for size in [0, 1, 9000] {
        let mut model: BTreeSet<_> = (0..size).map(|_| any_key(&mut rng)).collect();
        hub.install(&ranking, bookmark(0), model.iter().copied().collect()).await.unwrap();
        for step in 0..12 {
            let keys: Vec<_> = model.iter().copied().collect();
            let anchors = [
                None,
                keys.last().copied(),
                rng.pick(&keys).copied(),
                Some(any_key(&mut rng)),
                Some(RankKey::from_bytes(&[0xFF; 24])),
            ];
            for at in anchors {
                let (before, from) = (rng.below(4) as usize, rng.below(4) as usize);
                let position = at.map_or(0, |at| keys.partition_point(|&key| key < at));
                let skipped = position.saturating_sub(before);
                let wanted = keys[skipped..keys.len().min(position + from)].to_vec();
                let expected =
                    Window { bookmark: bookmark(step), total: keys.len(), skipped, keys: wanted };
                assert_eq!(
                    peer.window(&ranking, Span { at, before, from }).await.unwrap(),
                    Some(expected)
                );
            }
            let went: Vec<_> =
                keys.iter().copied().filter(|_| step == 6 || rng.below(3) == 0).collect();
            let came: BTreeSet<_> = (0..rng.below(size + 2))
                .map(|_| any_key(&mut rng))
                .filter(|key| !model.contains(key))
                .collect();
            model = &(&model - &went.iter().copied().collect()) | &came;
            let moves = RankMoves {
                since: bookmark(step),
                latest: bookmark(step + 1),
                came: Vec::from_iter(came),
                went,
            };
            assert!(hub.advance(&ranking, moves).await.unwrap());
        }
    }
}

async fn an_index_moves_only_from_its_own_bookmark(hub: &Hub, peer: &Hub) {
    let (ranking, key) = (ranking("contested"), any_key(&mut Rng::mulberry32(1)));
    let moves = |since, latest| RankMoves {
        since: bookmark(since),
        latest: bookmark(latest),
        came: vec![key],
        went: vec![],
    };
    let read = async || {
        peer.window(&ranking, Span::default())
            .await
            .unwrap()
            .map(|found| (found.bookmark, found.total))
    };
    assert!(!hub.advance(&ranking, moves(0, 1)).await.unwrap());
    assert_eq!(read().await, None);
    hub.install(&ranking, bookmark(1), Vec::new()).await.unwrap();
    assert!(!hub.advance(&ranking, moves(0, 2)).await.unwrap());
    assert_eq!(read().await, Some((bookmark(1), 0)));
    assert!(peer.advance(&ranking, moves(1, 1)).await.unwrap());
    assert_eq!(read().await, Some((bookmark(1), 1)));
}

async fn listeners_hear_messages_in_order(hub: &Hub, peer: &Hub) {
    let listeners = [hub.listen(), peer.listen()];
    let messages: Vec<_> = (0..=u8::MAX).map(|byte| vec![byte; 3]).collect();
    for message in &messages {
        hub.publish(message.clone()).await.unwrap();
    }
    for mut listener in listeners {
        for message in &messages {
            assert_eq!(
                &tokio::time::timeout(PATIENCE, listener.recv()).await.unwrap().unwrap(),
                message
            );
        }
    }
}
