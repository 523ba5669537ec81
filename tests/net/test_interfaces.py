import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

import p2pdomino
from p2pdomino import NotAdmitted
from p2pdomino.net.interfaces import lan_interfaces, reachable_at


def address(family, text, netmask=None):
    return SimpleNamespace(family=family, address=text, netmask=netmask)


def plug_in(monkeypatch, addresses, unplugged=()):
    adapters = {name: [address(socket.AF_INET, ip, "255.255.255.0")] for name, ip in addresses.items()}
    stats = {name: SimpleNamespace(isup=name not in unplugged) for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    return adapters


def test_the_join_line_leads_with_the_wifi_address(monkeypatch):
    names = {"lo": "127.0.0.1", "tun0": "192.0.2.1", "docker0": "198.51.100.1", "wlan0": "203.0.113.5"}
    wifi = plug_in(monkeypatch, names)["wlan0"]
    wifi[:0] = [
        address(socket.AF_INET6, ip, "ffff:ffff:ffff:ffff::") for ip in ("fe80::1%wlan0", "2001:db8::5")
    ]
    assert reachable_at(None) == ["203.0.113.5", "2001:db8::5", "192.0.2.1", "198.51.100.1"]
    assert reachable_at("192.0.2.1") == ["192.0.2.1"]


def test_a_link_local_address_comes_last(monkeypatch):
    plug_in(monkeypatch, {"Wi-Fi": "169.254.3.4", "vEthernet (Default Switch)": "192.0.2.1"})
    assert reachable_at(None) == ["192.0.2.1", "169.254.3.4"]


@pytest.mark.parametrize(("unplugged", "shown"), [(["wlan0"], "192.0.2.1"), (["wlan0", "eth0"], "127.0.0.1")])
def test_an_unplugged_adapter_is_not_shown(monkeypatch, unplugged, shown):
    plug_in(monkeypatch, {"wlan0": "203.0.113.5", "eth0": "192.0.2.1"}, unplugged)
    assert reachable_at(None) == [shown]


@pytest.mark.parametrize(
    ("name", "mac"),
    [
        ("vEthernet (WSL)", "00-15-5D-01-02-03"),
        ("VMware Network Adapter VMnet8", "00-50-56-C0-00-08"),
        ("Local Area Connection* 2", "02-00-00-01-02-03"),
        ("Ethernet 2", "0A-00-27-00-00-06"),
        ("Local Area Connection", "00-FF-01-02-03-04"),
    ],
)
def test_on_windows_a_virtual_adapter_comes_after_a_cable(monkeypatch, name, mac):
    adapters = plug_in(monkeypatch, {name: "198.51.100.1", "Ethernet": "192.0.2.1", "WLAN": "203.0.113.5"})
    adapters[name].append(address(psutil.AF_LINK, mac))
    adapters["Ethernet"] += [
        address(psutil.AF_LINK, "02-00-00-00-00-01"),
        address(socket.AF_INET6, "2001:db8::5"),
    ]
    assert reachable_at(None) == ["203.0.113.5", "192.0.2.1", "2001:db8::5", "198.51.100.1"]
    assert str(lan_interfaces()[0].network.broadcast_address) == "203.0.113.255"


def test_this_system_gives_an_adapter_one_name_in_both_lists():
    adapters = psutil.net_if_addrs()
    named = {name for name in adapters if any(each.address == "127.0.0.1" for each in adapters[name])}
    assert named and named <= psutil.net_if_stats().keys()
    assert not any(each.is_loopback for each in lan_interfaces())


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
