from django.urls import include, path

from polls.views import live, planning, results

app_name = "polls"

_of_a_course = [
    path("", planning.polls, name="list"),
    path("new/", planning.new, name="new"),
    path("ask/", planning.ask_now, name="ask_now"),
    path("<int:poll_id>/", live.live, name="live"),
    path("<int:poll_id>/edit/", planning.edit, name="edit"),
    path("<int:poll_id>/delete/", planning.delete, name="delete"),
    path("<int:poll_id>/projector/", live.projector, name="projector"),
    path("<int:poll_id>/phone/", live.try_phone, name="try_phone"),
    path("<int:poll_id>/results/", results.results, name="results"),
    path("<int:poll_id>/results.xlsx", results.workbook, name="workbook"),
    path("<int:poll_id>/marking/", results.set_marking, name="marking"),
    path("<int:poll_id>/answers/<int:place_id>/", results.answers, name="answers"),
]

urlpatterns = [
    path("courses/<int:course_id>/polls/", include(_of_a_course)),
    path("guest/<int:table_id>/", live.guest, name="guest"),
]
