"""Finds files by the names that they are installed under, runs tools, and reports in TAP.

A test program's one argument is the build folder.
"""

import json
import subprocess
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any


def introspect(topic: str) -> Any:
    return json.loads(Path(sys.argv[1], "meson-info", f"intro-{topic}.json").read_text())


def installed(ending: str) -> Path:
    """The file that `meson install` copies to a path with this ending."""
    found = [file for file, path in introspect("installed").items() if path.endswith(ending)]
    assert len(found) == 1, f"{len(found)} files are installed as …{ending}"
    return Path(found[0])


def run(*command: str | Path) -> str:
    """The output of a command that has to succeed without a warning."""
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0 and not result.stderr, result
    return result.stdout


def assert_equal(actual: object, expected: object) -> None:
    assert actual == expected, f"{actual!r} is not {expected!r}"


def run_tests(*tests: Callable[[], None]) -> None:
    print(f"1..{len(tests)}")
    failed = False
    for number, test in enumerate(tests, 1):
        name = test.__name__.removeprefix("test_").replace("_", "-")
        try:
            test()
            print(f"ok {number} /desktop/{name}")
        except Exception:
            traceback.print_exc()
            print(f"not ok {number} /desktop/{name}")
            failed = True
    sys.exit(failed)
