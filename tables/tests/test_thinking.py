import asyncio

import pytest

from tables import thinking
from testing.highest import bots
from testing.highest.rules import Pick

CROWD = 50


@pytest.mark.slow
def test_one_persons_many_bots_do_not_hold_up_anothers():
    decided = []

    async def think(person):
        await thinking.choose(bots.any_number, None, [Pick(1), Pick(2)], person)
        decided.append(person)

    async def everyone():
        await asyncio.gather(*map(think, ["greedy"] * CROWD + ["other"]))

    asyncio.run(everyone())

    assert decided.index("other") < CROWD // 2
