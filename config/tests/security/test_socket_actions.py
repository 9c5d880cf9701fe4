"""Every action of every game, sent over a real socket by those who have no right to it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.moderation import administering
from accounts.moderation.models import Kind
from staff import services as moderation
from tables import actions, snapshots
from tables.game import Seating, games
from tables.models import Table
from testing.sockets import TableSocket

# All that somebody of the course may do at a table where they have no seat and no say.
OPEN_TO_ONLOOKERS = {"join"}


def tables_of(school):
    tables = {key: table.pk for key, table in school.tables.items()}
    tables |= {"quiz": school.live_quiz.table_id, "poll": school.live_poll.table_id}
    # A league's deal is for its programs alone, as the league's own tests show.
    assert {*tables, "take6_duplicate"} >= {k for k in games if "tests" not in games[k].__module__}
    return tables


def every_action(key):
    kinds = [*games[key].actions, *games[key].inner_actions, *actions.SEATING_ACTIONS]
    return sorted({kind.__struct_config__.tag for kind in [*kinds, actions.Cover, actions.Close]})


def test_only_the_courses_people_get_a_socket_to_its_tables(site, school):
    for table_id in tables_of(school).values():
        with pytest.raises(InvalidStatus):
            connect(f"ws://127.0.0.1:{site.port}/ws/tables/{table_id}/", proxy=None)
        for role in ("outsider", "other_teacher", "moderator", "admin"):
            with pytest.raises((InvalidStatus, ConnectionClosed)):
                TableSocket(site, table_id, getattr(school, role))


def test_an_onlooker_cannot_act_for_a_player_or_a_student_for_the_teacher(site, school):
    onlooker = school.room.places["Eva"].user
    taken = []
    for key, table_id in tables_of(school).items():
        in_charge = school.teacher if games[key].seating is Seating.HALL else school.student
        with (
            TableSocket(site, table_id, in_charge) as rightful,
            TableSocket(site, table_id, onlooker, "?screen=console") as intruder,
        ):
            assert rightful.table["legal"]
            bare = [{"type": kind} for kind in every_action(key)]
            for action in [*rightful.table["legal"], *bare]:
                if action["type"] not in OPEN_TO_ONLOOKERS and intruder.act(action)["ok"]:
                    taken.append(f"{key}: {action}")

    assert taken == []


def test_nobody_can_send_what_only_the_server_may_do(site, school):
    for key, table_id in tables_of(school).items():
        game = games[key]
        inner = [kind for kind in game.inner_actions if kind not in game.actions]
        host = Table.objects.get(pk=table_id).host
        with TableSocket(site, table_id, host) as socket:
            for kind in [*inner, actions.Cover, actions.Close]:
                assert socket.act({"type": kind.__struct_config__.tag})["code"] == "bad_action"


def test_a_ban_leaves_a_student_in_the_quiz(site, school):
    moderation.sanction(school.moderator, school.student, kind=Kind.BAN, reason="Insults")
    quiz = school.live_quiz.table_id

    with (
        TableSocket(site, quiz, school.teacher) as teacher,
        TableSocket(site, quiz, school.student) as student,
    ):
        assert teacher.act({"type": "tick_everyone"})["ok"]
        student.until(lambda table: any(each["type"] == "volunteer" for each in table["legal"]))
        assert student.act({"type": "volunteer"})["ok"]


ANY_VALUE = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 110) | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def send_anything(socket, game):
    shapes = [
        st.fixed_dictionaries(
            {"type": st.just(kind.__struct_config__.tag)},
            optional=dict.fromkeys([*kind.__struct_encode_fields__, "turn"], ANY_VALUE),
        )
        for kind in game.actions
        if kind.__struct_config__.tag not in ("leave", "end", "seal")
    ]

    @settings(max_examples=120, suppress_health_check=list(HealthCheck))
    @given(st.one_of(shapes))
    def gets_a_reply(action):
        reply = socket.act(action)
        assert reply["ok"] or reply["detail"]

    gets_a_reply()


def test_no_action_with_any_values_crashes_a_game(site, school):
    """The `site` fixture also fails on any traceback in the server's log."""
    for key, table_id in tables_of(school).items():
        with TableSocket(site, table_id, Table.objects.get(pk=table_id).host) as socket:
            send_anything(socket, games[key])


def test_a_teacher_who_is_demoted_loses_the_quiz_at_once(site, school):
    quiz = school.live_quiz.table_id
    assert school.teacher.pk in snapshots.load(quiz).surroundings.teachers

    administering.set_role(school.admin, school.teacher, role="student", reason="Has left")

    assert school.teacher.pk not in snapshots.load(quiz).surroundings.teachers
    with pytest.raises((InvalidStatus, ConnectionClosed)):
        TableSocket(site, quiz, school.teacher)
