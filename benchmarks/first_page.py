"""What a student's phone downloads, with an empty cache."""

import argparse
import asyncio

from playwright.sync_api import sync_playwright

from benchmarks import stage
from benchmarks.figures import target
from testing import browser as chromium


async def run(options: argparse.Namespace) -> None:
    group = stage.a_class("student", 30)
    with stage.serving(options.server) as site:
        await asyncio.to_thread(_weigh, site.url, group)


def _weigh(url: str, group: stage.Class) -> None:
    student = group.students[0].user
    pages = {
        "the page that joins a course": (None, f"/join/{group.quiz.course.code}/"),
        "the home page": (student, "/"),
        "the quiz": (student, group.quiz.get_absolute_url()),
    }
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for name, (user, path) in pages.items():
            page = chromium.new_page(browser, url, user, "phone", [], locale="fr")
            page.goto(path, wait_until="networkidle")
            sizes = page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
            target(f"kB for {name}, in French", sum(sizes) / 1000, at_most=150)
