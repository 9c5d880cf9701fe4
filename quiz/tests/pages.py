from playwright.sync_api import expect


def heading(page, text):
    expect(page.get_by_role("heading", level=1)).to_contain_text(text)


def key(page, pressed):
    """Late enough not to be taken for the same key pressed twice."""
    page.wait_for_timeout(550)
    page.keyboard.press(pressed)


def stop_time(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 2)
