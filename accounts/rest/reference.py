"""The OpenAPI schema, and the same laid out for a page that needs no script."""

import json
import threading
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from accounts import heavy

DEEPEST = 4

Schema = dict[str, Any]

# drf-spectacular fills registries of its own as it goes, with no lock.
_generating = threading.Lock()


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    required: bool
    description: str


@dataclass(frozen=True)
class Body:
    status: str
    media_type: str
    kind: str
    fields: list[Field]


@dataclass(frozen=True)
class Route:
    id: str
    method: str
    path: str
    summary: str
    description: str
    rule: str
    query: list[Field]
    takes: list[Body]
    gives: list[Body]


@cache
def schema() -> Schema:
    with translation.override("en"):
        return heavy.cached(None, _generate)


def _generate() -> Schema:
    with _generating:
        generated = SchemaGenerator().get_schema(request=None, public=True)
        return json.loads(OpenApiJsonRenderer().render(generated, renderer_context={}))


@cache
def routes_by_tag() -> dict[str, list[Route]]:
    grouped: dict[str, list[Route]] = {}
    for path, operations in schema()["paths"].items():
        for method, operation in operations.items():
            grouped.setdefault(operation["tags"][0], []).append(_route(method, path, operation))
    return dict(sorted(grouped.items()))


def _route(method: str, path: str, operation: Schema) -> Route:
    first, _, rest = operation.get("description", "").partition("\n\n")
    return Route(
        id=operation["operationId"],
        method=method.upper(),
        path=path,
        summary=operation.get("summary") or first,
        description=operation.get("description", "") if "summary" in operation else rest,
        rule=operation["x-rule"],
        query=[
            Field(
                each["name"],
                _kind(each["schema"]),
                each.get("required", False),
                each.get("description", ""),
            )
            for each in operation.get("parameters", ())
            if each["in"] == "query"
        ],
        takes=_bodies("", operation["requestBody"]) if "requestBody" in operation else [],
        gives=[
            body
            for status, reply in operation["responses"].items()
            if status.startswith("2")
            for body in _bodies(status, reply)
        ],
    )


def _bodies(status: str, message: Schema) -> list[Body]:
    return [
        Body(status, media_type, _kind(content["schema"]), _fields(content["schema"]))
        for media_type, content in message.get("content", {}).items()
    ] or [Body(status, "", "", [])]


def _fields(shape: Schema, prefix: str = "", depth: int = 0) -> list[Field]:
    shape = _resolved(shape)
    if "items" in shape:
        return _fields(shape["items"], f"{prefix}[]", depth)
    fields = []
    for key, part in shape.get("properties", {}).items():
        name = f"{prefix}.{key}" if prefix else key
        required = key in shape.get("required", ())
        fields.append(Field(name, _kind(part), required, part.get("description", "")))
        if depth < DEEPEST:
            fields += _fields(part, name, depth + 1)
    return fields


def _kind(shape: Schema) -> str:
    shape = _resolved(shape)
    if "enum" in shape:
        return " | ".join(map(json.dumps, shape["enum"]))
    if "oneOf" in shape:
        kind = " | ".join(dict.fromkeys(map(_kind, shape["oneOf"])))
    elif "items" in shape:
        kind = f"[{_kind(shape['items'])}]"
    else:
        kind = shape.get("format") or shape.get("type", "any")
    return f"{kind} | null" if shape.get("nullable") else kind


def _resolved(shape: Schema) -> Schema:
    if "$ref" in shape:
        return schema()["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
    if "allOf" in shape:
        return {**_resolved(shape["allOf"][0]), **shape}
    return shape
