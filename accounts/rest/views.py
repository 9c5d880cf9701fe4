from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from rest_framework import exceptions, generics, pagination
from rest_framework.request import Request

from accounts import switches
from accounts.access import Rule
from accounts.courses.models import Course
from accounts.courses.reach import Reach, reach_of
from accounts.models import User
from accounts.rest.bodies import validated


class Pages(pagination.CursorPagination):
    page_size = 100
    ordering: Any = "pk"

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (ValueError, OverflowError, ValidationError):
            # A cursor can be well encoded and still hold nonsense for a position.
            if self.cursor_query_param not in request.query_params:
                raise
            raise exceptions.NotFound(self.invalid_cursor_message) from None


class RuledView(generics.GenericAPIView):
    # The `rule` that a view states gives it `user` and, in a course, `course`. A docstring here
    # would become every route's description in the schema.
    rule: Rule
    user: User
    course: Course
    pagination_class: Any = Pages
    gives_a_file = False

    def check_permissions(self, request: Request) -> None:
        if not self.rule.needs_sign_in:
            return
        if not isinstance(request.user, User):
            raise exceptions.NotAuthenticated
        self.user = request.user
        if course := self.rule.enforce(self.user, self.kwargs.get("course_id")):
            self.course = course
        switches.require_on(type(self).__module__, request, course)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A caller that accepts only the file gets it, and its errors as JSON.
        return super().perform_content_negotiation(request, force or self.gives_a_file)

    @cached_property
    def reach(self) -> Reach:
        return reach_of(self.user, self.course)

    def sent(self, *, partial: bool = False) -> dict[str, Any]:
        """The body, checked by `serializer_class`."""
        return validated(self.get_serializer(data=self.request.data, partial=partial))
