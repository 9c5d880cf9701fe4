from django.urls import include, path

from accounts.courses.api import courses, enrolment, joining, roster, sections

_course = [
    path("", courses.OneCourse.as_view()),
    path("settings/", courses.Settings.as_view()),
    path("renew-code/", courses.RenewCode.as_view()),
    path("erase/", courses.Erase.as_view()),
    path("teachers/", courses.Teachers.as_view()),
    path("teachers/<int:user_id>/", courses.OneTeacher.as_view()),
    path("posts/", sections.Posts.as_view()),
    path("posts/<int:post_id>/", sections.OnePost.as_view()),
    path("sections/", sections.Sections.as_view()),
    path("sections/new/", sections.NewSection.as_view()),
    path("sections/<int:section_id>/", sections.OneSection.as_view()),
    path("places/", roster.Places.as_view()),
    path("places/import/", roster.ImportRoster.as_view()),
    path("places/move/", roster.Move.as_view()),
    path("places/<int:place_id>/", roster.OnePlace.as_view()),
    path("places/<int:place_id>/release/", roster.Release.as_view()),
    path("places/<int:place_id>/unlock/", roster.Unlock.as_view()),
    path("places/<int:place_id>/slip/", enrolment.OneSlip.as_view()),
    path("awards/", roster.Awards.as_view()),
    path("claims/", enrolment.Claims.as_view()),
    path("claims/approve-all/", enrolment.ApproveAll.as_view()),
    path("claims/<int:claim_id>/approve/", enrolment.Approve.as_view()),
    path("claims/<int:claim_id>/turn-down/", enrolment.TurnDown.as_view()),
    path("slips/", enrolment.Slips.as_view()),
]

urlpatterns = [
    path("courses/", courses.Courses.as_view()),
    path("courses/new/", courses.NewCourse.as_view()),
    path("courses/<int:course_id>/", include(_course)),
    path("join/claims/", joining.OwnClaims.as_view()),
    path("join/claims/<int:claim_id>/", joining.OwnClaim.as_view()),
    path("join/register/", joining.ClaimWithNewAccount.as_view()),
    path("join/slip/", joining.UseSlip.as_view()),
    path("join/slip/password/", joining.UseSlipWithPassword.as_view()),
]
