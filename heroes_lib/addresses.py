"""Clients' IP addresses. Each counts as itself, however it was spelled."""

import re
from ipaddress import IPv6Address, IPv6Network, ip_address

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


def plain_address(spelled: str) -> str:
    """The address without quotes, brackets or port. Empty if it is none.

    >>> plain_address("[::FFFF:203.0.113.7]:443")
    '203.0.113.7'
    """
    spelled = spelled.strip(' "')
    if match := _WITH_PORT.fullmatch(spelled):
        spelled = match[1] or match[2]
    try:
        address = ip_address(spelled)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or IPv6Address(int(address))
    return str(address)


def network_of(spelled: str) -> str:
    """What one household holds: an IPv4 address, or a whole /64 of IPv6.

    >>> network_of("2001:db8::1")
    '2001:db8::/64'
    """
    address = plain_address(spelled)
    return str(IPv6Network((address, 64), strict=False)) if ":" in address else address or "unknown"
