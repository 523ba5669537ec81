"""What `--quick` runs: the first case of every test that starts no process and is not marked `slow`."""

import inspect
import subprocess
from functools import cache


def chosen(items):
    firsts = {}
    for item in items:
        if not (item.get_closest_marker("slow") or starts_a_process(item)):
            firsts.setdefault(item.nodeid.partition("[")[0], item)
    return set(firsts.values())


def starts_a_process(item):
    fixtures = [each.func for found in item._fixtureinfo.name2fixturedefs.values() for each in found]
    return "browser" in item.fixturenames or any(map(_reaches_subprocess, [item.function, *fixtures]))


@cache
def _reaches_subprocess(start):
    """Follows the global names that a function uses, through the tests' own functions and classes."""
    seen, waiting = set(), [start]
    while waiting:
        value = waiting.pop()
        if value is subprocess:
            return True
        is_code = inspect.isfunction(value) or inspect.isclass(value)
        if is_code and value not in seen and (value.__module__ or "").startswith("tests."):
            seen.add(value)
            if inspect.isclass(value):
                waiting += [*value.__bases__, *vars(value).values()]
            else:
                waiting += map(value.__globals__.get, _names(value.__code__))
    return False


def _names(code):
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names(inner)
