from django.urls import path

from accounts.views import joining, notice, profile, recovery, security, signing_in

app_name = "accounts"
urlpatterns = [
    path("sign-in/", signing_in.sign_in, name="sign_in"),
    path("sign-in/code/", signing_in.code, name="code"),
    path("sign-in/forgot/", recovery.forgot, name="forgot"),
    path("sign-out/", signing_in.sign_out, name="sign_out"),
    path("privacy-notice/", notice.privacy_notice, name="notice"),
    path("language/", signing_in.language, name="language"),
    path("register/", joining.register, name="register"),
    path("first-admin/<slug:key>/", joining.make_first_admin, name="first_admin"),
    path("invitation/<slug:key>/", joining.invitation, name="invitation"),
    path("reset/<int:user_id>/<slug:key>/", recovery.reset, name="reset"),
    path("account/", profile.profile, name="profile"),
    path("account/privacy/", profile.privacy, name="privacy"),
    path("account/privacy/data/", profile.my_data, name="my_data"),
    path("account/privacy/delete/", profile.delete, name="delete"),
    path("account/security/", security.password, name="security"),
    path("account/security/email/", security.email, name="email"),
    path("account/security/network/", security.network, name="network"),
    path("account/security/two-factor/", security.start_two_factor, name="start_two_factor"),
    path("account/security/two-factor/off/", security.stop_two_factor, name="stop_two_factor"),
    path("account/tokens/", security.token_list, name="tokens"),
    path("account/tokens/bot/", security.mark_as_bot, name="mark_as_bot"),
    path("account/tokens/<slug:token_id>/revoke/", security.revoke_token, name="revoke_token"),
    path("api/", security.api_reference, name="api"),
]
