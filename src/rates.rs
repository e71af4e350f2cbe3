//! The limits that `limits.enabled` lifts.

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_sql::PlayerId;

use crate::settings;

/// An email takes the guesses of this many addresses, so that one cannot lock its owner out.
const GUESSING_ADDRESSES: NonZeroU32 = NonZeroU32::new(10).unwrap();

pub struct Rates {
    sign_ups: Option<DefaultKeyedRateLimiter<IpAddr>>,
    logins: Option<DefaultKeyedRateLimiter<IpAddr>>,
    guesses: Option<DefaultKeyedRateLimiter<(String, IpAddr)>>,
    all_guesses: Option<DefaultKeyedRateLimiter<String>>,
    writes: Option<DefaultKeyedRateLimiter<PlayerId>>,
    messages: Option<Quota>,
}

impl Rates {
    pub fn new(limits: &settings::Limits) -> Self {
        let sign_ups =
            Quota::per_minute(limits.sign_ups_per_minute).allow_burst(limits.sign_up_burst);
        let messages =
            Quota::per_second(limits.messages_per_second).allow_burst(limits.message_burst);
        let writes = Quota::per_minute(limits.writes_per_minute).allow_burst(limits.write_burst);
        let logins = Quota::per_minute(limits.logins_per_minute).allow_burst(limits.login_burst);
        let guesses = Quota::per_hour(limits.guesses_per_hour).allow_burst(limits.guess_burst);
        let all = |of_one: NonZeroU32| of_one.saturating_mul(GUESSING_ADDRESSES);
        let all_guesses =
            Quota::per_hour(all(limits.guesses_per_hour)).allow_burst(all(limits.guess_burst));
        Self {
            all_guesses: limits.enabled.then(|| RateLimiter::keyed(all_guesses)),
            logins: limits.enabled.then(|| RateLimiter::keyed(logins)),
            guesses: limits.enabled.then(|| RateLimiter::keyed(guesses)),
            writes: limits.enabled.then(|| RateLimiter::keyed(writes)),
            sign_ups: limits.enabled.then(|| RateLimiter::keyed(sign_ups)),
            messages: limits.enabled.then_some(messages),
        }
    }

    pub fn allow_sign_up(&self, from: IpAddr) -> Result<(), Failure> {
        allow(&self.sign_ups, &subscriber(from), "too many sign-ups from this address")
    }

    pub fn allow_login(&self, from: IpAddr) -> Result<(), Failure> {
        allow(&self.logins, &subscriber(from), "too many attempts from this address")
    }

    pub fn allow_guess(&self, email: &str, from: IpAddr) -> Result<(), Failure> {
        let refusal = "too many attempts for this email; try again later";
        allow(&self.guesses, &(email.into(), subscriber(from)), refusal)?;
        allow(&self.all_guesses, &email.into(), refusal)
    }

    pub fn allow_write(&self, player: PlayerId) -> Result<(), Failure> {
        allow(&self.writes, &player, "too many calls; try again shortly")
    }

    pub fn for_new_socket(&self) -> Option<DefaultDirectRateLimiter> {
        self.messages.map(RateLimiter::direct)
    }

    /// Forgets those who have their whole allowance again.
    pub fn tidy(&self) {
        self.sign_ups.iter().for_each(tidy);
        self.logins.iter().for_each(tidy);
        self.guesses.iter().for_each(tidy);
        self.all_guesses.iter().for_each(tidy);
        self.writes.iter().for_each(tidy);
    }
}

fn allow<Key: Clone + Eq + Hash>(
    limiter: &Option<DefaultKeyedRateLimiter<Key>>,
    key: &Key,
    refusal: &str,
) -> Result<(), Failure> {
    match limiter {
        Some(limiter) if limiter.check_key(key).is_err() => {
            Err(ErrorCode::RateLimited.because(refusal))
        }
        _ => Ok(()),
    }
}

fn tidy<Key: Clone + Eq + Hash>(limiter: &DefaultKeyedRateLimiter<Key>) {
    limiter.retain_recent();
    limiter.shrink_to_fit();
}

/// One IPv6 subscriber has a whole /64 to choose addresses from.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::subscriber;

    #[test]
    fn addresses_count_by_subscriber() {
        let of = |address: &str| subscriber(address.parse().unwrap());
        assert_eq!(of("2001:db8:0:1::1"), of("2001:db8:0:1:ffff::2"));
        assert_ne!(of("2001:db8:0:1::1"), of("2001:db8:0:2::1"));
        assert_eq!(of("::ffff:192.0.2.1"), of("192.0.2.1"));
        assert_ne!(of("::ffff:192.0.2.1"), of("::ffff:192.0.2.2"));
    }
}
