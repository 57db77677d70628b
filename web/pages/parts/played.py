"""A card that has been played into a fight or on a monster."""

from markupsafe import Markup

from web.pages.part import Part


class Played(Part, template="parts/played.html"):
    bonus: str
    remark: str
    take_back: Markup
