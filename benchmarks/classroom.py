"""A class on one server, on loopback: `python -m benchmarks.classroom [SCENARIO]`.

Clients speak the app's own websocket protocol, without browsers, which would take the cores from the
server. Each moves the mast-height slider, in turn, to a value that nobody else uses.
"""

import asyncio
import json
import statistics
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import psutil
import typer
from bokeh.util.token import generate_jwt_token, generate_session_id
from tornado.websocket import websocket_connect

from benchmarks.timing import report, yardstick
from tests.support.browser import served

_PATIENCE_S = 120


class Client:
    """One seat in the class."""

    def __init__(self) -> None:
        self.errors = 0
        self._sent = 0

    async def join(self, url: str) -> None:
        """Open a session, and wait for its first results."""
        token = generate_jwt_token(generate_session_id())
        self._socket = await websocket_connect(
            f"{url.replace('http', 'ws')}/ws", subprotocols=["bokeh", token], max_message_size=2**27
        )
        await self._until("ACK")
        await self._send("PULL-DOC-REQ", {})
        models = _models(json.loads(await self._until('"roots"')))
        self._slider = next(
            model["id"] for model in models if model.get("attributes", {}).get("label") == "Mast height"
        )
        ready = {"type": "event", "name": "document_ready", "values": {"type": "map"}}
        await self._send(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": ready}]}
        )
        await self._until("Run time")

    async def turn(self, height: float) -> float:
        """Let go of the slider at a height, and return the seconds until the results for it arrive."""
        started = time.perf_counter()
        events = [
            {"kind": "ModelChanged", "model": {"id": self._slider}, "attr": name, "new": height}
            for name in ("value", "value_throttled")
        ]
        await self._send("PATCH-DOC", {"events": events})
        await self._until(f"radio.height={height:g}")
        return time.perf_counter() - started

    def leave(self) -> None:
        """Close the connection."""
        self._socket.close()

    async def _send(self, kind: str, content: dict[str, Any]) -> None:
        self._sent += 1
        for part in ({"msgid": str(self._sent), "msgtype": kind}, {}, content):
            await self._socket.write_message(json.dumps(part))

    async def _until(self, text: str) -> str:
        while True:
            message = await asyncio.wait_for(self._socket.read_message(), _PATIENCE_S)
            if message is None:
                raise ConnectionError("the server closed the connection")
            if isinstance(message, str):
                self.errors += '"ERROR"' in message or "role=&quot;alert" in message
                if text in message:
                    return message


def _models(tree: Any) -> Iterator[dict[str, Any]]:
    """Yield every model in a serialised document, inner ones first."""
    for branch in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _models(branch)
    if isinstance(tree, dict) and "id" in tree:
        yield tree


async def _lesson(url: str, server: psutil.Process, seats: int, every: float, seconds: float, height: float) -> None:
    clients, waits, peak = [Client() for _ in range(seats)], [], 0
    for client in clients:
        await client.join(url)
    started = time.perf_counter()

    async def sit(seat: int) -> None:
        nonlocal peak
        for turn, due in enumerate(np.arange(every * seat / seats, seconds, every)):
            await asyncio.sleep(started + due - time.perf_counter())
            waits.append(await clients[seat].turn(height + (1 + seat + seats * turn) / 8))
            peak = max(peak, server.memory_info().rss)

    await asyncio.gather(*map(sit, range(seats)))
    errors = sum(client.errors for client in clients)
    print(f"{seats} clients, {len(waits)} changes, {errors} errors, peak {peak / 1e9:.2f} GB (target 2.5)")
    report("median wait", statistics.median(waits))
    report(f"95th percentile, a change every {every:g} s", float(np.quantile(waits, 0.95)), 12)
    for client in clients:
        client.leave()


async def _visits(url: str, server: psutil.Process, visits: int) -> None:
    for visit in range(1, visits + 1):
        client = Client()
        await client.join(url)
        client.leave()
        if visit % 25 == 0:
            print(f"after {visit} visits: {server.memory_info().rss / 1e6:.0f} MB", flush=True)


def main(
    source: str = "town", seats: int = 30, every: float = 20, seconds: float = 240, height: float = 30, visits: int = 0
) -> None:
    """Run a class for so many seconds, with heights just above `height`; or so many visits, one after another."""
    print(f"One yardstick is {yardstick():.3f} s.")
    with served(source) as (url, process):
        server = psutil.Process(process.pid)
        asyncio.run(_visits(url, server, visits) if visits else _lesson(url, server, seats, every, seconds, height))


if __name__ == "__main__":
    typer.run(main)
