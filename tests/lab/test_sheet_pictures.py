"""A deck's title and pictures, as people put them into a sheet."""

import base64
import io
import json
import struct
import subprocess
import sys
import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.drawing.image import Image as Floating
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from PIL import Image

import burgernight
from burgernight.core.errors import BadInput
from burgernight.core.images import MAX_TOTAL_BYTES, image_header, image_id
from burgernight.core.look import is_emoji
from burgernight.core.text import say
from burgernight.games.art.ingredients import art_of, is_burger
from burgernight.games.cards.deck.bundled import bundled_deck
from burgernight.games.cards.deck.contents import deck_from_json
from burgernight.games.cards.deck.pictures.shrinking import shrink
from burgernight.games.cards.deck.sheets import check_sheet, fingerprint, save_deck
from tests.lab.decks import SAMPLE, as_csv, as_xlsx
from tests.lab.sushi import BLUE, GREEN, RED, image, noise, sushi, table, zipped

PLAIN = check_sheet(as_csv(table())).deck


def colour_of(data):
    return tuple(round(part, -2) for part in Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0)))


def shown(deck):
    look = deck.look
    return {
        f"{of} {name}": each.emoji or colour_of(look.images[each.image]) for (of, name), each in look.pictures.items()
    }


def read(data, folder=None):
    deck, remarks = check_sheet(data, folder=folder)
    assert fingerprint(deck) == fingerprint(PLAIN)
    return shown(deck), [say(remark) for remark in remarks]


def faults(data, folder=None):
    with pytest.raises(BadInput) as refused:
        check_sheet(data, folder=folder)
    return str(refused.value).split("\n")


def floating(rows, *placed):
    book = load_workbook(io.BytesIO(as_xlsx(rows)))
    for anchor, data in placed:
        book.active.add_image(Floating(io.BytesIO(data)), anchor)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def changed(workbook, part, change):
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    return zipped(
        {name: change(archive.read(name)) if part in name else archive.read(name) for name in archive.namelist()}
    )


def one_picture(text):
    rows = table(Ingredient_picture={})
    rows[1][-1] = text
    return as_csv(rows)


def test_the_sample_workbook_has_pictures_in_its_cells_and_over_them():
    """XlsxWriter wrote it, which writes "Place in Cell" as Excel does."""
    data = SAMPLE.with_name("deck-pictures.xlsx").read_bytes()
    expected = {"ingredient salmon": RED, "ingredient rice": "🍚", "order Maki": GREEN, "special Chopsticks": BLUE}
    assert read(data) == (expected, [])
    assert check_sheet(data).deck.look.title == "Sushi Night"


def test_the_sample_record_replays_with_its_pictures():
    text = SAMPLE.with_name("cards-pictures.json").read_text("utf-8")
    deck = json.loads(burgernight.Game.from_record(text).record())["deck"]
    assert deck == json.loads(text)["deck"]
    assert shown(deck_from_json(deck)) == shown(sushi())


def test_a_floating_picture_belongs_to_the_name_or_the_column_under_it():
    data = floating(table(Picture={}), ("A2", image(RED)), ("C3", image(GREEN)), ("H26", image(BLUE)), ("K2", image()))
    pictures, [remark] = read(data)
    assert pictures == {"ingredient salmon": RED, "order Maki": GREEN, "special Chopsticks": BLUE}
    assert remark.startswith("The picture at K2 was not used.")


def test_a_picture_that_reaches_back_a_little_belongs_to_the_cell_that_it_covers():
    anchor = TwoCellAnchor(_from=AnchorMarker(6, 560_000, 1, 170_000), to=AnchorMarker(7, 500_000, 2, 180_000))
    assert read(floating(table(Ingredient_picture={}), (anchor, image()))) == ({"ingredient rice": RED}, [])


