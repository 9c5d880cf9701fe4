"""Answers imports from the table. An old name gives the very same object as the new one."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from old_names.table import MODULES, NAMES


class OldNames(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if today := _moved_to(name):
            return ModuleSpec(name, _Moved(today)) if find_spec(today) else None
        if name in NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


def _moved_to(name: str) -> str | None:
    moved = [old for old in MODULES if name == old or name.startswith(f"{old}.")]
    old = max(moved, key=len, default=None)
    return MODULES[old] + name.removeprefix(old) if old else None


class _Moved(Loader):
    def __init__(self, today: str) -> None:
        self.today = today

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.today)


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        moved = NAMES[self.name]

        def look_up(name: str) -> Any:
            if name not in moved:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(moved[name])

        vars(module)["__getattr__"] = look_up
        super().exec_module(module)
