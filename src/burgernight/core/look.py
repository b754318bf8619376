"""A deck's look: its title and pictures, which the rules never read. A picture is an emoji or an image."""

import base64
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple

from burgernight.core import images as limits
from burgernight.core.errors import BadInput
from burgernight.core.images import image_header, image_id, is_image_id
from burgernight.core.json_input import field_of, optional_field
from burgernight.core.players import stored_name
from burgernight.core.shapes import LookJson, Phrase, PictureJson
from burgernight.core.text import phrase, quote

_SYMBOL: Final = (
    "[\xa9\xae\u203c\u2049\u2122\u2139\u2190-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
    "[\ufe0e\ufe0f]?[\U0001f3fb-\U0001f3ff]?[\U000e0020-\U000e007f]{0,8}"
)
# A flag, a keycap, or symbols that are joined into one.
_EMOJI: Final = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|{_SYMBOL}(?:\u200d{_SYMBOL}){{0,4}}")


class CardPicture(NamedTuple):
    """One of the two is set."""

    emoji: str = ""
    image: str = ""  # its id


@dataclass(frozen=True)
class DeckLook:
    title: str = ""
    # By what they show, such as ("ingredient", "salmon").
    pictures: Mapping[tuple[str, str], CardPicture] = field(default_factory=dict)
    # PNG, JPEG or WebP files, by id. A hosted table has none at hand: they are in its store.
    images: Mapping[str, bytes] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.title or self.pictures)

    def picture(self, of: str, name: str) -> CardPicture | None:
        return self.pictures.get((of, name))

    def image_ids(self) -> list[str]:
        """Those that the pictures name, at hand or not."""
        return sorted({picture.image for picture in self.pictures.values() if picture.image})

    def with_images(self, images: Mapping[str, bytes]) -> "DeckLook":
        return replace(self, images={name: images[name] for name in self.image_ids() if name in images})

    def to_json(self, images: bool = True) -> LookJson:
        """Empty for a deck that has no look of its own."""
        stored: LookJson = {}
        if self.title:
            stored["title"] = self.title
        if self.pictures:
            stored["pictures"] = [_stored(*subject, picture) for subject, picture in sorted(self.pictures.items())]
        if images and self.images:
            stored["images"] = [
                {"id": name, "base64": base64.b64encode(data).decode()} for name, data in sorted(self.images.items())
            ]
        return stored


NO_LOOK: Final = DeckLook()


def is_emoji(text: str) -> bool:
    return _EMOJI.fullmatch(text) is not None


def images_named_in(deck: Mapping[str, Any] | None) -> list[str]:
    """The ids in a stored deck that has been checked."""
    return sorted({picture["image"] for picture in (deck or {}).get("pictures", ()) if "image" in picture})


def _stored(of: str, name: str, picture: CardPicture) -> PictureJson:
    if picture.emoji:
        return {"of": of, "name": name, "emoji": picture.emoji}
    return {"of": of, "name": name, "image": picture.image}


def look_from_json(deck: Any, subjects: Collection[tuple[str, str]]) -> DeckLook:
    """From a stored deck. `subjects` is all that it could have a picture of."""
    whole = phrase("deck.whole")
    title = optional_field(deck, "title", str, whole)
    pictures: dict[tuple[str, str], CardPicture] = {}
    for number, stored in enumerate(optional_field(deck, "pictures", list, whole) or [], 1):
        where = phrase("look.picture", number=number)
        subject = field_of(stored, "of", str, where), field_of(stored, "name", str, where)
        if subject not in subjects or subject in pictures:
            key = "look.twice" if subject in pictures else "look.no_subject"
            raise BadInput(phrase(key, where=where, of=quote(subject[0]), text=quote(subject[1])))
        pictures[subject] = _read_picture(stored, where)
    look = DeckLook(_read_title(title) if title else "", pictures)
    stored_images = optional_field(deck, "images", list, whole) or []
    if max(len(look.image_ids()), len(stored_images)) > limits.MAX_IMAGES:
        raise BadInput(phrase("look.many", limit=limits.MAX_IMAGES))
    images = dict(_read_image(each, phrase("look.image", number=n)) for n, each in enumerate(stored_images, 1))
    check_total(images)
    return look.with_images(images)


def _read_title(title: str) -> str:
    try:
        return stored_name(title)
    except BadInput as error:
        raise BadInput(phrase("json.within", where=phrase("look.title"), problem=error.reason)) from None


def _read_picture(stored: Any, where: Phrase) -> CardPicture:
    emoji, image = (optional_field(stored, name, str, where) or "" for name in ("emoji", "image"))
    if (emoji and image) or not (is_emoji(emoji) or is_image_id(image)):
        raise BadInput(phrase("look.neither", where=where))
    return CardPicture(emoji, image)


def _read_image(stored: object, where: Phrase) -> tuple[str, bytes]:
    name, text = field_of(stored, "id", str, where), field_of(stored, "base64", str, where)
    try:
        data = base64.b64decode(text, validate=True)
    except ValueError:
        raise BadInput(phrase("look.damaged", where=where)) from None
    if image_id(data) != name:
        raise BadInput(phrase("look.damaged", where=where))
    if not is_small_image(data):
        raise BadInput(phrase("look.not_small", where=where, side=limits.MAX_SIDE, limit=limits.MAX_IMAGE_BYTES))
    return name, data


def is_small_image(data: bytes, most_bytes: int = limits.MAX_IMAGE_BYTES) -> bool:
    """Whether a deck may keep it as it is."""
    header = image_header(data)
    fits = header is not None and all(0 < side <= limits.MAX_SIDE for side in (header.width, header.height))
    return fits and len(data) <= most_bytes


def needs_no_shrinking(data: bytes, most_bytes: int) -> bool:
    """So an exported deck comes back the same. A camera's notes, such as the place, are never passed on."""
    marks = (b"Exif\0", b"eXIf", b"Raw profile type", b"adobe.com/xap", b"adobe.xmp")
    header = image_header(data)
    is_plain = header is not None and header.media_type != "image/webp" and not any(mark in data for mark in marks)
    return is_plain and is_small_image(data, most_bytes)


def check_total(images: Mapping[str, bytes]) -> None:
    if sum(map(len, images.values())) > limits.MAX_TOTAL_BYTES:
        raise BadInput(phrase("look.heavy", limit=limits.MAX_TOTAL_BYTES))
