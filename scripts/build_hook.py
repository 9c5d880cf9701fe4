"""Puts compiled translations in the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        compile_stale = runpy.run_path(str(root / "config" / "catalogues.py"))["compile_stale"]
        packages = [found.parent for found in root.glob("*/__init__.py")]
        own = [folder for package in packages for folder in package.rglob("locale")]
        compile_stale([root / "locale", *own])
