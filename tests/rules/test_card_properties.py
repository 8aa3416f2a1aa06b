"""What holds in every position of every game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.cards import DONSOL, RULE_SETS, SCOUNDREL, SKIP, Game, Move, Role, Status
from rules.cards.errors import IllegalMoveError

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)


@st.composite
def playthroughs(draw):
    """The positions of one game from a part of a deck, and the moves between them."""
    rules = RULE_SETS[draw(st.sampled_from(sorted(RULE_SETS)))]
    rng = draw(st.randoms(use_true_random=True))
    deck = rules.shuffled(rng)[: draw(st.integers(1, 54))]
    games, moves = [Game.start(rules, deck)], []
    # Donsol can be skipped for ever.
    while games[-1].status is Status.PLAYING and len(moves) < 80:
        moves.append(rng.choice(games[-1].legal_moves()))
        games.append(games[-1].play(moves[-1]))
    return games, moves


@seeded
@given(playthroughs())
def test_cards_are_conserved(playthrough):
    games, moves = playthrough
    for count, game in enumerate(games):
        taken = tuple(move.card for move in moves[:count] if move.card)
        assert sorted(game.table + game.deck + taken) == sorted(games[0].table + games[0].deck)


@seeded
@given(playthroughs())
def test_health_and_the_table_stay_within_bounds_and_only_a_finished_game_scores(playthrough):
    for game in playthrough[0]:
        assert game.health <= game.rules.max_health
        assert len(game.table) <= 4
        assert game.known_at_bottom <= len(game.deck)
        assert (game.score is None) == (game.status is Status.PLAYING) == bool(game.legal_moves())


@seeded
@given(playthroughs())
def test_every_offered_move_is_legal_and_does_what_its_effect_says(playthrough):
    for game in playthrough[0]:
        for move in game.legal_moves():
            effect, after = game.effect(move), game.play(move)
            assert after.health == game.health + effect.health_change
            assert after.weapon == effect.weapon


def allowed_by_the_rules(game, earlier):
    """Worked out from the moves so far, and not from the engine's own count of the turn."""
    if game.health <= 0:
        return set()
    monsters = [card for card in game.table if card.role is Role.MONSTER]
    allowed = {Move(card) for card in game.table}
    if game.rules is SCOUNDREL and game.weapon:
        allowed |= {Move(card, bare=True) for card in monsters}

    since_skip = earlier[::-1].index(SKIP) if SKIP in earlier else len(earlier)
    if game.rules is DONSOL:
        may_skip = not (SKIP in earlier and since_skip < 4 and monsters)
    else:
        may_skip = since_skip % 3 == 0 and earlier[-1:] != [SKIP]
    return allowed | {SKIP} if may_skip and game.deck else allowed


@seeded
@given(playthroughs())
def test_what_the_rules_allow_is_offered_and_every_other_move_is_refused(playthrough):
    games, moves = playthrough
    for count, game in enumerate(games):
        allowed = allowed_by_the_rules(game, moves[:count])
        assert set(game.legal_moves()) == allowed
        cards = game.table + game.deck[:1]
        tried = {SKIP, *(Move(card, bare) for card in cards for bare in (False, True))}
        for move in tried - allowed:
            with pytest.raises(IllegalMoveError) as refusal:
                game.play(move)
            assert refusal.value.move == move
