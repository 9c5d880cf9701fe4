from django.urls import include, path

from campus.views import arriving, course, entering, platform, sso

_of_a_course = [
    path("", course.overview, name="course"),
    path("roster/", course.review_roster, name="review"),
    path("roster/read/", course.read_roster, name="read_roster"),
    path("pairings/", course.pairings, name="pairings"),
    path("pairings/<int:place_id>/undo/", course.unpair, name="unpair"),
    path("groups/", course.choose_sections, name="groups"),
    path("send-again/", course.send_again, name="send_again"),
    path("disconnect/", course.disconnect, name="disconnect"),
]

app_name = "campus"
urlpatterns = [
    path("sso/<int:provider_id>/", sso.sign_in, name="sso"),
    path("sso/return/", sso.come_back, name="sso_return"),
    path("account/security/link/<int:provider_id>/", sso.link, name="link"),
    path("account/security/unlink/<int:identity_id>/", sso.unlink, name="unlink"),
    path("arrive/<slug:key>/", arriving.arrive, name="arrive"),
    path("lti/register/<str:key>/", platform.register, name="register"),
    path("lti/keys/", platform.keys, name="keys"),
    path("lti/login/", platform.login, name="login"),
    path("lti/start/", platform.start, name="start"),
    path("lti/launch/", platform.launch, name="launch"),
    path("lti/enter/<slug:key>/", entering.enter, name="enter"),
    path("lti/answer/<slug:key>/", platform.answer, name="answer"),
    path("courses/<int:course_id>/platform/", include(_of_a_course)),
]
