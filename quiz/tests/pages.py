from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).click()


def heading(page, text):
    expect(page.get_by_role("heading", level=1)).to_contain_text(text)
