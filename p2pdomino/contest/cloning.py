"""Deep-copying a function with its globals, closure and defaults, which `copy.deepcopy` will not do."""

import copy
import dis
import functools
import random
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from p2pdomino.bots.levels import BuiltIn

_LIBRARIES = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), str(Path(__file__).parents[1]))


def clone_if_stateful(bot: Callable[..., Any]) -> Callable[..., Any] | None:
    """A copy with state of its own, or None for a bot that can keep no state."""
    copier = _Copier(getattr(bot, "__module__", None))
    clone: Callable[..., Any] = copier.copy(bot)
    return clone if copier.found_state else None


class _Copier:
    """It follows a function's globals, closure, defaults and attributes, but shares any module or class."""

    def __init__(self, module: str | None) -> None:
        self.found_state = False
        self._module = module
        # The arena seeds the `random` module, so that stays the one that it is.
        seeded = getattr(random.random, "__self__", None)
        self._copies: dict[int, Any] = {id(seeded): seeded}

    def copy(self, value: Any) -> Any:
        if id(value) in self._copies:
            return self._copies[id(value)]
        match value:
            case BuiltIn():
                return value
            case FunctionType():
                is_library = value.__code__.co_filename.startswith(_LIBRARIES)
                return value if is_library and value.__module__ != self._module else self._function(value)
            case MethodType():
                return MethodType(self.copy(value.__func__), self.copy(value.__self__))
            case ModuleType() | type():
                home = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
                self.found_state |= not _is_library(home)
                return value
            case functools.partial():
                function, arguments = self.copy(value.func), map(self.copy, value.args)
                return functools.partial(function, *arguments, **self._values(value.keywords))
        try:
            clone = copy.deepcopy(value, self._copies)
        except Exception:
            # A lock or an open file can only be shared.
            self.found_state = True
            return value
        self.found_state |= clone is not value
        return clone

    def _function(self, function: FunctionType) -> FunctionType:
        names = self._copies.setdefault(id(function.__globals__), dict(function.__globals__))
        cells = function.__closure__ or ()
        closure = tuple(self._copies.setdefault(id(cell), CellType()) for cell in cells)
        clone = self._copies[id(function)] = FunctionType(function.__code__, names, closure=closure)
        for cell, copied in zip(cells, closure, strict=True):
            with suppress(ValueError):  # A variable that has no value yet.
                copied.cell_contents = self.copy(cell.cell_contents)
        clone.__defaults__ = tuple(map(self.copy, function.__defaults__ or ()))
        clone.__kwdefaults__ = self._values(function.__kwdefaults__)
        clone.__dict__ = self._values(vars(function))
        for step in _instructions(function.__code__):
            if step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
                names[step.argval] = self.copy(function.__globals__[step.argval])
            rebinds_closure = step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars
            self.found_state |= rebinds_closure or step.opname in ("STORE_GLOBAL", "STORE_ATTR")
        return clone

    def _values(self, named: dict[str, Any] | None) -> dict[str, Any]:
        return {name: self.copy(value) for name, value in (named or {}).items()}


def _is_library(module: ModuleType | None) -> bool:
    if path := getattr(module, "__file__", None):
        return str(path).startswith(_LIBRARIES)
    return getattr(module, "__name__", None) in sys.builtin_module_names


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)
