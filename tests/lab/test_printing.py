"""The PDF, as Poppler reads and draws it."""

import io
import os
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import matplotlib
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import burgernight
from burgernight.core.errors import BadInput
from burgernight.core.look import CardPicture, DeckLook
from burgernight.games.cards.game import CARDS
from burgernight.games.cards.rules.house_rules import CardRules
from burgernight.lab.printing import pdf as printing
from burgernight.lab.printing.images import card_images, simulator_sheets
from burgernight.lab.printing.print_run import PrintRun
from burgernight.lab.printing.sprites import Sprites
from tests.lab.decks import VALUE, deck_of, edited, pictured, renamed, rows

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext") and not os.environ.get("CI"), reason="needs Poppler")

MM = 72 / 25.4
WEB = Path(burgernight.__file__).parent / "web"


def deck_pdf(deck, *options):
    return printing.deck_pdf(PrintRun.whole(deck), *options)


def text_of(run):
    return " ".join(poppler(printing.deck_pdf(run, "a4")[0], "pdftotext", "-raw", "-", "-").decode().split())


def poppler(pdf, *command):
    done = subprocess.run(command, input=pdf, capture_output=True, check=True)
    assert done.stderr == b""
    return done.stdout


def words(pdf):
    """For each page: its size, and each word with its box."""
    for page in poppler(pdf, "pdftotext", "-bbox", "-", "-").decode().split("<page ")[1:]:
        size = [float(side) for side in re.findall(r'"([\d.]+)"', page)[:2]]
        found = re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<', page)
        yield size, [(word, *map(float, box)) for *box, word in found]


def cards_on(size, page, back):
    """The words of each card, by its place as seen from the front. No word may cross a cut."""
    cards = {}
    for word, left, top, right, bottom in page:
        corners = [(size[0] - x if back else x, y) for x, y in ((left, top), (right, bottom))]
        places = {(((x - size[0] / 2) / MM + 84) // 56, ((y - size[1] / 2) / MM + 130.5) // 87) for x, y in corners}
        if all(0 <= column < 3 for column, _ in places):
            (place,) = places
            cards.setdefault(place, []).append(word)
    return cards


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.28, 841.89)), ("letter", (612, 792))])
def test_each_order_is_on_the_back_of_its_own_ingredient(paper, size):
    deck = deck_of(rows())
    pdf, count = deck_pdf(deck, paper)
    pages = list(words(pdf))
    assert len(pages) == count == 24
    assert all(each == pytest.approx(size, abs=0.01) for each, _ in pages)
    printed, specials = Counter(), 0
    for front, back in zip(pages[0:14:2], pages[1:14:2], strict=True):
        fronts, backs = cards_on(*front, back=False), cards_on(*back, back=True)
        assert fronts.keys() == backs.keys()
        for place, face in fronts.items():
            specials += backs[place] == ["Special"]
            if order := {"Plain", "Green", "Double", "Smoky", "Tower"} & set(backs[place]):
                (kind,) = (word.lower() for word in face if word.lower() in deck.kinds)
                printed[kind, next((int(word) for word in face if word.isdigit()), 0), order.pop()] += 1
    assert printed == Counter((card.ingredient, card.track, card.order) for card in deck.cards)
    assert specials == 7
    text = " ".join(word for _, page in pages for word, *_ in page)
    assert text.count("Tips") == text.count("passes:") == 5
    assert all(part in text for part in ("Tokens:", "top left:", "bottom right:", "Row 5 tip"))


def test_long_and_foreign_names_stay_on_their_cards():
    table = renamed(Plain="Zażółć", Green="Щедрый", Double="Μπέργκερ", Smoky="W" * 40, bacon="m" * 40)
    table[1][3] = "4 patty, 3 cheese, 3 lettuce"
    pages = list(words(deck_pdf(deck_of(table), "letter")[0]))[:12]
    found = {word for at, page in enumerate(pages) for card in cards_on(*page, at % 2).values() for word in card}
    assert {"Zażółć", "Щедрый", "Μπέργκερ", "4×"} <= found


def test_a_letter_that_no_font_has_is_refused_by_name():
    with pytest.raises(BadInput, match=r"'汉堡': no font has 汉 \(U\+6C49\).*--font"):
        deck_pdf(deck_of(renamed(Plain="汉堡")), "a4")
    with pytest.raises(BadInput, match="right to left"):
        deck_pdf(deck_of(renamed(Plain="برغر")), "a4")


def test_ones_own_font_supplies_what_is_missing():
    deck = deck_of(renamed(Plain="ⓐⓑ"))
    with pytest.raises(BadInput):
        deck_pdf(deck, "a4")
    pdf, _ = deck_pdf(deck, "a4", Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "STIXGeneral.ttf")
    assert "ⓐⓑ" in poppler(pdf, "pdftotext", "-", "-").decode()
    with pytest.raises(BadInput, match="TrueType"):
        deck_pdf(deck, "a4", Path(__file__))


