"""The HTTP routes that show a deck: its cards, and the images of its pictures."""

from typing import Final

from fastapi import APIRouter, Response

from burgernight.server.http.dependencies import Address, TheServer, TheTables, json_response
from burgernight.server.http.models import WantedCards
from burgernight.server.http.openapi import PROBLEMS, file_of, json_answer

router: Final = APIRouter(prefix="/api", responses=PROBLEMS, tags=["play"])


@router.post("/games/{game}/cards", responses=json_answer("GameDeckSummary"))
async def describe_deck(
    game: str, request: WantedCards, tables: TheTables, server: TheServer, address: Address
) -> Response:
    """All the cards of a deck as a new table takes it, or of the bundled one."""
    server.rates.coaching.spend(address)
    return json_response(tables.describe_deck(game, request.deck))


@router.get("/pictures/{image_id}", response_class=Response, responses={200: file_of("image/*")})
async def give_picture(image_id: str, tables: TheTables) -> Response:
    """An image that some table's deck names. The id is the SHA-256 of its bytes, so it never changes."""
    data, media_type = await tables.image(image_id)
    return Response(data, media_type=media_type)
