import re


def seat_row(page, name):
    """A pattern minds the case. As plain text, "Bo" would also be found in an open seat's "bot"."""
    return page.locator(".seat-row", has_text=re.compile(re.escape(name)))
