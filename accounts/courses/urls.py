from django.urls import URLPattern, URLResolver, include, path

from accounts.courses.views import courses, enrolment, imports, joining, roster, sections

_place = [
    path("", roster.edit, name="place"),
    path("move/", roster.move, name="move"),
    path("remove/", roster.remove, {"removed": True}, name="remove_place"),
    path("restore/", roster.remove, {"removed": False}, name="restore_place"),
    path("release/", roster.release, name="release"),
    path("unlock/", roster.unlock, name="unlock"),
    path("award/", roster.award, name="award_place"),
    path("slip/", enrolment.one_slip, name="slip"),
]
_course: list[URLPattern | URLResolver] = [
    path("", courses.overview, name="course"),
    path("settings/", courses.settings, name="settings"),
    path("settings/teachers/", courses.add_teacher, name="add_teacher"),
    path("settings/teachers/<int:user_id>/remove/", courses.remove_teacher, name="remove_teacher"),
    path("settings/posts/new/", sections.appoint, name="appoint"),
    path("settings/posts/<int:post_id>/", sections.appoint, name="post"),
    path("settings/posts/<int:post_id>/remove/", sections.dismiss, name="dismiss"),
    path("settings/switches/", courses.set_switches, name="switches"),
    path("settings/archive/", courses.archive, name="archive"),
    path("settings/erase/", courses.erase, name="erase"),
    path("roster/", roster.roster, name="roster"),
    path("roster/import/", imports.upload, {"kind": "roster"}, name="import"),
    path("roster/import/<int:upload_id>/", imports.preview, name="preview"),
    path("roster/new/", roster.add, name="add_place"),
    path("roster/award/", roster.award, name="award"),
    path("roster/move/", roster.move_to_section, name="move_to_section"),
    path("roster/sections/", sections.section_list, name="sections"),
    path("roster/sections/<int:section_id>/rename/", sections.rename, name="rename_section"),
    path("roster/sections/<int:section_id>/remove/", sections.remove, name="remove_section"),
    path("roster/<int:place_id>/", include(_place)),
    path("enrolment/", enrolment.waiting, name="claims"),
    path("enrolment/approve/", enrolment.approve_all, name="approve_all"),
    path("enrolment/settle/", enrolment.settle, name="settle"),
    path("enrolment/open/", enrolment.set_enrolment, name="set_enrolment"),
    path("enrolment/code/", enrolment.renew_code, name="renew_code"),
    path("enrolment/slips/", enrolment.sheet_of_slips, name="slips"),
]

app_name = "courses"
urlpatterns = [
    path("courses/new/", courses.new, name="new"),
    path("courses/<int:course_id>/", include(_course)),
    path("join/", joining.enter_code, name="join"),
    path("join/waiting/<int:number>/", joining.waiting, name="waiting"),
    path("join/slip/<slug:code>/", joining.use_slip, name="use_slip"),
    path("join/<slug:code>/", joining.claim, name="join_course"),
]
