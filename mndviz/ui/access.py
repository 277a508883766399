"""Who may see real data: a browser on the server's own machine, or one that has logged in."""

import ipaddress
import os
from urllib.parse import urlsplit

import panel as pn

PASSWORD_VARIABLE = "MNDVIZ_PASSWORD"
NEEDS_PASSWORD = (
    f"Real data is served beyond this machine only with a password. Set {PASSWORD_VARIABLE} for mndviz serve, "
    "or pass --basic-auth and --cookie-secret to panel serve."
)
_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-real-ip"}


def password() -> str:
    """Return the server's password, or "". It comes from the environment, as others can read a command line."""
    return os.environ.get(PASSWORD_VARIABLE, "")


def is_loopback(host: str | None) -> bool:
    """Say whether a name or an address can only mean this machine."""
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def may_see_real_data() -> bool:
    """Judge the browser whose page is being built.

    A request that a proxy passed on, or that calls this machine by another name, comes from elsewhere.
    """
    context = pn.state.curdoc.session_context if pn.state.curdoc else None
    if context is None or pn.config.basic_auth or pn.config.oauth_provider:
        return True
    headers = {name.lower(): value for name, value in context.request.headers.items()}
    is_direct = not headers.keys() & _PROXY_HEADERS and is_loopback(urlsplit(f"//{headers.get('host', '')}").hostname)
    return is_direct and is_loopback(getattr(context.request, "remote_ip", None))
