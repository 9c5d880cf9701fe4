"""A release's Python names, a line each: `module:Class.method(needed, *, optional=)`."""

import ast
import inspect
import pkgutil
from contextlib import suppress
from inspect import Parameter

NOT_PUBLIC = {"tests", "migrations"}


def lines_for(packages):
    for name in sorted(_modules(packages)):
        module = pkgutil.resolve_name(name)
        yield f"{name}:"
        for path, is_code in dict(_defined(ast.parse(_source(module)), module)).items():
            with suppress(AttributeError):  # only declared, or only there for the type checker
                found = pkgutil.resolve_name(f"{name}:{path}")
                yield f"{name}:{path}{_parameters(found) if is_code else ''}"


def fault_in(line):
    """Why a program that used this name would no longer run, or None."""
    name, _, listed = line.removesuffix(")").partition("(")
    try:
        found = pkgutil.resolve_name(name)
        if line.endswith(")"):
            for ordered, named in _calls(listed.split(", ") if listed else []):
                inspect.signature(found).bind(*ordered, **dict.fromkeys(named))
    except (ImportError, AttributeError, TypeError) as error:
        return f"{line}: {error}"
    return None


def _calls(parameters):
    """With the fewest arguments and with the most, in order and by name."""
    split = parameters.index("*") if "*" in parameters else len(parameters)
    only_ordered = parameters[: parameters.index("/")] if "/" in parameters else []
    for with_optional in (False, True):
        ordered, named = (
            [p.rstrip("=") for p in part if p not in "*/" and (with_optional or p[-1] != "=")]
            for part in (parameters[:split], parameters[split:])
        )
        yield ordered, named
        yield ordered[: len(only_ordered)], [*ordered[len(only_ordered) :], *named]


def _modules(packages):
    for package in packages:
        yield package
        folders = getattr(pkgutil.resolve_name(package), "__path__", [])
        inner = [each.name for each in pkgutil.iter_modules(folders)]
        yield from _modules(f"{package}.{n}" for n in inner if n not in NOT_PUBLIC and n[0] != "_")


def _source(module):
    return module.__loader__.get_source(module.__name__) or ""


def _defined(tree, module=None):
    """Each public name, and whether it is a function or a class."""
    yield from ((name, False) for name in getattr(module, "__all__", ()))
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            if node.name[0] != "_" and node.name != "Meta":
                yield node.name, True
                if isinstance(node, ast.ClassDef):
                    yield from ((f"{node.name}.{name}", code) for name, code in _defined(node))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                for each in getattr(target, "elts", [target]):
                    if isinstance(each, ast.Name) and each.id[0] != "_":
                        yield each.id, False


def _parameters(found):
    try:
        parameters = list(inspect.signature(found).parameters.values())
    except (TypeError, ValueError):  # a property, or built in
        return ""

    def of_kind(kind):
        chosen = [each for each in parameters if each.kind is kind]
        return [each.name + ("" if each.default is Parameter.empty else "=") for each in chosen]

    ordered, named = of_kind(Parameter.POSITIONAL_ONLY), of_kind(Parameter.KEYWORD_ONLY)
    either = of_kind(Parameter.POSITIONAL_OR_KEYWORD)
    parts = [*ordered, *["/"] * bool(ordered), *either, *["*"] * bool(named), *named]
    return f"({', '.join(parts)})"
