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
    return "browser" in item.fixturenames or any(map(reaches_subprocess, [item.function, *fixtures]))


@cache
def reaches_subprocess(function):
    """Follows the global names that it uses, through the tests' own functions, classes and modules."""
    seen, waiting = set(), [function]
    while waiting:
        value = waiting.pop()
        if value is subprocess:
            return True
        if id(value) not in seen:
            seen.add(id(value))
            waiting += _used_by(value)
    return False


def _used_by(value):
    if inspect.ismodule(value) and value.__name__.startswith("tests."):
        return vars(value).values()
    if inspect.isclass(value) and value.__module__.startswith("tests."):
        return [*value.__bases__, *vars(value).values()]
    if inspect.isfunction(value) and (value.__module__ or "").startswith("tests."):
        function = inspect.unwrap(value)
        return map(function.__globals__.get, _names(function.__code__))
    return []


def _names(code):
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names(inner)
