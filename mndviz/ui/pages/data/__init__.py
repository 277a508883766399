"""The Data page: what was read, uploads, and the scenario builder."""

from mndviz.ui.pages.data.account import Account
from mndviz.ui.pages.data.builder import Builder

__all__ = ["Account", "Builder"]
