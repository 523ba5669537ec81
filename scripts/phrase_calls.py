"""Extracts the message of each `phrase(...)` in a package, and finds the calls that are wrong."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from babel.messages.extract import extract_from_dir

from p2pdomino.i18n import Template
from p2pdomino.i18n.catalogue import places


class Source:
    """A package's messages, in the order of its source, and the problems of its calls."""

    def __init__(self, package: Path) -> None:
        self._modules: list[_Module] = []
        extracted = extract_from_dir(package, [("**.py", self._extract)])
        found = (
            Template(text, context=context) if isinstance(text, str) else Template(*text, context)
            for _, _, text, _, context in extracted
        )
        self.messages = list(dict.fromkeys(found))
        self.problems = list(self._problems())

    def _extract(self, file: BinaryIO, *_: object, options: object) -> Iterator[tuple]:
        """Babel's extraction method. It gives each phrase as the gettext call that means the same."""
        self._modules.append(module := _Module(file))
        for line, (text, plural, context) in module.messages:
            function = f"{'n' if plural else ''}{'p' if context else ''}gettext"
            yield line, function, tuple(filter(None, (context, text, plural))), []

    def _problems(self) -> Iterator[str]:
        used = set().union(*(module.used for module in self._modules))
        for module in self._modules:
            yield from module.problems
            for name in module.constants.keys() - module.used:
                if name.startswith("_") or name not in used:
                    yield f"{module.path}: {name} is never used"
            for line, name, given in module.filled:
                # An imported constant is known only by its name, so one of that name must fit.
                owners = [module] if name in module.constants else self._modules
                constants = [owner.constants[name] for owner in owners if name in owner.constants]
                if constants and not any(all(places(m) <= given for m in each) for each in constants):
                    yield f"{module.path}:{line}: the arguments do not fill the places of {name}"
        first = {}
        for text, plural, context in self.messages:
            if first.setdefault((text, context), plural) != plural:
                yield f"{text!r} has two plurals, which gettext cannot tell apart; give one a context"


class _Module(ast.NodeVisitor):
    """Follows a phrase without arguments to its `.format(...)`, through variables, branches and tables."""

    def __init__(self, file: BinaryIO) -> None:
        self.path = file.name
        self.messages: list[tuple[int, Template]] = []
        self.problems: list[str] = []
        self.used: set[str] = set()
        self.constants: dict[str, list[Template]] = {}
        self.filled: list[tuple[int, str, set[str]]] = []  # line, constant, arguments
        self._variables: dict[str, list[Template | str]] | None = None
        self._read: set[str] = set()
        self.visit(ast.parse(file.read()))

    def visit_Name(self, node: ast.Name | ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Load):
            self.used.add(_name(node))
            self._read.add(_name(node))
        self.generic_visit(node)

    visit_Attribute = visit_Name

    def visit_FunctionDef(self, node: ast.AST) -> None:
        outer, self._variables = self._variables, {}
        self.generic_visit(node)
        self._variables = outer

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> None:
        self.generic_visit(node)
        if node.value and (self._variables is not None or node.col_offset == 0):
            self._assign(node.targets[0] if isinstance(node, ast.Assign) else node.target, node.value)

    visit_AnnAssign = visit_Assign

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        match target, value:
            case ast.Tuple(elts=targets), ast.Tuple(elts=values):
                for pair in zip(targets, values, strict=False):
                    self._assign(*pair)
            case ast.Name(id=name), _ if self._variables is not None:
                # Assignments with no read between them are branches. After a read, it starts afresh.
                earlier = [] if name in self._read else self._variables.get(name, [])
                self._variables[name] = earlier + self._unfilled(value)
                self._read.discard(name)
            case ast.Name(id=name), _ if any(map(_message, ast.walk(value))):
                self.constants[name] = [each for each in self._unfilled(value) if isinstance(each, Template)]

    def visit_Call(self, call: ast.Call) -> None:
        self.generic_visit(call)
        where, given = f"{self.path}:{call.lineno}", {keyword.arg for keyword in call.keywords} - {"context"}
        if message := _message(call):
            self.messages.append((call.lineno, message))
            wanted = places(message)
            if given and not (given - {None} <= wanted if None in given else given == wanted):
                self.problems.append(f"{where}: the arguments are not the places of {message.text!r}")
        elif _name(call.func) == "phrase":
            self.problems.append(f"{where}: phrase needs literal text")
        elif _name(call.func) == "say" and call.args:
            self._fill(call.args[0], set())
        elif _name(call.func) == "format" and isinstance(call.func, ast.Attribute) and None not in given:
            self._fill(call.func.value, given)

    def _fill(self, node: ast.expr, given: set[str]) -> None:
        for value in self._unfilled(node):
            if isinstance(value, str):
                self.filled.append((node.lineno, value, given))
            elif not places(value) <= given:
                self.problems.append(f"{self.path}:{node.lineno}: the arguments do not fill {value.text!r}")

    def _unfilled(self, node: ast.expr | None) -> list[Template | str]:
        """What an expression may be: the messages of phrases without arguments, and names of constants."""
        match node:
            case ast.Call(keywords=[] | [ast.keyword(arg="context")]) if message := _message(node):
                return [message]
            case ast.Name(id=name) if self._variables and name in self._variables:
                return self._variables[name]
            case ast.Name() | ast.Attribute():
                return [_name(node)]
            case ast.IfExp(body=first, orelse=second):
                return self._unfilled(first) + self._unfilled(second)
            case ast.Subscript(value=table):
                return self._unfilled(table)
            case ast.Dict(values=items) | ast.Tuple(elts=items) | ast.List(elts=items):
                return [value for item in items for value in self._unfilled(item)]
        return []


def _name(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _message(node: ast.AST) -> Template | None:
    """Of a call of `phrase` whose texts are all literals."""
    if not (isinstance(node, ast.Call) and _name(node.func) == "phrase" and len(node.args) in (1, 2)):
        return None
    fields = dict(zip(("text", "plural"), node.args, strict=False))
    fields |= {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg == "context"}
    if not all(isinstance(field, ast.Constant) and isinstance(field.value, str) for field in fields.values()):
        return None
    return Template(**{name: field.value for name, field in fields.items()})