def test_every_picture_draws_in_its_own_colours():
    saved = io.BytesIO()
    canvas = Canvas(saved, (128, 128))
    sprites, names = Sprites(canvas), []
    for sheet in ("food", "people", "specials", "things"):
        for name in re.findall(r'<symbol id="([^"]+)"', (WEB / "art" / f"{sheet}.svg").read_text()):
            sprites.draw(sheet, name, 0, 0, 128)
            canvas.showPage()
            names.append(name)
    canvas.save()

    def colours(name):
        page = str(names.index(name) + 1)
        image = Image.open(io.BytesIO(poppler(saved.getvalue(), "pdftoppm", "-r", "72", "-f", page, "-l", page, "-")))
        return {colour for count, colour in image.getcolors(128 * 128) if count > 20}

    # The bun, and its white shine at 60%.
    assert (0xED, 0xA4, 0x49) in colours("bun")
    assert any(colour == pytest.approx((248, 219, 182), abs=2) for colour in colours("bun"))


def test_the_mat_and_help_card_show_the_tables_rules():
    chosen = {"tip_1": "none", "tip_2": "choice", "hand_limit": 8, "fine": 3, "drawing": "one_pile", "deck_copies": 2}
    run = PrintRun.whole(pictured(), CardRules(CARDS.setup(2, chosen).rules))
    text = text_of(run.only(["mat, help"]))
    for part in ("Row 1: No tip", "Row 2: $1 or 2", "Over 8 Ingredients", "pays $3", "pay $3", "from one pile"):
        assert part in text
    assert "Night & Day" in text and "Big Fat Burger" not in text
    assert len(run.cards) == 2 * 40 + 7


def test_only_the_chosen_cards_are_printed():
    deck = deck_of(rows())
    run = PrintRun.whole(deck).only(["PLAIN", "bacon,specials"])
    assert len(run.cards) == sum(card.order == "Plain" or card.ingredient == "bacon" for card in deck.cards) + 7
    assert not re.search("Tokens|Tips|The mat", text_of(run))
    with pytest.raises(BadInput, match=r"called 'Plian'\. Did you mean 'plain'"):
        PrintRun.whole(deck).only(["Plian"])


def test_only_what_differs_is_printed_and_what_is_left_over_is_named():
    old = deck_of(rows())
    run, spare = PrintRun.whole(deck_of(edited((2, VALUE, 50)))).new_since(old)
    kind, _, order, _, value = rows()[1][:5]
    assert [(card.order, card.value) for card in run.cards] == [(order, 50)]
    assert spare == [f"1 of {order} (${value}) / {kind} (no track)"]
    assert not PrintRun.whole(old).new_since(old)[0]
    with_patty = [card for card in old.cards if "patty" in (card.ingredient, *card.recipe)]
    assert PrintRun.whole(pictured()).new_since(old)[0].cards == with_patty


def blue_share(png, box=None):
    image = Image.open(io.BytesIO(png)).crop(box)
    counts = {colour: count for count, colour in image.getcolors(1 << 20)}
    return counts.get((0, 0, 255), 0) / (image.width * image.height)


def test_each_side_is_a_png_that_shows_the_decks_picture():
    run = PrintRun.whole(pictured())
    card = next(card for card in run.cards if (card.ingredient, card.order) == ("patty", "Plain"))
    files = dict(card_images(replace(run, cards=[card], pieces=frozenset()), None, lambda _: None))
    assert list(files) == ["0001-plain-front.png", "0001-plain-back.png", "credits.txt"]
    assert Image.open(io.BytesIO(files["0001-plain-front.png"])).size == (662, 1028)
    # 40 by 30 mm, and 10 by 7.5 mm in the corner.
    assert blue_share(files["0001-plain-back.png"]) == pytest.approx(1275 / (56 * 87), rel=0.02)


def test_a_simulator_sheet_has_ten_by_seven_cells_and_keeps_the_last_for_hidden_cards():
    run = PrintRun.whole(pictured())
    patty, other = (next(card for card in run.cards if (card.ingredient == "patty") == wanted) for wanted in (1, 0))
    cards = [patty if place in (12, 34) else other for place in range(70)]
    files = dict(simulator_sheets(replace(run, cards=cards, pieces=frozenset()), None, lambda _: None))
    assert re.findall(r"Number: (\d+)", files["import.txt"].decode()) == ["35", "35"]
    sheet = Image.open(io.BytesIO(files["orders-1-backs.png"]))
    assert (sheet.mode, sheet.size) == ("RGB", (3760, 4095))
    middles = [sheet.getpixel((376 * (cell % 10) + 188, 585 * (cell // 10) + 292)) for cell in range(70)]
    assert [cell for cell, colour in enumerate(middles) if colour == (0, 0, 255)] == [12, 34]


def test_an_emoji_that_cannot_be_drawn_is_refused_by_its_card():
    def with_emoji(emoji):
        look = DeckLook("", {("order", "Plain"): CardPicture(emoji=emoji)})
        return PrintRun.whole(deck_of(rows()).with_look(look)).only(["plain"])

    assert "OpenMoji" in text_of(with_emoji("🌶\ufe0f"))
    with pytest.raises(BadInput, match="the picture of 'Plain'"):
        text_of(with_emoji("🍣\u200d🍕"))
