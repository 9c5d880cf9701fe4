from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from knox import auth
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import signing_in


class TokenAuthentication(auth.TokenAuthentication):
    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        if found:
            signing_in.receive(request._request, found[0])
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        # Knox would raise on bytes that are not UTF-8, and PostgreSQL on a NUL.
        if not token.isalnum():
            raise AuthenticationFailed
        return super().authenticate_credentials(token)


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "`Token …`, from POST /api/v1/auth/token/.",
        }
