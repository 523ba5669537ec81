import sys
from types import SimpleNamespace

import ifaddr
import psutil
import pytest

import p2pdomino
from p2pdomino import NotAdmitted
from p2pdomino.net.interfaces import reachable_at


def plug_in(monkeypatch, addresses, unplugged=()):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    stats = {name: SimpleNamespace(isup=name not in unplugged) for name in addresses}
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    return adapters


def test_the_join_line_leads_with_the_wifi_address(monkeypatch):
    names = {"lo": "127.0.0.1", "tun0": "192.0.2.1", "docker0": "198.51.100.1", "wlan0": "203.0.113.5"}
    wifi = plug_in(monkeypatch, names)[-1]
    wifi.ips[:0] = [ifaddr.IP((ip, 0, 0), 64, "wlan0") for ip in ("fe80::1", "2001:db8::5")]
    assert reachable_at(None) == ["203.0.113.5", "2001:db8::5", "192.0.2.1", "198.51.100.1"]
    assert reachable_at("192.0.2.1") == ["192.0.2.1"]


def test_a_link_local_address_comes_last(monkeypatch):
    plug_in(monkeypatch, {"Wi-Fi": "169.254.3.4", "Hyper-V Virtual Ethernet Adapter": "192.0.2.1"})
    assert reachable_at(None) == ["192.0.2.1", "169.254.3.4"]


@pytest.mark.parametrize(("unplugged", "shown"), [(["wlan0"], "192.0.2.1"), (["wlan0", "eth0"], "127.0.0.1")])
def test_an_unplugged_adapter_is_not_shown(monkeypatch, unplugged, shown):
    plug_in(monkeypatch, {"wlan0": "203.0.113.5", "eth0": "192.0.2.1"}, unplugged)
    assert reachable_at(None) == [shown]


def test_this_system_gives_an_adapter_one_name_in_both_libraries():
    named = {ip.nice_name for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.ip == "127.0.0.1"}
    assert named and named <= psutil.net_if_stats().keys()


@pytest.mark.parametrize("system", ["darwin", "linux"])
async def test_only_a_mac_is_told_of_the_local_network_permission(monkeypatch, system):
    async def no_route(host, port):
        raise OSError("No route to host")

    monkeypatch.setattr("trio.open_tcp_stream", no_route)
    monkeypatch.setattr("p2pdomino.net.connector.stays_on_loopback", lambda bind: False)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(NotAdmitted, match="No table answers") as refusal:
        async with p2pdomino.connect("192.0.2.7", keep=False):
            pass
    assert ("Local Network" in str(refusal.value)) == (system == "darwin")
