"""Photographs a real server, part-way through a quiz and a table of each game."""

import io
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from testing.scratch_site import scratch_site

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
HEIGHT, GAP, CORNER = 800, 24, 20
SETTLE_MS = 4000
TERM = "Photosynthesis"
CLUES = ("greenhouse", "chlorophyll", "oxygen", "recipe")


def side_by_side(name: str, shots: list[bytes]) -> None:
    opened = [Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots]
    scaled = [each.resize((each.width * HEIGHT // each.height, HEIGHT)) for each in opened]
    sheet = Image.new("RGBA", (sum(each.width + GAP for each in scaled) - GAP, HEIGHT))
    left = 0
    for each in scaled:
        outline = (0, 0, each.width - 1, HEIGHT - 1)
        ImageDraw.Draw(each).rounded_rectangle(outline, CORNER, outline="#847e9c", width=2)
        mask = Image.new("L", each.size)
        ImageDraw.Draw(mask).rounded_rectangle(outline, CORNER, fill=255)
        sheet.paste(each, (left, 0), mask)
        left += each.width + GAP
    sheet.save(PICTURES / f"{name}.webp", quality=88)


def photograph(browser: Any) -> None:
    from testing import browser as chromium
    from testing.lived_in import LivedIn, choose, legal
    from testing.server import Site

    story = LivedIn()
    players = story.students[:4]
    story.dress(players)
    story.closed_quiz(turns=8)
    server = Site().start()

    def shot(user: Any, path: str, size: str = "phone") -> bytes:
        page = chromium.new_page(browser, server.url, user, size, [], device_scale_factor=1.5)
        page.goto(path)
        page.wait_for_timeout(SETTLE_MS)
        picture = page.screenshot()
        page.close()
        return picture

    try:
        course = shot(story.teacher, story.course.get_absolute_url(), "laptop")
        side_by_side("teacher", [course, shot(players[0], "/")])
        quiz = story.begin_quiz()
        story.play_turns(quiz, 5)
        while story.spin(quiz).text != TERM:
            choose(quiz.table_id, story.teacher, "undo")
        story.read_clues(quiz, CLUES)
        live = quiz.get_absolute_url()
        student = next(each for each in story.students if legal(quiz.table_id, each))
        side_by_side(
            "quiz", [shot(story.teacher, f"{live}projector/", "projector"), shot(student, live)]
        )
        games = (("take6", 4, 24), ("modulopoly", 3, 30), ("blackjack", 3, 3), ("roulette", 3, 3))
        side_by_side(
            "games",
            [
                shot(players[0], f"/tables/{story.table(game, players[:seats], moves).pk}/")
                for game, seats, moves in games
            ],
        )
    finally:
        server.stop()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with scratch_site(), sync_playwright() as playwright:
        from testing.browser import launch

        photograph(launch(playwright))
