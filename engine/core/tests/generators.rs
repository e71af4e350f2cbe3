use tiltyard_core::{Rng, Seed};

fn first_five(mut rng: Rng) -> [u32; 5] {
    [(); 5].map(|()| rng.next_u32())
}

#[test]
fn mulberry32_draws_and_shuffles_as_javascript_does() {
    let cases = [
        (
            0,
            [1144304738, 1416247, 958946056, 627933444, 2007157716],
            [3, 8, 6, 4, 5, 9, 7, 1, 0, 2],
        ),
        (
            42,
            [2581720956, 1925393290, 3661312704, 2876485805, 750819978],
            [0, 7, 3, 5, 2, 1, 8, 9, 4, 6],
        ),
        (
            u32::MAX,
            [3850105811, 813802916, 3073704848, 4054706436, 3630262831],
            [3, 0, 9, 4, 2, 7, 6, 5, 1, 8],
        ),
    ];
    for (seed, draws, shuffled) in cases {
        assert_eq!(first_five(Rng::mulberry32(seed)), draws);
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        Rng::mulberry32(seed).shuffle(&mut items);
        assert_eq!(items, shuffled);
    }
}

#[test]
fn chacha8_is_the_standard_key_stream() {
    let bytes = first_five(Rng::chacha8([0; 32])).map(u32::to_le_bytes).concat();
    assert_eq!(hex::encode(bytes), "3e00ef2f895f40d67f5bb8e81f09a5a12c840ec3");
}

#[test]
fn a_stored_generator_goes_on_where_it_was() {
    for mut rng in [Rng::chacha8([7; 32]), Rng::mulberry32(7)] {
        // Past several of ChaCha's 64-word buffers.
        for _ in 0..200 {
            let mut stored: Rng =
                serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
            assert_eq!(stored.next_u32(), rng.next_u32());
        }
    }
}

#[test]
fn a_seed_stays_out_of_logs() {
    assert_eq!(format!("{:?}", Seed::Secret([0xAB; 32])), "Seed(..)");
}
