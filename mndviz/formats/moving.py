"""Renaming a list of files, all or none, even if the program is killed meanwhile.

No file system renames several files in one step. So this file is run as a script, in a session of its own, which
signals to the program and to its process group do not reach. It imports little, to start quickly.
"""

import json
import os
import sys


def move_all(moves: list[tuple[str, str]]) -> None:
    """Rename each source to its target.

    Raises:
        OSError: if one cannot be moved. The others are then put back.
    """
    import subprocess

    command, pipe = [sys.executable, "-I", "-S", __file__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stderr=pipe, text=True, start_new_session=True) as process:
        try:
            complaint = process.communicate(json.dumps(moves))[1]
        except KeyboardInterrupt:
            process.communicate()  # the caller is about to clear away what is being moved
            raise
    if process.returncode:
        raise OSError(complaint.strip() or "moving the files was cut short")


def _move(moves: list[tuple[str, str]]) -> None:
    for done, (source, target) in enumerate(moves):
        try:
            os.rename(source, target)  # noqa: PTH104
        except OSError as error:
            for earlier, moved in reversed(moves[:done]):
                os.rename(moved, earlier)  # noqa: PTH104
            sys.exit(error.strerror)


if __name__ == "__main__":
    _move(json.load(sys.stdin))
