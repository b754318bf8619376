"""The unguessable things: table ids, short codes, seat tokens and seeds."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from typing import Final

# No vowels, so no words, and nothing that looks like something else.
_CODE_LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ23456789"
_CODE_LENGTH: Final = 6
_CODE: Final = re.compile(f"[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}")
_TABLE_ID: Final = re.compile("[0-9a-f]{24}")

# The hashes of the seat tokens that a request came with. A spectator has none.
TokenHashes = frozenset[str]
NOBODY: Final = TokenHashes()


def new_table_id() -> str:
    return secrets.token_hex(12)


def is_table_id(text: str) -> bool:
    return bool(_TABLE_ID.fullmatch(text))


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def read_code(typed: str) -> str | None:
    """None if it cannot be a code."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if _CODE.fullmatch(code) else None


def new_seed() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    """A plain hash is enough, because a token is 192 random bits and not a password."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def hashes_of(tokens: Iterable[str]) -> TokenHashes:
    return frozenset(hash_token(token.strip()) for token in tokens if token.strip())
