"""The page in Chromium, which imitates a phone, and the code that such a phone would scan."""

import asyncio
from itertools import count

import pytest

from holecards.features.hosting.codes import Role
from holecards.game.actions import Play
from holecards.match.setting_up import Resumption
from holecards.ui.drawing.canvas import HALF_BLOCK
from holecards.ui.drawing.themes import PALETTES
from holecards.ui.sizes import FINGERTIP
from tests.features.hosting.browsers import chromium, needs_a_scanner, needs_chromium
from tests.features.hosting.friends import cards_in
from tests.features.hosting.guests import LOOPBACK, hosting, until
from tests.features.hosting.pages import WITH_PAGE
from tests.matches import records
from tests.ui import parties
from tests.ui.driving import running


def scanned(game):
    """The text of each QR code in the screen's colours. None is read light on dark."""
    import zxingcpp

    rows = []
    for strip in game.strips:
        upper, lower = [], []
        for segment in strip:
            ink, ground = segment.style.color, segment.style.bgcolor
            for character in segment.text:
                upper.append(ink if character == HALF_BLOCK else ground)
                lower.append(ground)
        rows += [upper, lower]
    greys = [[sum(colour.get_truecolor()) // 3 for colour in row] for row in rows]
    assert {0, 255} <= {grey for row in greys for grey in row}
    pixels = b"".join(bytes(grey for grey in row for _ in range(4)) * 4 for row in greys)
    image = memoryview(pixels).cast("B", (4 * len(greys), 4 * len(greys[0])))
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


@needs_a_scanner
@pytest.mark.parametrize("theme", PALETTES)
async def test_the_code_on_the_screen_is_the_invitation(theme):
    host = parties.host("Ann Dad", phones=True, asking="Gran")
    async with running(host, theme=theme) as game:
        await game.sees("Gran would like")
        link = f"http://192.168.1.20:2324/#{host.codes.of(Role.JOIN)}"
        for size in ((80, 24), (160, 50), (48, 42)):
            await game.resize(*size)
            assert scanned(game) == [link]
            assert link in "".join(game.text.split())
        await game.resize(80, 24)
        await game.point_at("Dad")
        assert scanned(game) == [link]  # a code that opens a hand shows only when asked for


async def take_turn(hosted, phone):
    """Play, or else draw, by taps."""
    table, made = hosted.table, hosted.table.timeline.action_count
    can_play = any(
        isinstance(move, Play) for move in table.timeline.seat_view(hosted.state.turn).legal
    )
    await phone.tap(
        r"Play \w" if can_play else r"Draw  ", lambda: table.timeline.action_count > made
    )


@needs_chromium
async def test_a_phone_plays_a_match_by_taps_beside_a_guest_on_ssh_and_always_comes_back(home):
    table = {"options": WITH_PAGE, "served": False}
    async with chromium() as open_phone:
        async with hosting("Bob", target=1, hand_size=3, **table) as hosted:
            [bob], link = await hosted.in_lines("Bob"), hosted.host.link(Role.JOIN)
            phone = await open_phone(link)
            page = phone.page
            await page.locator("#answer").wait_for()
            assert await page.evaluate("document.activeElement.id") != "answer"
            await page.locator("#answer").tap()
            await page.keyboard.type("<i>Gran")
            await page.get_by_role("button", name="Go on").tap()
            await phone.sees("A face for <i>Gran")
            await phone.tap("Choose", then=lambda: hosted.host.door.request)
            first = hosted.host.door.request
            await page.reload()
            await until(lambda: hosted.host.door.request not in (None, first))
            hosted.host.door.let_in(hosted.host.door.request)
            await phone.sees("You have a seat")
            assert await page.locator("#terminal textarea").get_attribute("inputmode") == "none"
            assert (await phone.cell_size())[1] * FINGERTIP.height >= 44

            async def scan_again():
                await page.goto("about:blank")
                await page.goto(link)

            await asyncio.to_thread(hosted.party.deal)
            await bob.hears("Your turn")
            bob.send(hosted.plain_move() + "\n")
            await phone.sees("Your turn")
            assert b"\a" in phone.received
            for come_back in (page.reload, scan_again):
                async with page.expect_websocket():
                    await come_back()
                await until(lambda: set(hosted.state.hands[1]) <= cards_in(phone.text))
            port, [record] = hosted.party.roster.options.web_port, records(home)
        await page.get_by_text("The host has gone").wait_for()

        table["options"] = WITH_PAGE._replace(web_port=port)
        async with hosting(first=Resumption(record.path), **table) as hosted:
            [bob] = await hosted.in_lines("Bob")
            await until(lambda: hosted.party.roster.on_page)
            await page.set_viewport_size({"width": 844, "height": 360})
            await until(lambda: phone.size[0] > 100)
            await asyncio.to_thread(hosted.party.deal)
            for turn in count():
                if hosted.state.turn is None:
                    break
                if hosted.state.turn == 0:
                    await bob.hears("Your turn")
                    made = hosted.table.timeline.action_count
                    bob.send(hosted.plain_move() + "\n")
                    await until(lambda: hosted.table.timeline.action_count > made)  # noqa: B023
                elif turn < 4:
                    await take_turn(hosted, phone)
                else:
                    await phone.tap("Knock  ", then=lambda: phone.find("Play on"))
                    await phone.tap("Knock  ", then=lambda: hosted.state.turn is None)
            await bob.hears("Press enter for a rematch")
            await phone.tap("The result", then=lambda: phone.find("Rematch"))
            await phone.tap("Rematch", then=lambda: hosted.party.roster.want_rematch)
    assert records(home)[0].timeline.state.winner is not None
    assert not phone.errors
    assert all(
        url.split("/")[2] == f"{LOOPBACK}:{port}" and "#" not in url for url in phone.requests
    )


@needs_chromium
async def test_line_mode_in_the_page_is_linked_first_and_is_real_text():
    async with (
        hosting("Felix:normal", options=WITH_PAGE, open_seats=1) as hosted,
        chromium() as open_phone,
    ):
        page = (await open_phone(hosted.host.link(Role.JOIN), locale="de-DE")).page
        await page.get_by_role("link").first.tap()
        log, field = page.get_by_role("log"), page.get_by_role("textbox")
        await log.get_by_text("Wie heißt du?").wait_for()
        await field.fill("<img src=x>")
        await field.press("Enter")
        await log.get_by_text("Du hast einen Platz, <img src=x>").wait_for()
        await until(lambda: hosted.table)
        assert await page.locator("img").count() == 0
