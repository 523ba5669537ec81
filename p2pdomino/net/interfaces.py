"""This machine's addresses, the one that a neighbour is most likely to reach first."""

import ipaddress
import os
import sys
from collections.abc import Container

import ifaddr

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.wire.addresses import Address, ip_of, is_loopback
from p2pdomino.wire.limits import PORT

Interface = ipaddress.IPv4Interface | ipaddress.IPv6Interface

_VIRTUAL_PREFIXES = (
    "tun",
    "tap",
    "utun",
    "wg",
    "zt",
    "ppp",
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "lxc",
    "lxd",
)
_VIRTUAL_WORDS = ("virtual", "vmnet", "vbox", "vpn", "tailscale", "hyper-v", "podman", "wireguard")


def default_bind() -> str | None:
    """None is every interface."""
    return os.environ.get("P2PDOMINO_BIND", "").strip() or None


def stays_on_loopback(bind: str | None) -> bool:
    return bind is not None and is_loopback(bind)


def lan_interfaces(without: Container[str] = ()) -> list[Interface]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    ranked = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
        wireless = name.startswith("wl") or "wi-fi" in name or "wireless" in name
        for ip in (ip for ip in adapter.ips if ip.nice_name not in without):
            text = ip.ip if isinstance(ip.ip, str) else ip.ip[0]
            interface = ipaddress.ip_interface(f"{text}/{ip.network_prefix}")
            # An IPv6 link-local address means nothing without the neighbour's own interface name.
            if not interface.is_loopback and not (interface.version == 6 and interface.is_link_local):
                rank = interface.is_link_local, virtual, interface.version, not wireless
                ranked.append((rank, interface))
    return [interface for _, interface in sorted(ranked, key=lambda pair: pair[0])]


def reachable_at(bind: str | None) -> list[str]:
    """The addresses at which a listener bound like this answers."""
    ip = ip_of(bind) if bind else None
    if bind and not (ip and ip.is_unspecified):
        return [bind]
    plugged = lan_interfaces(without=_unplugged())
    found = [str(each.ip) for each in plugged if each.version == 4 or ip is None or ip.version == 6]
    return found or ["127.0.0.1"]


def _unplugged() -> set[str]:
    """An adapter can keep its address without a cable, and ifaddr does not say whether it is up."""
    import psutil

    try:
        return {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    except OSError:
        return set()


def unanswered(advice: Phrase) -> Phrase:
    """macOS reports a missing permission just as it does a missing machine, so there both are named."""
    return (
        sentences(
            advice,
            phrase(
                "On a Mac, your terminal also needs the Local Network permission: "
                "see System Settings, Privacy & Security."
            ),
        )
        if sys.platform == "darwin"
        else advice
    )


def invitation(address: Address) -> str:
    # Some shells read square brackets as a pattern.
    typed = f'"{address}"' if ":" in address.host else str(address).removesuffix(f":{PORT}")
    return f"p2pdomino join {typed}"
