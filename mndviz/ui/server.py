"""Starting the app."""

import gc
import socket
import threading
from collections.abc import Sequence
from functools import cache

import panel as pn
import panel_material_ui as pmui

from mndviz.errors import InputError
from mndviz.pipeline.result import run
from mndviz.ui.catalogue import Catalogue
from mndviz.ui.shell import Shell


def create_app(sources: Sequence[str] = ()) -> pmui.Page:
    """Return the page for one browser. `sources` are scenarios to offer before the bundled ones."""
    return Shell(_catalogue(tuple(sources))).page


def serve_app(sources: Sequence[str], port: int, address: str) -> None:
    """Serve until interrupted.

    Raises:
        InputError: if a scenario cannot be loaded, or the port cannot be used.
    """
    _catalogue(tuple(sources))
    port = port or _free_port()
    hosts = {"localhost", "127.0.0.1", socket.gethostname() if address == "0.0.0.0" else address}
    try:
        server = pn.serve(
            lambda: create_app(sources),
            port=port,
            address=address,
            websocket_origin=[f"{host}:{port}" for host in hosts],
            title="mndviz",
            show=False,
            start=False,
            verbose=False,
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {address}:{port}: {error.strerror}.") from None
    print(f"mndviz is at http://{'localhost' if address == '127.0.0.1' else address}:{port}", flush=True)
    server.run_until_shutdown()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@cache
def _catalogue(sources: tuple[str, ...]) -> Catalogue:
    catalogue = Catalogue(sources)
    threading.Thread(target=_warm_up, args=[catalogue], daemon=True).start()
    return catalogue


def _warm_up(catalogue: Catalogue) -> None:
    """Compile the kernels and cache the first results while the browser loads."""
    try:
        run(catalogue.load(catalogue.names[0]))
    except InputError:
        return  # each browser's own run will report it
    # Numba and Bokeh leave many lasting objects, and every full collection would pause to visit them.
    gc.collect()
    gc.freeze()
