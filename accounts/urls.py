from django.urls import path
from django.views.generic import RedirectView

from accounts.views import joining, signing_in

app_name = "accounts"
urlpatterns = [
    path("sign-in/", signing_in.sign_in, name="sign_in"),
    path("sign-in/code/", signing_in.code, name="code"),
    path("sign-out/", signing_in.sign_out, name="sign_out"),
    path("language/", signing_in.language, name="language"),
    path("register/", joining.register, name="register"),
    path("first-admin/<slug:key>/", joining.make_first_admin, name="first_admin"),
    path("invitation/<slug:key>/", joining.invitation, name="invitation"),
    path("account/", RedirectView.as_view(url="/"), name="profile"),
]
