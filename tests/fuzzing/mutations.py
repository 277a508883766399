"""Seeded ways to spoil a file."""

import io
import re
import zipfile

_NUMBER = rb"-?\d+(?:\.\d+)?"
_WORD = rb"[A-Za-z_][\w.]*"
_VALUE = rb'"[^"\n]*"|(?<=>)[^<>\n]+(?=<)|[^,=&\s<>]+'
_NUMBERS = "0 -1 1 2 0.5 -0.5 1e-9 1e-99 1e-320 999999 -999999 1e12 1e18 1e99 -1e99 1e308 1e999 nan inf".split()  # noqa: SIM905
_VALUES = [
    *("", " ", "x", "é€", "\0", "\ud800", '"', "'", "true", "null", "NA", "[]", "{}", "[[1]]", '""', '"x"', "=1+1"),
    *("9" * 30, "9" * 5000, "[" * 3000, "x" * 200_000, "٣", "1_0", "0x10", "1,5", "..", "/", "*", "%s{0}"),
    *("0001-01-01", "9999-12-31T23:59:59+01:00", "2024-02-30", "24:00", "POINT (1 1)", '"POLYGON EMPTY"'),
]


def _swap(pattern, choices):
    """Replace one match of the pattern, or now and then all its equals, by one of `choices(matches)`."""

    def mutate(data, random):
        matches = list(re.finditer(pattern, data))
        if not matches:
            return data
        old, new = random.choice(matches), random.choice(choices(matches))
        if random.random() < 0.2 and len(new) < 100:
            return re.sub(pattern, lambda match: new if match[0] == old[0] else match[0], data)
        return data[: old.start()] + new + data[old.end() :]

    return mutate


def _encoded(texts):
    return lambda _: [text.encode(errors="surrogatepass") for text in texts]


def _its_own(matches):
    return [match[0] for match in matches]


def _lines(data, random):
    lines = data.splitlines(keepends=True) or [b""]
    at = random.randrange(len(lines))
    before, line, after = lines[:at], lines[at], lines[at + 1 :]
    kept = [before + after, [*before, line, line, *after], [*before, line], [line, *after], [*after, line, *before]]
    return b"".join(random.choice([*kept, lines[:1], lines[:2], []]))


def _bytes(data, random):
    at, new = random.randrange(len(data) + 1), random.randbytes(random.choice([1, 1, 2, 8]))
    return random.choice([data[:at], data[:at] + new + data[at:], data[:at] + new + data[at + len(new) :]])


_OF_TEXT = [
    *[_swap(_NUMBER, _encoded(_NUMBERS))] * 3,
    *[_swap(_VALUE, _encoded(_VALUES))] * 2,
    _swap(_VALUE, _its_own),
    _swap(_NUMBER, _its_own),
    _swap(_WORD, _its_own),
    _lines,
    _bytes,
]


def spoilt(data, random):
    """Return a file with a change or two. A zip is damaged either as a whole or in one member."""
    if data.startswith(b"PK") and random.random() < 0.5:
        return _with_spoilt_member(data, random)
    is_binary = data.startswith((b"PK", b"PAR1"))
    for _ in range(random.choice([1, 1, 1, 2])):
        data = (_bytes if is_binary else random.choice(_OF_TEXT))(data, random)
    return data


def _with_spoilt_member(data, random):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        chosen = random.choice(old.namelist())
        for name in old.namelist():
            new.writestr(name, spoilt(old.read(name), random) if name == chosen else old.read(name))
    return packed.getvalue()
