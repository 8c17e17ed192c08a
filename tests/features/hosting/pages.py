"""Joins a table's page as its script does, without a browser."""

import asyncio
import json
from contextlib import suppress

import aiohttp

from tests.features.hosting.guests import LOOPBACK, ON_LOOPBACK, Guest

WITH_PAGE = ON_LOOPBACK._replace(web_port=0)
PHONE = (46, 42)


class PageGuest(Guest):
    """One socket, with all that it was sent. Without a size, it is in line mode."""

    def __init__(self, size):
        super().__init__(size)
        self.messages, self.channel = [], self

    @classmethod
    async def join(cls, port, codes, size=PHONE, touch=True, language="en", ticket=""):
        guest = cls(size)
        guest.client = aiohttp.ClientSession(headers={"Accept-Language": language})
        guest.link = await guest.client.ws_connect(f"http://{LOOPBACK}:{port}/socket")
        codes = [codes] if isinstance(codes, str) else codes
        width, height = size or (0, 0)
        hello = {
            "codes": codes,
            "ticket": ticket,
            "lines": not size,
            "touch": touch,
            "width": width,
            "height": height,
        }
        await guest.link.send_json(["hello", hello])
        guest.listening = asyncio.create_task(guest._listen())
        return guest

    async def _listen(self):
        async for message in self.link:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.data_received(message.data, None)
            elif message.type is aiohttp.WSMsgType.TEXT:
                kind, *values = json.loads(message.data)
                if kind == "text":
                    self.data_received(values[0].encode(), None)
                else:
                    self.messages.append((kind, *values))
        self.is_closed = True

    def last(self, kind):
        return next((each[1] for each in reversed(self.messages) if each[0] == kind), None)

    def post(self, *message):
        async def send():
            with suppress(ConnectionError):
                await self.link.send_json(message)

        self._sending = asyncio.create_task(send())

    def send(self, text):
        self.post("stdin", text)

    def tap(self, column, row):
        at = f"{column + 1};{row + 1}"
        self.send(f"\x1b[<0;{at}M\x1b[<0;{at}m")

    def change_terminal_size(self, width, height):
        self.post("resize", {"width": width, "height": height})

    def close(self):
        self._closing = asyncio.create_task(self.link.close())

    async def drop(self):
        await self.client.close()
        await self.listening


async def on_page(hosted, name, *arguments, **options):
    """Join as that person, with that `Role`'s code, or with a list of codes."""
    codes = name if isinstance(name, list) else hosted.code(name, on_page=True)
    port = hosted.party.roster.options.web_port
    hosted.guests.append(await PageGuest.join(port, codes, *arguments, **options))
    return hosted.guests[-1]
