"""How a phone joins."""

from web.pages.markup import qr, wifi_qr
from web.pages.part import Part
from web.pages.screen import Screen
from web.service import Hotspot, service


class Logo(Part, template="parts/logo.html"):
    pass


class Invitation(Part, template="parts/invite.html"):
    """`address` is empty while the table is on no network."""

    hotspot: Hotspot | None
    hotspot_qr: str
    address: str
    qr: str
    code: str


class CannotConnect(Part, template="parts/cannot_connect.html"):
    other_addresses: tuple[str, ...]


def invitation(screen: Screen) -> tuple[Invitation, CannotConnect]:
    hotspot, urls = service().hotspot(), service().join_urls()
    address, *others = [url.partition("/?")[0] for url in urls] or [""]
    codes = Invitation(
        hotspot, wifi_qr(*hotspot) if hotspot else "", address, qr(urls[0]) if urls else "", screen.view.code
    )
    return codes, CannotConnect(tuple(others))
