"""Starting the app."""

import secrets
import socket
import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any

import panel as pn
import panel_material_ui as pmui
from threadpoolctl import threadpool_limits

from mndviz.errors import InputError
from mndviz.formats.saved_results import SavedResults, holds_results, read_results
from mndviz.runtime.bundled import ASSETS
from mndviz.ui import access
from mndviz.ui.catalogue import Catalogue, is_real
from mndviz.ui.markup import html_pane, paragraphs
from mndviz.ui.results_viewer import ResultsViewer
from mndviz.ui.shell import Shell
from mndviz.ui.warm_up import start_warming_up


def create_app(sources: Sequence[str] = ()) -> pmui.Page:
    """Return the page for one browser. `sources` are scenarios to offer before the bundled ones, or one's results."""
    shown = _opened(tuple(sources))
    if _holds_real_data(shown, sources) and not access.may_see_real_data():
        return pmui.Page(title="mndviz", main=[html_pane(paragraphs([access.NEEDS_PASSWORD], "problem"), margin=24)])
    return (Shell(shown) if isinstance(shown, Catalogue) else ResultsViewer(shown)).page


def serve_app(sources: Sequence[str], port: int, address: str) -> None:
    """Serve until interrupted.

    Raises:
        InputError: if a scenario cannot be loaded, the port cannot be used, or real data would be open to others.
    """
    shown = _opened(tuple(sources))
    if _holds_real_data(shown, sources) and not access.is_loopback(address) and not access.password():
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


def _holds_real_data(shown: Catalogue | SavedResults, sources: Sequence[str]) -> bool:
    """Saved results do not say whether they are simulated, so they count as real."""
    if isinstance(shown, SavedResults):
        return True
    return any(is_real(shown.load(name)) for name in shown.names[: len(sources)])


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
def _opened(sources: tuple[str, ...]) -> Catalogue | SavedResults:
    if saved := next(filter(holds_results, sources), None):
        if len(sources) > 1:
            raise InputError(f"{saved} holds results, which are served on their own.")
        return read_results(saved)
    catalogue = Catalogue(sources)
    # BLAS's idle threads spin, and would take cores from the kernels and from other browsers.
    threadpool_limits(1, "blas")
    # A button that joined the page later sends itself in full when clicked. Bokeh rightly ignores that, but says so.
    warnings.filterwarnings("ignore", "reference already known")
    start_warming_up(catalogue)
    return catalogue
