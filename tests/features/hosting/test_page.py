"""The page's server: whom it answers, what it gives out, and what its codes open."""

import asyncio
import gc
import gzip
import re

import aiohttp
import pytest

from holecards.features.hosting import connections, door, limits
from holecards.features.hosting.codes import Role
from holecards.features.hosting.screens.guest_app import GuestApp
from holecards.features.hosting.web import server
from holecards.match.setting_up import Resumption
from tests.features.hosting.friends import cards_in
from tests.features.hosting.guests import LOOPBACK, hosting, until
from tests.features.hosting.pages import PHONE, WITH_PAGE, on_page
from tests.matches import records

AT_THE_KEYBOARD = WITH_PAGE._replace(keyboard=0)
PROXY = "https://cards.example.org/table"
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


@pytest.fixture(autouse=True)
def _refusing_at_once(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODE_SECONDS", 0)


def port_of(hosted):
    return hosted.party.roster.options.web_port


async def get(hosted, path="/", method="GET", **headers):
    """The status, headers and body for a request that is sent just as it is given."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port_of(hosted))
    headers = {"Host": f"{LOOPBACK}:{port_of(hosted)}"} | headers
    fields = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    writer.write(f"{method} {path} HTTP/1.1\r\n{fields}\r\n".encode())
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    status = int(first.split()[1])
    body = b"" if status == 101 else await reader.read()
    writer.close()
    return status, dict(line.split(": ", 1) for line in lines), body


async def test_a_first_visit_is_small_keeps_to_its_host_and_speaks_the_browsers_language():
    async with hosting(options=WITH_PAGE) as hosted:
        for path in ("/", "/lines"):
            status, headers, body = await get(hosted, path, Accept_Language="fr,de-CH;q=0.8,en")
            assert (status, headers["X-Frame-Options"]) == (200, "DENY")
            policy = headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'; script-src 'self';")
            assert policy.endswith("frame-ancestors 'none'")
            page, size = body.decode(), len(body)
            assert '<html lang="de">' in page
            for name in re.findall(r'(?:src|href)="([\w.]+\.\w+)"', page):
                status, _headers, packed = await get(hosted, f"/{name}", Accept_Encoding="gzip")
                assert (status, gzip.decompress(packed)) == (
                    200,
                    (await get(hosted, f"/{name}"))[2],
                )
                size += len(packed)
            assert "//" not in page
            assert size < 250_000
        body = (await get(hosted))[2].decode().partition("<body")[2]
        assert re.search(r"<(\w+) [^>]*", body)[0].endswith('href="lines"')


async def test_nothing_else_is_served(home, capfd):
    async with hosting(options=WITH_PAGE) as hosted:
        for path in (
            *("/../pyproject.toml", "/%2e%2e/hosting/host_key", "//etc/passwd", "/screen.html"),
            *("/static/js/textual.js", "/terminal.js/", "/?ping=http://elsewhere", "/socket?x"),
        ):
            assert (await get(hosted, path))[0] == 404, path
        assert (await get(hosted, method="POST"))[0] == 405
        assert (await get(hosted, Content_Length=10**9))[0] == 413
        assert (await get(hosted, "/socket"))[0] == 400
        assert (await get(hosted, Cookie="x" * 5000))[0] == 400
    assert (capfd.readouterr(), (home / "logs").exists()) == (("", ""), False)


@pytest.mark.parametrize("url", [None, PROXY])
async def test_who_is_answered(url, monkeypatch):
    async def status(path="/", peer=LOOPBACK, **headers):
        monkeypatch.setattr(connections, "peer_of", lambda _transport: peer)
        return (await get(hosted, path, **headers))[0]

    async with hosting(options=WITH_PAGE._replace(web_url=url)) as hosted:
        own, by_proxy = f"{LOOPBACK}:{port_of(hosted)}", 200 if url else 403
        for near in (
            "192.168.1.31",
            "10.8.0.3",
            "172.20.0.9",
            "100.101.1.2",
            "fd7a:115c::1",
            "::1",
        ):
            assert await status(peer=near) == 200
        for far in ("8.8.8.8", "203.0.113.9", "172.32.0.1", "2001:db8::1", "2a00:1450::1", ""):
            assert await status(peer=far) == await status("/socket", far, **UPGRADE) == 403
        assert (await get(hosted))[2] == b"This table answers only on its own network.\n"
        for header in ("Forwarded", "X_Forwarded_For", "X_Real_IP", "Via"):
            assert await status(**{header: "192.168.1.31"}) == by_proxy
        assert await status(Host=f"localhost:{port_of(hosted)}") == 200
        assert await status(Host="cards.example.org") == by_proxy
        for other in (f"evil.example:{port_of(hosted)}", LOOPBACK, f"{own}.evil.example"):
            assert await status(Host=other) == 403
        assert await status("/socket", Origin=f"http://{own}", **UPGRADE) == 101
        for other in (
            "http://evil.example",
            "null",
            f"http://{LOOPBACK}:1",
            "http://cards.example.org",
        ):
            assert await status("/socket", Origin=other, **UPGRADE) == 403
        through = {"Host": "cards.example.org", "Origin": "https://cards.example.org"}
        assert await status("/socket", **through, **UPGRADE) == (101 if url else 403)
        start = url or f"http://{own}"
        assert hosted.host.link(Role.JOIN) == f"{start}/#{hosted.code(Role.JOIN)}"


async def test_the_limits_on_rate_and_time(monkeypatch):
    monkeypatch.setattr(server, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(server, "REQUESTS_A_SECOND", 1e-9)
    monkeypatch.setattr(server, "HELLO_SECONDS", 0.05)
    async with hosting(options=WITH_PAGE) as hosted, aiohttp.ClientSession() as client:
        address = f"http://{LOOPBACK}:{port_of(hosted)}/socket"
        silent = await client.ws_connect(address)
        assert (await silent.receive()).type is not aiohttp.WSMsgType.TEXT
        monkeypatch.setattr(server, "HELLO_SECONDS", 1000)
        wordy = await client.ws_connect(address)
        await wordy.send_str("[" * 5000)
        assert (await wordy.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        assert [(await get(hosted))[0] for _ in range(2)] == [200, 429]
        monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
        reader, writer = await asyncio.open_connection(LOOPBACK, port_of(hosted))
        writer.write(b"GET / HT")
        assert await reader.read() == b""
        writer.close()


async def test_the_pages_codes_hold_for_one_table_and_only_on_the_page():
    async with hosting(options=WITH_PAGE) as hosted:
        on_the_page = [hosted.code(name, True) for name in ("Ann", None, Role.JOIN)]
        for lasting in (hosted.code("Ann"), hosted.code(None), "", "\x00"):
            guest = await on_page(hosted, [lasting])
            assert await guest.ends() == ""
            assert guest.last("end")["sentence"].startswith("This code opens no seat")
        assert list(map(hosted.opened_by, on_the_page)) == [None, None, Role.JOIN]
    async with hosting(options=WITH_PAGE) as later:
        assert [later.opened_by(code, True) for code in on_the_page] == [None] * 3


async def test_a_newcomer_names_themselves_in_a_field_and_a_second_scan_finds_their_seat(home):
    async with hosting("Ann", options=AT_THE_KEYBOARD) as hosted:
        gran = await on_page(hosted, Role.JOIN, language="it")
        await until(lambda: gran.last("ask"))
        gran.post("answer", "ann")
        await until(lambda: "Qualcuno al tavolo" in gran.last("ask")["problem"])
        for junk in (["stdin"], ["resize", {"width": -1}], ["answer", 3], {"a": 1}, ["focus"]):
            await gran.link.send_json(junk)
        gran.post("answer", "<b>Gran")
        await gran.sees("<b>Gran")
        gran.send("\r")
        request = await hosted.request()
        assert (gran.last("code"), cards_in(gran.text)) == (None, set())
        hosted.host.door.let_in(request)
        code = await until(lambda: gran.last("code"))
        await gran.sees("<b>Gran")
        assert code == hosted.code("<b>Gran", True)
        assert hosted.code("<b>Gran").encode() not in gran.received
        await asyncio.to_thread(hosted.party.deal)
        again = await on_page(hosted, [hosted.code(Role.JOIN), code])
        await until(lambda: set(hosted.state.hands[1]) <= cards_in(again.text))
        await gran.ends()
        assert not gran.last("end")["comesBack"]
    await again.ends()
    assert again.last("end")["comesBack"]
    async with hosting(first=Resumption(records(home)[0].path), options=AT_THE_KEYBOARD) as later:
        assert later.opened_by(code, True) == 1


async def test_the_code_for_a_lost_phone_works_once_and_ends_the_old_phones():
    async with hosting(options=WITH_PAGE) as hosted:
        old_code, old = hosted.code("Ann", True), await on_page(hosted, "Ann", None)
        await old.hears("You have a seat")
        await asyncio.to_thread(hosted.host.code_for_a_phone, 0)
        await old.ends()
        shown = hosted.code("Ann", True)
        new = await on_page(hosted, [shown], None)
        own = await until(lambda: new.last("code"))
        assert [hosted.opened_by(code, True) for code in (old_code, shown, own)] == [None, None, 0]
        await new.answers("who", "Ann: here")


TICKET, OTHER_TICKET = "a1" * 16, "b2" * 16


async def asking_in_lines(hosted):
    gran = await on_page(hosted, Role.JOIN, None, ticket=TICKET)
    await gran.answers("Gran", "The host is being asked")
    return gran


@pytest.mark.parametrize("size", [PHONE, None], ids=["screens", "lines"])
@pytest.mark.parametrize("is_known_dead", [True, False])
async def test_a_phone_that_was_locked_at_the_door_asks_again_by_itself(
    size, is_known_dead, monkeypatch
):
    monkeypatch.setattr(door, "PAUSE_SECONDS", 0)
    async with hosting("Ann", options=AT_THE_KEYBOARD) as hosted:
        gran = await asking_in_lines(hosted)
        first = await hosted.request()
        if is_known_dead:
            await gran.drop()
            await until(lambda: not hosted.host.door.request)
        again = await on_page(hosted, Role.JOIN, size, ticket=TICKET)
        await until(lambda: hosted.host.door.request not in (None, first))
        hosted.host.door.let_in(hosted.host.door.request)
        assert await until(lambda: again.last("code")) == hosted.code("Gran", True)
        assert [player.name for player in hosted.party.roster.players] == ["Ann", "Gran"]


async def test_a_phone_that_was_let_in_while_locked_gets_its_seat_until_it_is_lost():
    async with hosting("Ann", options=AT_THE_KEYBOARD) as hosted:
        gran = await asking_in_lines(hosted)
        hosted.host.door.let_in(await hosted.request())
        await gran.hears("You have a seat")
        for _lost_again in range(2):
            again = await on_page(hosted, Role.JOIN, None, ticket=TICKET)
            await again.hears("You have a seat")
            assert again.last("code") == hosted.code("Gran", True)

        async def is_a_stranger(ticket):
            phone = await on_page(hosted, Role.JOIN, None, ticket=ticket)
            await phone.hears("What is your name?")
            return phone.last("code") is None

        assert await is_a_stranger(OTHER_TICKET)
        await asyncio.to_thread(hosted.host.code_for_a_phone, 1)
        assert await is_a_stranger(TICKET)


async def test_a_phone_that_was_refused_does_not_ask_again_by_itself():
    async with hosting("Ann", options=AT_THE_KEYBOARD) as hosted:
        gran = await asking_in_lines(hosted)
        hosted.host.door.refuse(await hosted.request())
        await gran.ends()
        again = await on_page(hosted, Role.JOIN, None, ticket=TICKET)
        await again.hears("What is your name?")


async def test_a_ticket_keeps_no_app_in_memory():
    def apps():
        gc.collect()
        return sum(isinstance(each, GuestApp) for each in gc.get_objects())

    async with hosting("Ann", options=AT_THE_KEYBOARD) as hosted:
        before = apps()
        gran = await on_page(hosted, Role.JOIN, ticket=TICKET)
        await until(lambda: gran.last("ask"))
        assert apps() == before + 1
        await gran.drop()
        await until(lambda: apps() == before)
