"""Each line is `ID, name, e-mail`. A number is a partner, a list holds candidates to ask about."""

import pytest

from accounts.courses.importing.pairing import Person, pair

ANA, BRUNO = "11111111H, Ana Gil Paz, ana@x.org", "22222222J, Bruno Sanz Rey, bruno@x.org"
NEW = None


def people(lines):
    return [Person(*(cell.strip() for cell in line.split(","))) for line in lines]


def paired(known, read):
    return [
        (set if each.presumed_new else list)(each.candidates) or each.partner
        for each in pair(people(known), people(read))
    ]


@pytest.mark.parametrize(
    "line",
    [
        ANA,
        "11111111H, GIL PAZ ANA",
        "11111111H, Ana María Gil Paz, new@x.org",
        "11111111H, Ana Gil Pas",
        "11111111H, Alex Mora, ana@x.org",
        "11111112L, Ana Gil Paz",
        "X7654321J, Ana Gil Paz, ana@x.org",
        "***1111**, Ana Gil Paz",
        "pendiente, Ana Gil Paz",
    ],
)
def test_a_line_that_nothing_speaks_against_keeps_its_place(line):
    assert paired([ANA, BRUNO], [BRUNO, line]) == [1, 0]


@pytest.mark.parametrize(
    "line",
    [
        "11111111H, Dora Díez, dora@x.org",
        "11111111H, Dora Díez",
        "33333333P, Dora Díez, ana@x.org",
        "33333333P, Ana Gil, ana@x.org",
        "pendiente, Dora Díez, ana@x.org",
        "pendiente, Ana Gil Paz, another@x.org",
        "11111112L, Ana Gil Paz, another@x.org",
        "***1111**, Ana Paz Gil",
    ],
)
def test_fields_that_disagree_are_a_question(line):
    assert paired([ANA, BRUNO], [BRUNO, line]) == [1, [0]]


@pytest.mark.parametrize("line", ["33333333P, Ana Gil Paz", "***9876**, Ana Paz Gil"])
def test_a_namesake_with_another_id_is_presumed_new(line):
    assert paired([ANA], [line]) == [{0}]


@pytest.mark.parametrize("placeholder", ["pendiente", "-", "N/A", "***1111**"])
def test_an_id_that_identifies_nobody_pairs_nobody(placeholder):
    assert paired([f"{placeholder}, Ana Gil, -"], [f"{placeholder}, Dora Díez, -"]) == [NEW]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ana Gil, ana@x.org", "Bruno Sanz, bruno@x.org"),
        ("Ana Gil", "Bruno Sanz"),
        ("Ana Gil, ana@x.org", "Ana Gil, ana2@x.org"),
        ("Mario Gil Paz", "María Gil Paz"),
        ("Ana Gil Paz", "Ana Paz Gil"),
    ],
)
@pytest.mark.parametrize("second_id", ["22222222J", "11111112L"])
def test_crossed_ids_are_two_questions(one, other, second_id):
    known = [f"11111111H, {one}", f"{second_id}, {other}"]

    answers = paired(known, [f"{second_id}, {one}", f"11111111H, {other}"])

    assert [sorted(each) for each in answers] == [[0, 1], [0, 1]]


def test_an_address_that_has_passed_to_a_newcomer_takes_nothing_with_it():
    assert paired([ANA], ["11111111H, Ana Gil Paz", "3P, Dora Díez, ana@x.org"]) == [0, NEW]


def test_namesakes_with_their_own_ids_keep_their_own_places():
    known = ["11111111H, Ana Gil", "11111112L, Ana Gil"]

    assert paired(known, ["11111112L, Ana Gil, b@x.org", "11111111H, Ana Gil, a@x.org"]) == [1, 0]
    assert paired(known, ["pendiente, Ana Gil"]) == [[0, 1]]


def test_a_list_of_one_name_and_one_address_is_paired_by_its_ids():
    known = [f"{n}, Student, class@x.org" for n in range(1000, 1100)]

    assert paired(known, [line.upper() for line in known]) == list(range(100))
