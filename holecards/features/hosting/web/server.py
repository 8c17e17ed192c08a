"""The page's server. It shares its loop, its limits and its sessions with ssh."""

import asyncio
import logging
import socket
from contextlib import suppress

from aiohttp import WSMsgType, web

from holecards.base.i18n import N_, Voice, _, speaking
from holecards.features.hosting import limits
from holecards.features.hosting.codes import Holder, Role
from holecards.features.hosting.connections import Connection, Connections
from holecards.features.hosting.door import Door
from holecards.features.hosting.network import Listener
from holecards.features.hosting.session import LEFT
from holecards.features.hosting.web.guards import Guard
from holecards.features.hosting.web.pages import language_of, read_contents
from holecards.features.hosting.web.session import NO_CODE, Hello, PageSession, goodbye

HELLO_SECONDS = 5  # for a socket to show a code
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 20, 100  # from one address
LONGEST_HEADER, MOST_HEADERS = 4096, 50
LONGEST_MESSAGE = 4096
MOST_TICKETS = 64  # browsers that are known again; see `Hello.ticket`

_HEADERS = {
    "Server": "HoleCards",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

# aiohttp would write each bad request over the host's screen.
_LOG = logging.Logger("page")
_LOG.addHandler(logging.NullHandler())


class PageServer:
    def __init__(
        self, door: Door, connections: Connections, listener: Listener, url: str | None
    ) -> None:
        """It reads all its files now."""
        self._door, self._connections = door, connections
        self._guard, self._contents = Guard(listener.addresses, listener.port, url), read_contents()
        self._allowances: dict[str, limits.Allowance] = {}
        self._by_ticket: dict[str, PageSession] = {}  # each browser's latest, the oldest first

    async def listen(self, listener: socket.socket) -> asyncio.Server:
        protocols = web.Server(
            self._answer,
            logger=_LOG,
            access_log=None,
            max_line_size=LONGEST_HEADER,
            max_field_size=LONGEST_HEADER,
            max_headers=MOST_HEADERS,
            lingering_time=0,
            auto_decompress=False,
        )
        return await asyncio.get_running_loop().create_server(protocols, sock=listener)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = self._connections.at(request.get_extra_info("socket"))
        language = language_of(request.headers.get("Accept-Language", ""))
        if refusal := self._guard.refusal(
            connection.address if connection else "", request.headers
        ):
            return _sentence(403, refusal, language)
        assert connection is not None
        if not self._allows(connection.address):
            return _sentence(429, N_("Too many requests. Try again in a moment."), language)
        if request.method not in ("GET", "HEAD"):
            return _sentence(405, N_("This table takes nothing by that way."), language)
        if request.body_exists:
            return _sentence(413, N_("This table takes nothing by that way."), language)
        if request.raw_path == "/socket":
            return await self._attend(request, connection, language)
        # With a query, the terminal's script would call whatever address that names.
        if (content := self._contents.get((request.raw_path, language))) is None:
            return _sentence(404, N_("There is no such page. Scan the host's screen."), language)
        headers = _HEADERS | {"Content-Security-Policy": self._guard.policy(request.host)}
        is_packed = "gzip" in request.headers.get("Accept-Encoding", "")
        if is_packed:
            headers["Content-Encoding"] = "gzip"
        body = content.packed if is_packed else content.plain
        return _closing(
            web.Response(body=body, content_type=content.kind, charset="utf-8", headers=headers)
        )

    def _allows(self, address: str) -> bool:
        if address not in self._allowances:
            in_use = {key: each for key, each in self._allowances.items() if not each.is_unused}
            new = limits.Allowance(REQUESTS_A_SECOND, REQUESTS_AT_ONCE)
            self._allowances = in_use | {address: new}
        return self._allowances[address].take()

    async def _attend(
        self, request: web.BaseRequest, connection: Connection, language: str
    ) -> web.StreamResponse:
        """Serve a socket, whose first message holds its codes."""
        link = web.WebSocketResponse(
            timeout=1,
            heartbeat=2 * limits.KEEPALIVE_SECONDS,
            compress=False,
            max_msg_size=LONGEST_MESSAGE,
        )
        link.headers["Server"] = _HEADERS["Server"]
        if not link.can_prepare(request):
            return _sentence(400, N_("This table takes nothing by that way."), language)
        connection.end_unless_seated(HELLO_SECONDS)
        with suppress(ConnectionError):
            await link.prepare(request)
            first = await link.receive()
            hello = Hello.read(first.data) if first.type is WSMsgType.TEXT else None
            if hello and hello.language:
                language = language_of(hello.language)
            if hello and (opened := self._opened_by(hello.codes)):
                session = self._session_for(hello, *opened, connection.address)
                await self._serve(link, connection, session, language)
            elif hello:
                await asyncio.sleep(limits.WRONG_CODE_SECONDS)
                with speaking(Voice(language)):
                    await link.send_json(goodbye(_(NO_CODE), comes_back=False))
            await link.close()
        return _closing(link)

    def _session_for(self, hello: Hello, code: str, holder: Holder, address: str) -> PageSession:
        """A phone that was locked at the door goes on: with its request, or to its new seat."""
        before = self._by_ticket.pop(hello.ticket, None)
        wish = None
        if before and holder is Role.JOIN:
            before.end(LEFT)  # its socket may not yet be known to be dead
            code, holder = self._opened_by([code, before.code]) or (code, holder)
            wish = before.open_wish
        session = PageSession(self._door, code, holder, address, hello, wish)
        if hello.ticket:
            self._by_ticket[hello.ticket] = session
            if len(self._by_ticket) > MOST_TICKETS:
                del self._by_ticket[next(iter(self._by_ticket))]
        return session

    async def _serve(
        self,
        link: web.WebSocketResponse,
        connection: Connection,
        session: PageSession,
        language: str,
    ) -> None:
        connection.has_code = True
        connection.sessions.append(session)
        try:
            await session.run(link, language)
        finally:
            connection.sessions.remove(session)
            connection.end_unless_seated(1)

    def _opened_by(self, codes: list[str]) -> tuple[str, Holder] | None:
        """Of a scanned code and those given earlier, the one that counts, and its holder.

        A second scan of the table's code leads back to the seat.
        """
        party = self._door.party
        holders = ((code, party.codes.holder_of(code, party.roster, True)) for code in codes)
        opened = [(code, holder) for code, holder in holders if holder is not None]
        return min(opened, key=lambda each: each[1] is Role.JOIN, default=None)


def _sentence(status: int, sentence: str, language: str) -> web.StreamResponse:
    with speaking(Voice(language)):
        text = _(sentence) + "\n"
    headers = _HEADERS | {"Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'"}
    return _closing(web.Response(status=status, text=text, headers=headers))


def _closing(response: web.StreamResponse) -> web.StreamResponse:
    """The response, after which the connection ends, so that each has one time limit."""
    response.force_close()
    return response
