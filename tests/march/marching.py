"""Plays the March through its pages."""

from dataclasses import replace

from accounts.models import Player
from march.models import Run, Setup
from march.services import playing, starting
from rules.march import Band, Move, Status


def set_out(client, url="/march/new/", **data):
    client.post(url, data)
    return Run.objects.latest("played_at", "pk")


def make_harmless(run):
    """Every band becomes one archer in the open field, whom any company beats."""

    def harmless(card):
        is_band = isinstance(card, Band)
        return replace(card, ground="field", warriors=(1, 0, 0, 0, 0)) if is_band else card

    road = run.setup.road
    acts = [
        replace(act, deck=[*map(harmless, act.deck)], gate=[*map(harmless, act.gate)])
        for act in road.acts
    ]
    units = [replace(road.units[0], min_damage=1, max_damage=1), *road.units[1:]]
    stored = Setup(replace(road, acts=acts, units=units), run.setup.names).to_json()
    Run.objects.filter(pk=run.pk).update(stored_setup=stored)
    return fresh(run)


def fresh(run):
    return Run.objects.get(pk=run.pk)


def form_of(run, move):
    return {"run": run.token, "step": len(run.steps), "move": move.choice, "send": [*move.sent]}


def next_move(run, fights=True):
    march = run.history.march
    sent = frozenset(march.ready[:1] if fights else ())
    return Move(march.offer[0] if march.offer else march.table[0].code, sent)


def finish(client, run, *, won):
    """Only the last move goes through the page."""
    run = make_harmless(run) if won else fresh(run)
    while True:
        move = next_move(run, fights=won)
        if (history := run.history.play(move)).march.status is not Status.PLAYING:
            break
        run.add(history)
    run.save()
    client.post("/march/", form_of(run, move))
    return fresh(run)


def marched(commander):
    """A run that was given up after its first fight. Another is left in progress."""
    player = Player(commander)
    run = starting.start_own(player)
    while not any(step.outcome for step in run.history.steps):
        run = playing.play(player, run.token, len(run.steps), next_move(run))
    playing.give_up(player, run.token)
    starting.start_own(player)
    return fresh(run)
