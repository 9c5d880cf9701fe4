import os
import re

import pytest
import requests
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from accounts import tokens
from accounts.rest import reference
from config.tests.security.routes import site_routes

EXAMPLES = int(os.environ.get("RECREO_FUZZ_EXAMPLES", "6"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def shape(route):
    return re.sub(r"<.*?>|\{.*?\}", "*", route)


@pytest.mark.slow
def test_the_schema_is_valid_and_has_every_route(db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")

    routes = {shape(route.pattern) for route in site_routes() if "/api/v1/" in route.pattern}
    assert set(map(shape, reference.schema()["paths"])) == routes


def test_the_page_says_what_every_route_is_for(db, client):
    routes = [route for routes in reference.routes_by_tag().values() for route in routes]
    page = client.get("/api/").text

    assert [route.id for route in routes if not route.summary or route.path not in page] == []


def destructive_last(operation):
    ends_something = operation.method == "delete" or re.search(
        "erase|delete|remove|release|close|revoke", operation.path
    )
    changes_the_course = operation.path.endswith("{course_id}/")
    is_read = operation.method == "get"
    return (not is_read, bool(ends_something or changes_the_course), -len(operation.path))


def fuzz(operation, real_arguments, session, url):
    """Gives the statuses that it got. Most calls name things that exist, to get past the 404."""
    statuses = []
    valid, invalid = (
        operation.as_strategy(generation_mode=mode)
        for mode in (schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE)
    )

    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(st.one_of(valid, invalid), st.sampled_from([True, True, True, False]))
    def conforms(case, names_real_things):
        if names_real_things:
            case.path_parameters = real_arguments
        response = case.call(base_url=url, session=session)
        statuses.append(response.status_code)
        case.validate_response(response, checks=CHECKS)

    conforms()
    return statuses


def test_schemathesis_finds_no_crash_and_no_reply_outside_the_schema(site, school):
    schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/schema/")
    operations = sorted((each.ok() for each in schema.get_all_operations()), key=destructive_last)
    arguments = {
        each.label: {
            part.name: school.argument(part.name, each.path) for part in each.path_parameters
        }
        for each in operations
    }
    faults, succeeded = [], set()
    for operation in operations:
        rule = operation.definition.raw["x-rule"]
        user = (
            school.teacher if re.search("teacher|course_(staff|marker)", rule) else school.student
        )
        with requests.Session() as session:
            session.trust_env = False
            session.headers["Authorization"] = f"Token {tokens.issue(user)[1]}"
            try:
                if min(fuzz(operation, arguments[operation.label], session, site.url)) < 300:
                    succeeded.add(operation.label)
            except FailureGroup as failure:
                faults.append(f"{operation.label}\n{str(failure.message)[:1500]}")

    assert not faults, "\n\n".join(faults)
    assert len(succeeded) > len(operations) / 2
