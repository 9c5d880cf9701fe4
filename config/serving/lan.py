"""This computer's addresses on the local network, from its own list of interfaces."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# Bridges and tunnels, which a phone in the room cannot reach. Windows names them by their makers.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec|gpd|cscotun)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect|fortinet",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11", re.IGNORECASE)
# Windows's own hotspot, on a "virtual" adapter that phones do reach.
HOTSPOT = IPv4Network("192.168.137.0/24")


def addresses() -> list[str]:
    found = [
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return likeliest_first(found)


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    ranked = []
    for name, text in interfaces:
        address = IPv4Address(text)
        if not address.is_loopback:
            virtual = bool(VIRTUAL.search(name)) and address not in HOTSPOT
            wired = not WIRELESS.search(name)
            ranked.append((address.is_link_local, virtual, wired, not address.is_private, text))
    return [text for *_, text in sorted(ranked)]