@pytest.mark.parametrize(
    ("column", "expected", "remark"),
    [
        ({"salmon": "🐟", "rice": "🍚"}, {"ingredient salmon": "🐟", "ingredient rice": "🍚"}, "as the Ingredients'"),
        ({"Maki": "🍙", "Nigiri": "🍣"}, {"order Maki": "🍙", "order Nigiri": "🍣"}, "as the Orders'"),
        ({"Maki": "maki.png"}, {"order Maki": RED}, None),
        ({"Chopsticks": "🥢"}, {"special Chopsticks": "🥢"}, None),
    ],
)
def test_a_mere_picture_column_shows_the_side_that_fits_and_a_guess_is_told(column, expected, remark):
    pictures, remarks = read(zipped({"a.csv": as_csv(table(Picture=column)), "maki.png": image()}))
    assert pictures == expected
    assert [remark in each for each in remarks] == [True] * bool(remark)


def test_a_picture_column_beside_a_name_shows_that():
    rows = [
        [row[0], row[7], *row[1:3], row[8], *row[3:7]] for row in table(Picture={"rice": "🍚"}, picture={"Maki": "🍙"})
    ]
    assert read(as_csv(rows)) == ({"ingredient rice": "🍚", "order Maki": "🍙"}, [])


@pytest.mark.parametrize("heading", ["Order picture", "Picture (order)", "IMAGE OF THE DISH", "Obrazek zamówienia"])
def test_a_heading_can_say_the_side(heading):
    assert read(as_csv(table(**{heading: {"Maki": "🍙"}}))) == ({"order Maki": "🍙"}, [])


def test_pictures_can_be_listed_by_name_on_a_sheet_or_below_the_cards():
    listed = [["Name", "Picture"], ["RICE", "🍚"], ["maki", "🍙"], ["Eel", "🐍"]]
    for data in as_xlsx(table(), listed), as_csv([*table(), [], *listed]):
        pictures, [remark] = read(data)
        assert pictures == {"ingredient rice": "🍚", "order Maki": "🍙"}
        assert remark.endswith("was not used: no card has the name 'Eel'.")


@pytest.mark.parametrize(
    ("rows", "title"),
    [
        ([["Title: Sushi Night"], *table()], "Sushi Night"),
        ([["Title", "Sushi Night"], [], *table()], "Sushi Night"),
        (table(Title={"Maki": "Sushi Night"}), "Sushi Night"),
        ([["Sushi Night"], *table(Picture={"Chopsticks": "🥢"})], "Sushi Night"),
        (table(Deck_title={"Nigiri": "Sushi\xa0Night", "Maki": "sushi night"}), "Sushi Night"),
        (table(Title={"Nigiri": "One", "Maki": "Two"}), ""),
        ([["Sushi Night"], *table()], ""),
        ([["Title: " + "long " * 20], *table()], ""),
    ],
)
def test_a_title(rows, title):
    assert check_sheet(as_csv(rows)).deck.look.title == title


@pytest.mark.parametrize("columns", [{"Picture": {"Maki": "a nice roll"}}, {"Image": {"Maki": "for-nandeck.png"}}])
def test_a_column_of_someones_own_leaves_the_deck_as_it_was(columns):
    deck, [remark] = check_sheet(as_csv(table(**columns)))
    assert (list(deck.to_json()), "was not used" in say(remark)) == (["cards", "specials"], True)


def test_pictures_of_nothing_get_one_remark():
    pictures, [remark] = read(as_csv(table(Special_picture={"Maki": "🍙"})))
    assert pictures == {}
    assert remark.startswith("Pictures in column H were not used")


def test_files_are_found_beside_the_sheet_as_windows_and_a_mac_name_them(tmp_path):
    sheet, name = one_picture("Art\\ŁOSOŚ.webp"), "art/łosos\u0301.WEBP"
    (tmp_path / "art").mkdir()
    (tmp_path / name).write_bytes(image(kind="WEBP"))
    archive = zipped({"my/a.csv": sheet, "__MACOSX/my/._a.csv": b"x", f"my/{name}": image(kind="WEBP")})
    assert read(sheet, tmp_path) == read(archive) == ({"ingredient salmon": RED}, [])


