"""A lower app offers a place that higher ones fill, by the name of a file."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.conf import settings


def modules_named(name: str) -> dict[str, ModuleType]:
    """Of each app that has one, by its label, from the lowest app up."""
    paths = {app.rpartition(".")[2]: f"{app}.{name}" for app in settings.RECREO_APPS}
    return {label: import_module(path) for label, path in paths.items() if find_spec(path)}
