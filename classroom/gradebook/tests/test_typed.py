from decimal import Decimal

import pytest

from accounts.courses.models import Place
from classroom.gradebook.typed import as_typed, read_mark, read_pasted
from refusals import Malformed

PLACES = [
    Place(pk=1, name="Ana Ruiz", national_id="12345678Z", email="ana@example.org"),
    Place(pk=2, name="Bea Sanz", national_id="00001233Z"),
    Place(pk=3, name="Carlos Gil"),
]


def pasted(text, out_of=10):
    given, problems = read_pasted(text, PLACES, Decimal(out_of))
    return {place: as_typed(each) for place, each in given.items()}, problems


@pytest.mark.parametrize(
    "text",
    [
        "7,5\nNP\n-\n",
        "7.5\r\nabsent\r\n\r\n",
        "DNI\tNombre\tNota\n1233\tBea Sanz\tausente\n12345678Z\tAna Ruiz\t7,50\n\tCarlos Gil\t",
        "Ruiz;Ana;7,5\n\nSanz;Bea;Absent",
        "ana@example.org,7.5\nSanz, Bea absent",
        "Ana Ruiz 7,499\n00001233Z\tno presentado",
    ],
)
def test_a_column_is_read_as_spreadsheets_copy_it(text):
    assert pasted(text) == ({1: "7.50", 2: "Absent"}, [])


def test_marks_out_of_another_maximum_are_scaled():
    assert pasted("20\n13\n0", out_of=20) == ({1: "10.00", 2: "6.50", 3: "0.00"}, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7\n8", "Lines pasted: 2. Students: 3."),
        ("Zoe Zeta\t7", "Line 1: “Zoe Zeta” is not one student"),
        ("12345678Z\tBea Sanz\t7", "is not one student"),
        ("Ana Ruiz\t11", "Line 1: “11” is not a mark from 0 to 10"),
        ("Ana Ruiz\t7\n12345678Z\t8", "Line 2: Ana Ruiz is on line 1 too"),
    ],
)
def test_what_is_in_doubt_is_named_and_not_taken(text, cause):
    given, [problem] = pasted(text)

    assert not given
    assert cause in problem


@pytest.mark.parametrize("text", ["-5", "1e1", "nan", "10.01", "7,5,1", "٧"])
def test_what_is_not_a_mark_is_refused(text):
    with pytest.raises(Malformed):
        read_mark(text)
