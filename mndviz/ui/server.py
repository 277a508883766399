"""Starting the app."""

import gc
import secrets
import socket
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import panel as pn
import panel_material_ui as pmui

from mndviz.errors import InputError
from mndviz.pipeline.result import run
from mndviz.runtime.bundled import ASSETS
from mndviz.ui import access
from mndviz.ui.catalogue import Catalogue
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.shell import Shell


def create_app(sources: Sequence[str] = ()) -> pmui.Page:
    """Return the page for one browser. `sources` are scenarios to offer before the bundled ones."""
    catalogue = _catalogue(tuple(sources))
    if _holds_real_data(catalogue, sources) and not access.may_see_real_data():
        return pmui.Page(title="mndviz", main=[html_pane(paragraphs([access.NEEDS_PASSWORD], "problem"), margin=24)])
    return Shell(catalogue).page


def serve_app(sources: Sequence[str], port: int, address: str) -> None:
    """Serve until interrupted.

    Raises:
        InputError: if a scenario cannot be loaded, the port cannot be used, or real data would be open to others.
    """
    catalogue = _catalogue(tuple(sources))
    if _holds_real_data(catalogue, sources) and not access.is_loopback(address) and not access.password():
        raise InputError(access.NEEDS_PASSWORD)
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
            **_login_options(),
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {address}:{port}: {error.strerror}.") from None
    print(f"mndviz is at http://{'localhost' if address == '127.0.0.1' else address}:{port}", flush=True)
    server.run_until_shutdown()


def _holds_real_data(catalogue: Catalogue, sources: Sequence[str]) -> bool:
    return not all(catalogue.load(name).is_simulated for name in catalogue.names[: len(sources)])


def _login_options() -> dict[str, Any]:
    """Ask for the password if there is one. Logins last as long as the server."""
    if not access.password():
        return {}
    pn.config.basic_auth = access.password()
    return {
        "basic_auth": {"analyst": access.password()},  # Panel would take plain text for a file's name if it could
        "login_template": str(ASSETS / "login.html"),
        "cookie_secret": secrets.token_urlsafe(),
    }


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
