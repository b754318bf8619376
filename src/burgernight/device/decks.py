"""Reading a deck's file in the slow worker. There is no Pillow, so the browser decodes and shrinks its pictures."""

from burgernight.core.images import MAX_SIDE
from burgernight.core.look import needs_no_shrinking
from burgernight.core.shapes import Json
from burgernight.device.browser import for_javascript


async def read_deck(file: bytes, encoding: str | None) -> Json:
    from burgernight.games.cards.deck.sheets import draft_deck

    draft = draft_deck(file, encoding)
    return draft.finish([await _shrunk(original.data, draft.most_bytes) for original in draft.originals]).to_json()


async def _shrunk(data: bytes, most_bytes: int) -> bytes | None:
    """As deck/pictures/shrinking.py gives it."""
    from browser_images import shrink

    small = await shrink(for_javascript(data), MAX_SIDE, most_bytes)
    if small is None:
        return None
    return data if needs_no_shrinking(data, most_bytes) else bytes(small.to_bytes())
