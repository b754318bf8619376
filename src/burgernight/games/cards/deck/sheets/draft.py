"""A deck that has been read from its sheet, before and after its images are shrunk."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from burgernight.core.images import MAX_IMAGE_BYTES, MAX_TOTAL_BYTES, image_id
from burgernight.core.look import CardPicture, DeckLook, is_small_image
from burgernight.core.shapes import Json, Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.deck.contents import Deck, subjects_of
from burgernight.games.cards.deck.pictures.originals import Original
from burgernight.games.cards.deck.sheets.faults import Faults
from burgernight.games.cards.deck.sheets.look import PictureCell, Subject
from burgernight.games.cards.deck.sheets.remarks import oddities
from burgernight.games.cards.deck.sheets.words import key_of


class CheckedSheet(NamedTuple):
    deck: Deck
    remarks: list[Phrase]  # a guessed encoding, and whatever was not used

    def to_json(self) -> Json:
        return {**self.deck.to_json(), "remarks": self.remarks, "oddities": oddities(self.deck)}


@dataclass(frozen=True)
class DeckDraft:
    plain: Deck
    title: str
    cells: dict[Subject, PictureCell]
    by_id: dict[str, Original]
    faults: Faults

    @property
    def originals(self) -> list[Original]:
        return list(self.by_id.values())

    @property
    def most_bytes(self) -> int:
        """What each image must be shrunk to."""
        return min(MAX_IMAGE_BYTES, MAX_TOTAL_BYTES // max(len(self.by_id), 1))

    def finish(self, shrunk: Sequence[bytes | None]) -> CheckedSheet:
        """Takes an image for each of the originals, or None for one that could not be decoded."""
        small = {
            original: (image_id(data), data)
            for original, data in zip(self.by_id, shrunk, strict=True)
            if data and is_small_image(data, self.most_bytes)
        }
        pictures = {}
        for of, name in subjects_of(self.plain):
            if (cell := self.cells.get((of, key_of(name)))) is None:
                continue
            if cell.picture.emoji:
                pictures[of, name] = cell.picture
            elif cell.picture.image in small:
                pictures[of, name] = CardPicture(image=small[cell.picture.image][0])
            else:
                cell.fault(phrase("sheet.picture.damaged"))
        with self.faults.with_remarks():
            self.faults.raise_any()
        look = DeckLook(self.title, pictures).with_images(dict(small.values()))
        return CheckedSheet(self.plain.with_look(look) if look else self.plain, self.faults.remarks)
