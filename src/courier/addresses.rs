//! Keeps calls whose URL a player has chosen away from the operator's own network.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::LazyLock;

use ipnet::IpNet;
use reqwest::Url;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};

/// Those set aside for a special purpose, multicast, and the address of Azure's host agent.
const NOT_PUBLIC: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 \
    172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 \
    198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
    ::/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20 4000::/2 8000::/1";

fn is_public(address: IpAddr) -> bool {
    static RANGES: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
        NOT_PUBLIC.split(' ').map(|range| range.parse().expect("it is a range")).collect()
    });
    let address = match address {
        // A network with IPv6 alone reaches IPv4 through this prefix.
        IpAddr::V6(v6) if v6.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            Ipv4Addr::from(v6.to_bits() as u32).into()
        }
        other => other.to_canonical(),
    };
    !RANGES.iter().any(|range| range.contains(&address))
}

/// False if its host is an address that is not public. No resolver is asked about those.
pub(super) fn may_be_public(url: &Url) -> bool {
    url.host_str()
        .is_some_and(|host| host.trim_matches(['[', ']']).parse().ok().is_none_or(is_public))
}

/// The connection goes to the addresses that are checked here, so a name cannot change in between.
pub(super) struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let public: Vec<_> = found.filter(|address| is_public(address.ip())).collect();
            match public.is_empty() {
                true => Err("the name has no public address".into()),
                false => Ok(Box::new(public.into_iter()) as Addrs),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_address_is_known_however_it_is_spelled() {
        let allows = |host: &str| may_be_public(&format!("https://{host}/push").parse().unwrap());
        let private = "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 127.0.0.1. 0 10.1.2.3 172.31.0.1 \
            192.168.1.1 169.254.1.1 100.64.0.1 255.255.255.255 a@10.0.0.1 [::1] [::] [::ffff:10.0.0.1] \
            [::10.0.0.1] [64:ff9b::10.0.0.1] [2002:a00:1::] [fd00::1] [fe80::1] [ff02::1]";
        for host in private.split(' ') {
            assert!(!allows(host), "{host}");
        }
        for host in [
            "push.example.com",
            "172.32.0.1",
            "[2600::1]",
            "[::ffff:11.0.0.1]",
            "[64:ff9b::11.0.0.1]",
        ] {
            assert!(allows(host), "{host}");
        }
    }
}
