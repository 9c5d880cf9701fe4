"""Gives every error of the API the shape {"code", "detail"}."""

import json
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.utils.text import Truncator
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from refusals import Refused
from refusals.wording import explain

LONGEST_DETAIL = 2_000


def as_code_and_detail(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response({"code": error.code, "detail": explain(error)}, status=error.status)
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        detail = Truncator(_in_one_line(error.detail)).chars(LONGEST_DETAIL)
        response.data = {"code": error.default_code, "detail": detail}
    return response


def as_plain_response(refusal: Refused) -> JsonResponse:
    return JsonResponse({"code": refusal.code, "detail": explain(refusal)}, status=refusal.status)


def reshape(response: HttpResponse) -> None:
    """For an error page of Django's own, such as that of a route that does not exist."""
    status = HTTPStatus(response.status_code)
    response.content = json.dumps({"code": status.name.lower(), "detail": status.description})
    response["Content-Type"] = "application/json"
    response["Content-Length"] = len(response.content)


def _in_one_line(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{field}: {_in_one_line(why)}" for field, why in detail.items())
    if isinstance(detail, list):
        return " ".join(map(_in_one_line, detail))
    return str(detail)
