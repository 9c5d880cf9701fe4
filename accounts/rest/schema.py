"""What the OpenAPI schema says of every route: who may call it, and the shape of its errors."""

from typing import Any

from drf_spectacular.openapi import AutoSchema

ERROR = {
    "type": "object",
    "required": ["code", "detail"],
    "properties": {
        "code": {"type": "string", "description": "For programs, such as `not_enough_credits`."},
        "detail": {"type": "string", "description": "For people, in their language."},
    },
}


class RuledSchema(AutoSchema):
    view: Any

    def get_operation(self, *arguments: Any, **options: Any) -> Any:
        operation = super().get_operation(*arguments, **options)
        if operation:
            operation["x-rule"] = self.view.rule.name
        return operation

    def get_auth(self) -> Any:
        # An empty entry would say that credentials are optional.
        return [way for way in super().get_auth() if way] if self.view.rule.needs_sign_in else []


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"].setdefault("schemas", {})["Error"] = ERROR
    refusal = {
        "description": "Refused. Nothing has changed.",
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
    }
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = refusal
    return result
