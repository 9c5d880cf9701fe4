"""This computer's addresses on the local network, from its own list of interfaces."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

# Bridges and tunnels, which a phone in the room cannot reach.
VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "virtualbox", "vbox"),
    *("hyper-v", "tun", "utun", "tap", "wg", "tailscale", "zt"),
)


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
            virtual = name.lower().startswith(VIRTUAL)
            ranked.append((address.is_link_local, virtual, not address.is_private, text))
    return [text for *_, text in sorted(ranked)]
