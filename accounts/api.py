from typing import Any

from django.conf import settings
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import (
    confirming,
    personal_data,
    registering,
    services,
    signing_in,
    tokens,
    two_factor,
)
from accounts.access import anyone, signed_in
from accounts.ledger.queries import balance
from accounts.models import Role, Theme, User
from accounts.passwords import LONGEST
from accounts.rest import reference
from accounts.rest.views import RuledView
from refusals import Malformed, gettext_noop


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(
        max_length=LONGEST, trim_whitespace=False, write_only=True, **options
    )


class RegistrationSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=64)
    password = _password()
    display_name = serializers.CharField(max_length=120, required=False, allow_blank=True)
    is_bot = serializers.BooleanField(default=False, help_text="Others see it marked as a bot.")


class CredentialsSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=254)
    password = _password()
    code = serializers.CharField(max_length=12, required=False, help_text="The second factor.")


class ApiTokenSerializer(serializers.Serializer):
    id = serializers.CharField(source="token_key", help_text="The token's first characters.")
    created = serializers.DateTimeField()
    expiry = serializers.DateTimeField()


class NewApiTokenSerializer(ApiTokenSerializer):
    token = serializers.CharField(help_text="Shown this once.")


class MeSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(read_only=True)
    credits = serializers.SerializerMethodField()
    role = serializers.ChoiceField(Role.values, read_only=True)
    is_bot = serializers.BooleanField(read_only=True)
    display_name = serializers.CharField(max_length=120, allow_blank=True)
    language = serializers.ChoiceField(["", *dict(settings.LANGUAGES)])
    theme = serializers.ChoiceField(Theme.values)

    def get_credits(self, user: User) -> int:
        return balance(user)


class ConfirmationSerializer(serializers.Serializer):
    current_password = _password(
        required=False, help_text="An account that has none uses a token that it has just made."
    )


class PasswordChangeSerializer(ConfirmationSerializer):
    password = _password()


@extend_schema(tags=["account"])
class AccountView(RuledView):
    rule = signed_in


class Register(AccountView):
    rule = anyone
    authentication_classes = ()
    serializer_class = RegistrationSerializer

    @extend_schema(summary="Make an account", responses={201: MeSerializer})
    def post(self, request: Request) -> Response:
        user = registering.register(request._request, **self.sent())
        return Response(MeSerializer(user).data, status=201)


class GetToken(AccountView):
    rule = anyone
    authentication_classes = ()
    serializer_class = CredentialsSerializer

    @extend_schema(summary="Get a token, good for 30 days", responses=NewApiTokenSerializer)
    def post(self, request: Request) -> Response:
        sent = self.sent()
        code = sent.pop("code", "")
        user = signing_in.check_password(request._request, **sent)
        if user.totp_secret:
            if not code:
                message = gettext_noop("This account also needs the code from its app.")
                raise Malformed("code_needed", message)
            two_factor.require_code(user, code)
        token, text = tokens.issue(user)
        return Response({"token": text, **ApiTokenSerializer(token).data})


class Tokens(AccountView):
    pagination_class = None

    @extend_schema(summary="Your tokens", responses=ApiTokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(ApiTokenSerializer(tokens.of(self.user), many=True).data)


class Token(AccountView):
    @extend_schema(summary="Revoke a token", responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        tokens.revoke(get_object_or_404(tokens.of(self.user), token_key=token_id))
        return Response(status=204)


class Me(AccountView):
    serializer_class = MeSerializer

    @extend_schema(summary="Your account and your credits")
    def get(self, request: Request) -> Response:
        return Response(MeSerializer(self.user).data)

    @extend_schema(summary="Change your name, language or theme")
    def patch(self, request: Request) -> Response:
        services.update_profile(self.user, **self.sent(partial=True))
        return self.get(request)


class MyPassword(AccountView):
    serializer_class = PasswordChangeSerializer

    @extend_schema(summary="Change your password, ending every token", responses={204: None})
    def post(self, request: Request) -> Response:
        sent = self.sent()
        confirming.require_owner(request, sent.get("current_password"))
        services.set_password(user=self.user, password=sent["password"])
        return Response(status=204)


class MyData(AccountView):
    @extend_schema(summary="All that is stored about you", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        return Response(personal_data.export(self.user))


class DeleteMe(AccountView):
    serializer_class = ConfirmationSerializer

    @extend_schema(summary="Delete your account, for good", responses={204: None})
    def post(self, request: Request) -> Response:
        confirming.require_owner(request, self.sent().get("current_password"))
        personal_data.delete_account(self.user)
        return Response(status=204)


class Schema(RuledView):
    rule = anyone
    authentication_classes = ()

    @extend_schema(tags=["schema"], summary="This API, as OpenAPI", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        return Response(reference.schema())


urlpatterns = [
    path("auth/register/", Register.as_view()),
    path("auth/token/", GetToken.as_view()),
    path("auth/tokens/", Tokens.as_view()),
    path("auth/tokens/<slug:token_id>/", Token.as_view()),
    path("me/", Me.as_view()),
    path("me/password/", MyPassword.as_view()),
    path("me/data/", MyData.as_view()),
    path("me/delete/", DeleteMe.as_view()),
    path("schema/", Schema.as_view(), name="schema"),
]
