"""This machine's network addresses, ranked by how likely a neighbour is to reach them."""

import ipaddress
import os
import re
import socket
import sys
from collections.abc import Container

from p2pdomino.i18n import Phrase, phrase, sentences
from p2pdomino.wire.addresses import Address, ip_of, is_loopback
from p2pdomino.wire.limits import PORT

Interface = ipaddress.IPv4Interface | ipaddress.IPv6Interface

_VIRTUAL_NAME = re.compile(
    r"^(tun|tap|utun|wg|zt|ppp|docker|br-|bridge|veth|virbr|lxc|lxd)"
    r"|virtual|vmnet|vbox|vpn|tailscale|zerotier|hyper-v|podman|wireguard"
    r"|\*"  # Windows' Wi-Fi Direct adapters
)
# Windows names an adapter "Ethernet 2" whatever it is, so VirtualBox's and VPNs' are known by their MAC.
_VIRTUAL_MACS = ("0A-00-27-", "00-FF-")
_WIRELESS_NAME = re.compile(r"^wl|wi-?fi|wireless")


def default_bind() -> str | None:
    """The address to listen on. None is every interface."""
    return os.environ.get("P2PDOMINO_BIND", "").strip() or None


def stays_on_loopback(bind: str | None) -> bool:
    return bind is not None and is_loopback(bind)


def lan_interfaces(without: Container[str] = ()) -> list[Interface]:
    """Best first. `without` names adapters to leave out."""
    import psutil  # A first screen need not wait for it.

    try:
        adapters = psutil.net_if_addrs()
    except OSError:
        return []
    ranked = []
    for name, addresses in adapters.items():
        if name in without:
            continue
        mac = next((each.address.upper() for each in addresses if each.family == psutil.AF_LINK), "")
        virtual = bool(_VIRTUAL_NAME.search(name.lower())) or mac.startswith(_VIRTUAL_MACS)
        wireless = bool(_WIRELESS_NAME.search(name.lower()))
        for each in addresses:
            if each.family not in (socket.AF_INET, socket.AF_INET6):
                continue
            interface = _interface(each.address, each.netmask)
            # An IPv6 link-local address means nothing without the neighbour's own interface name.
            if not interface.is_loopback and not (interface.version == 6 and interface.is_link_local):
                rank = interface.is_link_local, virtual, interface.version, not wireless
                ranked.append((rank, interface))
    return [interface for _, interface in sorted(ranked, key=lambda pair: pair[0])]


def _interface(address: str, netmask: str | None) -> Interface:
    """Windows gives no netmask for IPv6, and `ipaddress` takes one only as a prefix length."""
    ip = address.partition("%")[0]
    prefix = f"/{int(ipaddress.ip_address(netmask)).bit_count()}" if netmask else ""
    return ipaddress.ip_interface(ip + prefix)


def reachable_at(bind: str | None) -> list[str]:
    """The addresses at which a listener bound like this answers."""
    ip = ip_of(bind) if bind else None
    if bind and not (ip and ip.is_unspecified):
        return [bind]
    plugged = lan_interfaces(without=_unplugged())
    found = [str(each.ip) for each in plugged if each.version == 4 or ip is None or ip.version == 6]
    return found or ["127.0.0.1"]


def _unplugged() -> set[str]:
    """An adapter can keep its address without a cable."""
    import psutil

    try:
        return {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    except OSError:
        return set()


def unanswered(advice: Phrase) -> Phrase:
    """macOS reports a missing permission just as it does a missing machine, so there both are named."""
    if sys.platform != "darwin":
        return advice
    permission = phrase(
        "On a Mac, your terminal also needs the Local Network permission: "
        "see System Settings, Privacy & Security."
    )
    return sentences(advice, permission)


def invitation(address: Address) -> str:
    # Some shells read square brackets as a pattern.
    typed = f'"{address}"' if ":" in address.host else str(address).removesuffix(f":{PORT}")
    return f"p2pdomino join {typed}"
