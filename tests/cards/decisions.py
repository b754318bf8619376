from burgernight.games.cards.rules import effects, flow, piles, tips, turn


def decision_names():
    """Every decision that the rules can ask for."""
    asked = [flow.FreeChoice, flow.GoOnServing, piles.DrawOne, piles.LayOrder, piles.Refill]
    asked += [tips.ChooseTip, turn.GiveAway]
    for effect in effects.EFFECTS.values():
        asked += effect.asks
    return {each.name for each in asked}
