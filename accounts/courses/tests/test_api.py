from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from accounts.courses.tests.classroom import ANA, BRUNO, PASSWORD, ROSTER_CSV, place
from accounts.models import User


def caller(user=None):
    client = APIClient()
    client.default_format = "json"
    client.force_authenticate(user)
    return client


def test_a_course_from_its_making_to_its_erasing(teacher):
    marta = caller(teacher)
    course = marta.post("/api/v1/courses/new/", {"name": "Optics"}).json()
    at = f"/api/v1/courses/{course['id']}"

    file = SimpleUploadedFile("class.csv", ROSTER_CSV.encode())
    preview = marta.post(f"{at}/places/import/", {"file": file}, format="multipart").json()
    assert [line["status"] for line in preview["lines"]] == ["added"] * 4
    assert marta.get(f"{at}/places/").json()["results"] == []
    sent = {"text": ROSTER_CSV, "apply": True, "seen": preview["fingerprint"]}
    assert marta.post(f"{at}/places/import/", sent).json()["saved"]

    sent = {"code": course["code"], "identity": ANA, "password": PASSWORD}
    claimed = caller().post("/api/v1/join/register/", sent).json()
    assert marta.get(f"{at}/claims/").json()["results"][0]["number"] == claimed["number"]
    assert marta.post(f"{at}/claims/approve-all/", {}).json() == {"approved": 1}

    ana = caller(User.objects.get(username=claimed["username"]))
    own = ana.get(f"{at}/").json()["place"]
    assert ana.get(f"{at}/places/").status_code == 404
    assert marta.patch(f"{at}/places/{own['id']}/", {"group": 1}).json()["group"] == 1
    assert marta.patch(f"{at}/places/{own['id']}/", {"group": None}).json()["group"] == 0
    paid = marta.post(f"{at}/awards/", {"amount": 5, "key": "lab"}).json()
    assert paid == {"paid": {str(own["id"]): 5}}

    code = marta.post(f"{at}/places/{own['id']}/slip/").json()["code"]
    reset = caller().post("/api/v1/join/slip/password/", {"code": code, "password": "a newer one!"})
    assert reset.json()["username"] == claimed["username"]

    assert marta.patch(f"{at}/settings/", {"archived": True}).json()["archived"]
    assert marta.post(f"{at}/erase/", {"name": "Optics"}).status_code == 204
    assert ana.get("/api/v1/courses/").json()["results"] == []


def test_an_ambiguous_list_is_refused_until_its_columns_are_named(course, teacher):
    at, sent = f"/api/v1/courses/{course.pk}/places/import/", {"text": "X;Y\nDora;AB-14\n"}

    assert caller(teacher).post(at, sent).json()["code"] == "ambiguous_columns"
    settled = caller(teacher).post(at, {**sent, "columns": ["id=B", "name=A"], "header_row": 1})
    assert settled.json()["lines"][0]["name"] == "Dora"


def test_an_account_claims_withdraws_and_uses_a_slip(course, teacher, make_user):
    bruno, at = caller(make_user("bruno")), f"/api/v1/courses/{course.pk}"
    made = bruno.post("/api/v1/join/claims/", {"code": course.code, "identity": BRUNO}).json()
    assert bruno.delete(f"/api/v1/join/claims/{made['id']}/").status_code == 204

    caller(teacher).post(f"{at}/slips/")
    slips = {
        slip["name"]: slip["code"] for slip in caller(teacher).get(f"{at}/slips/").json()["results"]
    }
    assert bruno.post("/api/v1/join/slip/", {"code": slips["Bruno Bravo"]}).status_code == 200

    assert place(course, BRUNO).user.username == "bruno"
    assert bruno.post("/api/v1/join/slip/", {"code": slips["Ana Abad"]}).status_code == 409