FILES = {
    "cut.png": noise(20)[:-200],
    "text.png": b"hello",
    "moving.gif": image(kind="GIF"),
    "vast.png": image()[:16] + struct.pack(">II", 30_000, 30_000) + image()[24:],
}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("gone.png", "There is no file 'gone.png' in the sheet's folder."),
        ("cut.png", "This picture is damaged or cut off."),
        ("text.png", "This picture is not a PNG, JPEG or WebP"),
        ("moving.gif", "This picture is not a PNG, JPEG or WebP"),
        ("vast.png", "This picture has 30000 by 30000 pixels, more than the limit of 50,000,000."),
        ("heavy.png", "This picture is larger than the limit of 15,000,000 bytes."),
        ("https://example.invalid/a.png", "This picture is an address or a link, and nothing is fetched."),
        ("../secret.png", "'../secret.png' is outside the sheet's folder."),
        ("C:\\secret.png", "is outside the sheet's folder."),
        ("/secret.png", "is outside the sheet's folder."),
        ("link.png", "'link.png' is outside the sheet's folder."),
    ],
)
def test_a_bad_picture_names_its_cell(tmp_path, text, problem):
    (folder := tmp_path / "deck").mkdir()
    for name, data in {**FILES, "../secret.png": image()}.items():
        (folder / name).write_bytes(data)
    (folder / "link.png").symlink_to(tmp_path / "secret.png")
    with (folder / "heavy.png").open("wb") as heavy:
        heavy.truncate(15_000_001)
    [fault] = faults(one_picture(text), folder)
    assert fault.startswith("Row 2, column H (Picture): ")
    assert problem in fault


def test_a_sheet_that_comes_without_its_files_is_told_how_to_send_them():
    [fault] = faults(as_csv(table(Picture={"salmon": "salmon.png"})))
    assert fault.endswith(
        "'salmon.png' did not come with the sheet. Put the sheet and its pictures into one .zip, and choose that."
    )
    assert faults(zipped({"a.csv": one_picture("b.png")}))[0].endswith("The .zip has no file 'b.png' beside the sheet.")
    assert "both 'a.csv' and 'b.xlsx'" in faults(zipped({"a.csv": b"", "b.xlsx": b""}))[0]


def test_faults_of_pictures_in_a_workbook():
    two = floating(table(), ("A2", image(RED)), ("A6", image(BLUE)))
    assert faults(two) == ["Row 6, column A (Ingredient): 'salmon' already has another picture, in cell A2."]
    one = floating(table(), ("C3", noise(20)))
    assert faults(changed(one, "media", lambda data: data[:200]))[0].startswith(
        "Row 3, column C (Order): This picture is damaged"
    )
    linked = changed(one, "drawing1.xml.rels", lambda xml: xml.replace(b"Target=", b'TargetMode="External" Target='))
    assert "nothing is fetched" in faults(linked)[0]
    assert read(changed(one, "drawings/drawing1", lambda xml: xml[:99])) == (
        {},
        ["The workbook's list of pictures is damaged, so none of them was used."],
    )


def test_a_large_photo_comes_out_small_and_upright_without_the_cameras_notes():
    notes = Image.Exif()
    notes.update({0x0112: 6, 0x010F: "Secret Camera"})
    for size, expected in ((2000, 1000), (256, 512)), ((40, 30), (30, 40)):
        small = shrink(image(size=size, kind="JPEG", exif=notes), 150_000)
        assert (image_header(small), b"Secret" in small) == (("jpeg", *expected), False)
    clear = Image.open(io.BytesIO(shrink(image((*RED, 0), (600, 600), "WEBP"), 150_000)))
    assert (clear.format, clear.size, clear.getpixel((0, 0))[3]) == ("PNG", (512, 512), 0)


def test_many_pictures_share_the_room():
    cards = [["rice", 1, f"Dish {n}", "rice", 1, f"{n}.png"] for n in range(24)]
    files = {f"{n}.png": noise(160, n, "RGBA" if n % 8 == 0 else "RGB") for n in range(24)}
    sheet = as_csv([["Ingredient", "Track", "Order", "Recipe", "Value", "Order picture"], *cards])
    images = check_sheet(zipped({"a.csv": sheet, **files})).deck.look.images
    assert len(images) == 24
    assert sum(map(len, images.values())) <= MAX_TOTAL_BYTES < sum(map(len, files.values()))


