"""XML configuration files, with errors that name the line."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from lxml import etree
from pydantic import BaseModel, ValidationError

from mndviz.errors import InputError, first_problem
from mndviz.formats.text import read_text


@dataclass(frozen=True)
class Node:
    """An element of a file. Where a child is repeated the first counts, as in the simulator."""

    path: Path
    element: Any

    @property
    def place(self) -> str:
        """The file and line, for messages."""
        return f"{self.path}, line {self.element.sourceline}"

    def __contains__(self, name: str) -> bool:
        return self.element.find(name) is not None

    def children(self, name: str) -> list[Node]:
        """Return all elements at this relative path."""
        return [Node(self.path, child) for child in self.element.iterfind(name)]

    def child(self, name: str) -> Node:
        """Return a required child."""
        return self.children(name)[0] if name in self else self.fail(f"<{self.element.tag}> needs <{name}>")

    def text(self, name: str, default: str | None = None) -> str:
        """Return a child's text. Without a default the child is required."""
        if default is not None and name not in self:
            return default
        return (self.child(name).element.text or "").strip()

    def number(self, name: str, default: float | None = None, low: float = -math.inf, high: float = math.inf) -> float:
        """Return a child's value, which must lie from `low` to `high`."""
        text = self.text(name, None if default is None else repr(default))
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            self.child(name).fail(f"<{name}> must be a number, not {text!r}")
        if not low <= value <= high:
            self.child(name).fail(f"<{name}> must be from {low:g} to {high:g}, not {text}")
        return value

    def integer(self, name: str, default: int | None = None, low: float = -1e15, high: float = 1e15) -> int:
        """Return a child's whole number."""
        value = self.number(name, default, low, high)
        return int(value) if value % 1 == 0 else self.child(name).fail(f"<{name}> must be whole, not {value}")

    def choice[Choice](self, name: str, options: Mapping[str, Choice], default: str | None = None) -> Choice:
        """Return the option that a child's text names."""
        text = self.text(name, default)
        if text not in options:
            self.child(name).fail(f"<{name}> must be one of {', '.join(options)}, not {text!r}")
        return options[text]

    def share(self, name: str, default: float | None = None) -> float:
        """Return a child's value from 0 to 1."""
        return self.number(name, default, 0, 1)

    def flag(self, name: str) -> bool:
        """Return a child that is true or false, and false if absent."""
        return self.choice(name, {"true": True, "false": False}, "false")

    def kind[Choice](self, options: Mapping[str, Choice]) -> Choice:
        """Return the option that this element's attribute `type` names."""
        text = self.element.get("type", "").strip()
        if text not in options:
            self.fail(f"the type of <{self.element.tag}> must be one of {', '.join(options)}, not {text!r}")
        return options[text]

    def build[Model: BaseModel](self, model: type[Model], elements: Mapping[str, str], **given: Any) -> Model:
        """Validate a model from children, given as {field: element name}, and from further values."""
        texts = {field: self.text(name) for field, name in elements.items() if name in self}
        try:
            return model(**texts, **given)
        except ValidationError as error:
            field, complaint = first_problem(error)
            name = elements.get(field, field) or self.element.tag
            (self.child(name) if field in texts else self).fail(f"<{name}> {complaint}")

    def fail(self, complaint: str) -> NoReturn:
        """Raise an error about this element."""
        raise InputError(f"{self.place}: {complaint}.")


def read_xml(path: Path, root: str) -> Node:
    """Return the root element, which must be named `root`."""
    # Some of the simulator's own files have a malformed declaration.
    text = re.sub(r"<\?xml[^>\n]*>", "", read_text(path), count=1)
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        node = Node(path, etree.fromstring(text.encode(), parser))
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: malformed or truncated XML: {error.msg}.") from None
    for entity in node.element.iter(etree.Entity):  # it would cut the text around it short
        Node(path, entity.getparent()).fail(f"write out the entity {entity.text}")
    return node if node.element.tag == root else node.fail(f"expected <{root}>, not <{node.element.tag}>")


def put(parent: Any, children: Mapping[str, Any]) -> Any:
    """Give an element these children, in place of any of the same names, and return it.

    A mapping nests, a list repeats the child and None leaves it out. The name "@a" sets the
    attribute a, and "#text" the element's own text.
    """
    for name, content in children.items():
        if name.startswith("@"):
            parent.set(name[1:], content)
            continue
        if name == "#text":
            parent.text = content
            continue
        for old in parent.findall(name):
            parent.remove(old)
        for value in content if isinstance(content, list) else [content]:
            if isinstance(value, Mapping):
                put(etree.SubElement(parent, name), value)
            elif value is not None:
                etree.SubElement(parent, name).text = str(value).lower() if type(value) is bool else str(value)
    return parent


def document(root: str, children: Mapping[str, Any]) -> bytes:
    """Return a new XML file, with children as for `put`."""
    return to_bytes(put(etree.Element(root), children))


def to_bytes(element: Any) -> bytes:
    """Return the indented XML file whose root is `element`."""
    etree.indent(element)
    return etree.tostring(element, encoding="UTF-8", xml_declaration=True, pretty_print=True)
