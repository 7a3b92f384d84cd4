import ifaddr

from hushboard.web import addresses


def adapter(name, *ips):
    return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])


ADAPTERS = [
    adapter("lo", "127.0.0.1"),
    adapter("docker0", "172.17.0.1"),
    adapter("eth0", "10.0.0.7", "169.254.3.4", ("fe80::1", 0, 2)),
    adapter("wlan0", "192.168.1.5"),
]


def test_the_home_network_is_offered_first_and_useless_addresses_never(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: ADAPTERS)
    assert addresses.reachable_sites("0.0.0.0", 80) == [
        "http://192.168.1.5:80",
        "http://10.0.0.7:80",
        "http://172.17.0.1:80",
    ]
    assert addresses.own_site("0.0.0.0", 80) == "http://127.0.0.1:80"


def test_on_loopback_the_invitation_says_that_no_phone_can_come():
    sites = addresses.reachable_sites("127.0.0.1", 80)
    invitation = addresses.invitation(sites, "http://127.0.0.1:80", "BCD234")
    assert invitation["reachable"] is False
    assert [link["url"] for link in invitation["links"]] == ["http://127.0.0.1:80/join#BCD234"]
