"""The keys that move about in a menu or on a page."""

from functools import partial
from typing import Any

from holecards.ui.input.offers import JOINED, Offer
from holecards.ui.widgets.menu import Menu
from holecards.ui.widgets.painted import Scrolled
from holecards.words.i18n import _

_ALL_THE_WAY = 10**9


def menu_offers(menu: Menu) -> list[Offer]:
    item, page = menu.item, max(2, menu.size.height - 3)
    offers = [
        Offer("item", Menu.click),
        Offer("wheel", Menu.step),
        Offer("up", partial(menu.step, -1), JOINED),
        Offer("down", partial(menu.step, 1), _("move")),
        Offer("page_up", partial(menu.step, -page)),
        Offer("page_down", partial(menu.step, page)),
        Offer("first", partial(menu.step, -_ALL_THE_WAY)),
        Offer("last", partial(menu.step, _ALL_THE_WAY)),
    ]
    if item.change:
        offers.append(Offer("left", partial(menu.change, -1), JOINED))
        offers.append(Offer("right", partial(menu.change, 1), _("change")))
    label = (item.verb or _("choose")) if item.choose else None
    offers.append(Offer("select", menu.choose, label))
    if item.remove:
        offers.append(Offer("delete", item.remove, _("remove")))
    return offers


def scroll_offers(widget: Scrolled[Any]) -> list[Offer]:
    page = max(1, widget.size.height - 1)
    up, down = (JOINED, _("scroll")) if widget.overflows else (None, None)
    return [
        Offer("scroll", widget.scroll_rows),
        Offer("up", partial(widget.scroll_rows, -1), up),
        Offer("down", partial(widget.scroll_rows, 1), down),
        Offer("page_up", partial(widget.scroll_rows, -page)),
        Offer("page_down", partial(widget.scroll_rows, page)),
        Offer("first", partial(widget.scroll_rows, -_ALL_THE_WAY)),
        Offer("last", partial(widget.scroll_rows, _ALL_THE_WAY)),
    ]