@pytest.mark.parametrize(
    "options",
    [{"kind": "PNG"}, {"kind": "JPEG", "progressive": True}, {"kind": "WEBP"}, {"kind": "WEBP", "lossless": True}],
)
def test_a_size_is_read_from_the_first_bytes(options):
    for colour in (RED, (*RED, 9))[: 1 if options["kind"] == "JPEG" else 2]:
        data = image(colour, (301, 17), **options)
        assert image_header(data) == (options["kind"].lower(), 301, 17)
        assert {image_header(data[:end]) for end in range(len(data))} == {None, image_header(data)}


def test_what_counts_as_one_emoji():
    assert all(map(is_emoji, ["🍣", "🌶️", "👩🏽‍🍳", "🇯🇵", "1️⃣", "☕"]))
    assert not any(map(is_emoji, ["", "a", "1", "🍣🍣", "鮭", "🍣 roll"]))


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".zip"])
def test_an_exported_deck_comes_back_whole(tmp_path, suffix):
    deck, file = sushi(), tmp_path / f"deck{suffix}"
    save_deck(file, deck, ["Maki: $4, was $5"])
    assert check_sheet(file.read_bytes(), folder=tmp_path).to_json() == {
        **deck.to_json(),
        "remarks": [],
        "oddities": [],
    }


def test_a_workbook_is_read_and_written_without_pillow():
    script = """import sys; sys.modules["PIL"] = None
from burgernight.games.cards.deck.sheets import draft_deck, write_xlsx
def read(data):
    draft = draft_deck(data)
    return draft.finish([original.data for original in draft.originals]).deck
print(len(read(write_xlsx(read(open(sys.argv[1], "rb").read()))).look.images))"""
    done = subprocess.run([sys.executable, "-c", script, SAMPLE.with_name("deck-pictures.xlsx")], capture_output=True)
    assert (done.stderr, done.stdout.strip()) == (b"", b"3")


def stored_image(data):
    return {"id": image_id(data), "base64": base64.b64encode(data).decode()}


@pytest.mark.parametrize(
    ("look", "problem"),
    [
        ({"title": "x" * 41}, "The deck's title"),
        ({"pictures": [{"of": "order", "name": "Eel", "emoji": "🐍"}]}, "which the deck does not have"),
        ({"pictures": [{"of": "order", "name": "Maki", "emoji": "<b>"}]}, "either one 'emoji' or the id"),
        ({"pictures": [{"of": "order", "name": "Maki", "image": "../a"}]}, "either one 'emoji' or the id"),
        ({"images": [{**stored_image(image()), "id": "0" * 64}]}, "do not match its id"),
        ({"images": [stored_image(b"<svg onload='x'/>")]}, "must be a PNG, JPEG or WebP"),
        ({"images": [stored_image(image(size=(513, 1)))]}, "at most 512 pixels a side"),
        ({"images": [stored_image(noise(200, seed)) for seed in range(11)]}, "at most 1,200,000 bytes together"),
    ],
)
def test_a_stored_look_is_checked(look, problem):
    with pytest.raises(BadInput, match=problem):
        deck_from_json({**PLAIN.to_json(), **look})


def test_only_a_burger_is_drawn_as_one():
    bundled = tuple(bundled_deck().kinds)
    assert all(is_burger(card.recipe, bundled) for card in bundled_deck().cards)
    assert is_burger(["patty", "kimchi"], (*bundled, "kimchi"))
    assert not is_burger(["lettuce", "kimchi"], (*bundled, "kimchi"))
    assert not is_burger(["cucumber", "avocado"], ("cucumber", "avocado", "rice", "salmon"))
    assert not is_burger(["tortilla", "beef"], ("tortilla", "beef", "cheese"))
    assert art_of(("smoked salmon",))["smoked salmon"].icon == "salmon"
