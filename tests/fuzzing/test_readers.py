"""A spoilt input is read, or refused with an InputError. `benchmarks.fuzz` tries far more."""

import pytest

from mndviz import InputError
from tests.fuzzing.samples import READERS, with_spoilt_file, written

ROUNDS = 25


@pytest.mark.parametrize("kind", READERS)
def test_a_spoilt_file_is_read_or_refused_by_name(kind, tmp_path):
    folder, read, refusals = written(kind, tmp_path), READERS[kind][1], []
    read(folder)
    for seed in range(ROUNDS):
        with with_spoilt_file(folder, seed) as path:
            try:
                read(folder)
            except InputError as error:
                refusals.append(str(error))
                assert folder.name in str(error) or path.name in str(error), f"seed {seed} names no file"
    assert refusals or kind == "link"  # a link drops bad values one by one
