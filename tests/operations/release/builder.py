"""Plays a little of everything on a new site, and writes the site out."""

import io
import json
import tomllib
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import time_machine
from django.conf import global_settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test import Client, override_settings
from django.utils import timezone
from PIL import Image

from accounts.models import Invitation
from armies.models import Army, Commander, Rung, UnitPicture, UnitType
from armies.services import armies as army_services
from armies.services import recruiting
from battleofcards.models import CardGame, DailyDeal, Puzzle
from fronts.models import Tournament, War
from fronts.services import lords, tournament
from heroes_lib.moments import today
from rules.war.grounds import FOUGHT_AS, Ground
from sandbox.harness.site import ROOT
from tests.actions import attack, deal, play
from tests.circles.friends import Friend
from tests.factories import PASSWORD, CommanderFactory
from tests.fronts.warring import all_on_basic, by_the_book, enter, fields_of, open_war, seal
from tests.march import marching
from tests.operations.release import SECRET_KEY
from tests.panel import submit

DECK = "5D 7C 6S 7S 2H 3H"
#: What of a player's download is history, which no later version may change.
HISTORY = ("ledger", "feats", "puzzles", "battles", "three_fronts", "card_games", "march")


@override_settings(
    SECRET_KEY=SECRET_KEY,
    PASSWORD_HASHERS=global_settings.PASSWORD_HASHERS,
    ALLOWED_HOSTS=["testserver"],
)
def build(folder):
    noon = timezone.now().replace(hour=12, minute=0, second=0, microsecond=0) - timedelta(days=1)
    with time_machine.travel(noon - timedelta(days=40)) as clock:
        call_command("migrate", verbosity=0)
        guide = Story(clock, noon).tell()
    # So that the games in progress open on any date.
    Session.objects.update(expire_date=datetime(9000, 1, 1, tzinfo=UTC))
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    for suffix, text in {
        "sql": "\n".join(connection.connection.iterdump()),
        "json": json.dumps(guide, ensure_ascii=False, indent=2),
    }.items():
        (folder / f"{version}.{suffix}").write_text(text + "\n", "utf-8")
        print(folder / f"{version}.{suffix}")


class Story:
    def __init__(self, clock, noon):
        self.clock, self.noon = clock, noon
        #: For each visitor, addresses and what each must show. The words are stored data.
        self.pages = defaultdict(dict)
        self.clients = {"guest": Client(), "other guest": Client()}
        self.ivan = self.join("Иван", is_staff=True, is_superuser=True)
        self.olga, self.vera = self.join("Olga"), self.join("Vera")

    def join(self, name, **fields):
        commander = CommanderFactory(username=name, **fields)
        self.clients[name] = Client()
        self.clients[name].post("/accounts/login/", {"username": name, "password": PASSWORD})
        return commander

    def days_ago(self, days):
        self.clock.move_to(self.noon - timedelta(days=days))

    def tell(self):
        with patch.object(lords, "in_background"):
            self.past_tournaments()
            self.days_ago(0)
            self.content()
            army = self.battles()
            self.card_games()
            self.puzzles()
            self.wars()
            self.marches()
            self.circles()
            invitation = self.moderation()
            download = json.loads(self.clients["Иван"].get("/accounts/download/").getvalue())
            self.unsettled_tournaments()
        for name in ("Иван", "guest", "Vera"):
            deal(self.clients[name], DECK)
            play(self.clients[name], "5D 7C")
        self.clients.pop("Vera").post("/accounts/logout/")
        keys = {name: client.session.session_key for name, client in self.clients.items()}
        keys["Russian"] = keys["Olga"]
        return {
            "now": (self.noon + timedelta(minutes=30)).isoformat(),
            "account": {"username": "Иван", "password": PASSWORD},
            "sessions": {"player": keys["Иван"], "guest": keys["guest"]},
            "game": {"step": 2, "next_move": "6S"},
            "army": army,
            "pages": self.pages.pop("Иван"),
            "parked": {"username": "Vera", "password": PASSWORD},
            "visitors": {
                name: {"session": keys.get(name, ""), "pages": pages}
                for name, pages in self.pages.items()
            },
            "invitation": invitation,
            "hidden_name": "Rude Word",
            "download": {key: download[key] for key in HISTORY},
            "clerk": {"session": keys["Clerk"], "logged": self.logged},
        }

    def admin(self, address, **changes):
        response = submit(self.clients["Иван"], f"/admin/{address}", **changes)
        assert response.status_code == 302, address

    def content(self):
        """What the admin has changed."""
        axe, rung = UnitType.objects.get(key="axe"), Rung.objects.get(ladder_rank=2)
        Image.new("RGB", (32, 32), "red").save(picture := io.BytesIO(), "PNG")
        picture.name, _start = "axe.png", picture.seek(0)
        self.admin(f"armies/unittype/{axe.pk}/change/", name_en="Berserker", picture=picture)
        self.admin(
            f"armies/rung/{rung.pk}/change/",
            username="Miller Fyodor",
            username_ru="Мельник Фёдор",
            army_name="Mill hands",
            army_name_ru="Подручные",
            lesson="Mind the millstones.",
            lesson_ru="Берегись жерновов.",
        )
        self.admin("armies/gamesettings/1/change/", starting_gold=777, first_prize=321)
        self.pages["Иван"] |= {
            f"/admin/armies/unittype/{axe.pk}/history/": "Berserker",
            "/admin/armies/gamesettings/1/change/": 'value="777"',
            f"/admin/armies/rung/{rung.pk}/change/": "Берегись жерновов.",
        }
        self.pages["stranger"][f"/armies/pictures/{UnitPicture.objects.get().digest}.png"] = "PNG"
        self.pages["Olga"]["/battles/ladder/"] = "Miller Fyodor"
        self.pages["Russian"]["/battles/ladder/"] = "Мельник Фёдор"

    def battles(self):
        ivan, olga = self.ivan, self.olga
        vanguard = ivan.armies.first()
        wolves = army_services.split(ivan, vanguard.pk, vanguard.version, {"axe": 7}, "Волки")
        recruiting.recruit(ivan, wolves.pk, 0, {"spear": 3})
        army_services.station(ivan, wolves.pk, next(iter(Ground)))
        battle = attack(olga.armies.first(), ivan.armies.get(name="Home guard"), "tactical")
        assert battle.wounded

        gone = CommanderFactory(username="Departed")
        armored = attack(gone.armies.first(), olga.armies.last(), "armored")
        orphan = attack(gone.armies.first(), ivan.armies.first(), "basic")
        gone.delete()

        conqueror = CommanderFactory(username="Conqueror", armies=[{"archer": 3000, "axe": 900}])
        victim = self.join("Victim", armies=[{"axe": 40, "spear": 25}])
        for rank in (1, 2):
            rung = Army.objects.get(commander__ladder_rank=rank)
            won = attack(conqueror.armies.get(), rung, FOUGHT_AS.get(rung.ground, "basic"))
            assert won.prize
        rout = attack(conqueror.armies.get(), victim.armies.get(), "tactical")
        assert rout.defender_destroyed
        assert victim.wounded.exists()

        self.pages["Иван"] |= {
            "/": "Иван",
            "/armies/": "Волки",
            wolves.get_absolute_url(): "Berserker",
            "/armies/gold/": "Волки",
            "/battles/rankings/": "Olga",
            "/battles/reports/": "Olga",
            battle.get_absolute_url(): "Berserker",
            armored.get_absolute_url(): "Olga",
            orphan.get_absolute_url(): "Departed",
        }
        self.pages["Victim"] |= {"/armies/": "Victim", rout.get_absolute_url(): "Conqueror"}
        self.pages["Russian"][won.get_absolute_url()] = "Подручные"
        return wolves.get_absolute_url()

    def card_games(self):
        player, vera, guest = (self.clients[name] for name in ("Иван", "Vera", "guest"))
        finished = deal(player, DECK)
        play(player, DECK)
        player.post(f"{finished.get_absolute_url()}review/")
        finished.refresh_from_db()
        assert finished.review
        assert finished.gold
        assert self.ivan.feats.exists()
        for client in (self.clients["Olga"], guest):
            client.post(finished.challenge_url)
            play(client, DECK)
        guests_game = CardGame.objects.get(token=guest.session.game.token)
        self.pages["guest"]["/cards/games/"] = guests_game.token
        self.pages["stranger"][finished.challenge_url] = "Иван"
        pages = self.pages["Иван"]
        pages |= {
            "/cards/games/": finished.token,
            finished.get_absolute_url(): finished.token,
            f"{finished.get_absolute_url()}review/": "chance of winning",
            finished.challenge_url: "Olga",
            "/accounts/download/": DECK,
        }
        for rules, deck, moves, words in [
            ("battle", "AC KC 2D", "AC KC", "Lost"),
            ("battle", DECK, "5D", "Abandoned"),
            ("scoundrel", "5D 7C 6S 2H", "5D 7C bare:6S 2H", "Scoundrel"),
            ("donsol", "5D 7C 6S 2H", "5D 7C 6S 2H", "Donsol"),
        ]:
            pages[deal(vera, deck, rules).get_absolute_url()] = words
            play(vera, moves)
        for days in (1, 0):
            self.days_ago(days)
            day = DailyDeal.objects.create(day=today(), deck=DECK)
            vera.post("/cards/daily/")
            play(vera, DECK)
            pages[f"/cards/daily/{day}/"] = "Vera"

    def puzzles(self):
        puzzle = Puzzle.objects.create(code="battle-1-0-9D-8C5C-", rules="battle", grade=1)
        for name in ("Иван", "guest"):
            self.clients[name].post(puzzle.get_absolute_url(), {"moves": "8C", "move": "5C"})
        assert self.ivan.puzzle_progress.solved
        for rules in ("battle", "scoundrel", "donsol"):
            address = self.clients["Olga"].get("/cards/puzzles/", {"rules": rules}, follow=True)
            self.pages["stranger"][address.request["PATH_INFO"]] = 'name="move"'

    def war(self, first, opponent="friend", second=None):
        war = open_war(self.clients[first], opponent)
        seal(self.clients[first], war, by_the_book)
        if second:
            seal(self.clients[second], war, all_on_basic)
        assert war.sealed_at
        assert bool(war.fought_at) == bool(second or war.lord)
        return war

    def wars(self):
        against_lord, against_olga = self.war("Иван", "even"), self.war("Иван", second="Olga")
        self.war("Иван", "fox")
        self.war("Olga", "queen")
        rematch = self.clients["Olga"].post(f"{against_olga.get_absolute_url()}rematch/").url
        seal(self.clients["Olga"], War.objects.get(token=rematch.split("/")[-2]))
        challenge = self.war("Иван")
        guests_wars = [
            self.war("guest", "even"),
            self.war("guest", second="Иван"),
            self.war("Olga", second="guest"),
            self.war("guest", second="other guest"),
            self.war("guest"),
        ]
        unsealed = open_war(self.clients["guest"], "ram")
        draft = fields_of(by_the_book(unsealed.army.warriors))
        self.clients["guest"].post(f"{unsealed.get_absolute_url()}draft/", draft)

        self.pages["Иван"] |= {
            against_lord.get_absolute_url(): "Sir Evenhand",
            against_olga.get_absolute_url(): "Olga",
            "/battles/wars/": challenge.token,
            rematch: "Olga",
        }
        self.pages["guest"] |= {
            "/battles/wars/": [war.token for war in guests_wars],
            unsealed.get_absolute_url(): "Baron Ironbrow",
        }
        self.pages["other guest"]["/battles/wars/"] = guests_wars[3].token
        self.pages["stranger"] |= {
            challenge.get_absolute_url(): ["Иван", f"{challenge.get_absolute_url()}seal/"],
            guests_wars[2].get_absolute_url(): "Olga",
        }

    def marches(self):
        """A run won, a daily lost, and one in progress for a player and for a guest."""
        player = self.clients["Иван"]
        won = marching.finish(player, marching.set_out(player), won=True)
        lost = marching.finish(player, marching.set_out(player, "/march/daily/start/"), won=False)
        for run in (won, lost):
            self.pages["stranger"][run.get_absolute_url()] = "Иван"
        self.pages["stranger"]["/march/daily/"] = "Иван"
        for name in ("Иван", "guest"):
            run = marching.set_out(self.clients[name])
            self.clients[name].post("/march/", marching.form_of(run, marching.next_move(run)))
            self.pages[name]["/march/"] = [run.token, 'name="step" value="1"']

    def circles(self):
        """A round of each game, and one that waits for a guest."""
        organiser = Friend.opening("Оля", self.olga, name="Совы")
        friend = self.clients["friend"] = Friend.joining(organiser.circle, "Bob")
        for game in ("cards:battle", "march:", "fronts:"):
            played = organiser.pick(game)
            organiser.take_turn()
            friend.take_turn()
            self.pages["friend"][played.get_absolute_url()] = ["Оля", "Bob"]
        organiser.pick("fronts:")
        organiser.take_turn()
        for name in ("Olga", "friend"):
            self.pages[name] |= {"/circles/": "Совы", organiser.circle.get_absolute_url(): "Bob"}

    def enter(self, *names):
        for name, planner in zip(names, (by_the_book, all_on_basic, by_the_book), strict=False):
            with patch("heroes_site.catching_up.settle_when_due"):
                enter(self.clients[name], planner)
        return Tournament.objects.get(day=today())

    def past_tournaments(self):
        for days in (35, 4):
            self.days_ago(days)
            entered = self.enter("Olga", "Vera", "Иван")
            self.days_ago(days - 1)
            tournament.settle_due()
            self.pages["stranger"] |= {
                entered.get_absolute_url(): ["Olga", "Vera", "Иван", "The Veiled Queen"],
                f"/battles/wars/season/{entered.day}/": "Olga",
            }

    def unsettled_tournaments(self):
        """One whose settling was cut short, one that is due, and today's."""
        for days in (2, 1, 0):
            self.days_ago(days)
            entered = self.enter("Olga", "Vera")
            self.pages["Olga"][entered.get_absolute_url()] = "Vera" if days else "Olga"
        tournament._decide(Tournament.objects.due().first())
        assert Tournament.objects.due().count() == 2

    def moderation(self):
        self.join("Warden", is_staff=True, is_moderator=True)
        rude, banned = (CommanderFactory(username=name) for name in ("Rude Word", "Outlaw"))
        warden = self.clients["Warden"]
        submit(warden, f"/admin/armies/commander/{rude.pk}/rename/", name="Polite")
        submit(warden, f"/admin/armies/commander/{banned.pk}/ban/", reason="Spam")
        assert rude.hidden_names.exists()
        assert not Commander.objects.get(pk=banned.pk).is_active
        self.clients["Иван"].get("/admin/accounts/sitesettings/")
        self.admin(
            "accounts/sitesettings/1/change/",
            sign_up="invitation",
            announcement_en="Feast on Friday",
            announcement_ru="В пятницу пир",
        )
        self.admin("accounts/invitation/add/", label="Class 7B")

        clerk = self.join("Clerk", is_staff=True)
        rows = [War.objects.first(), Tournament.objects.first(), Invitation.objects.get()]
        for row in rows:
            LogEntry.objects.log_actions(clerk.pk, [row], CHANGE, "Looked it over")
            name = row._meta.model_name
            clerk.user_permissions.add(Permission.objects.get(codename=f"view_{name}"))
        self.pages["Warden"]["/admin/armies/commander/"] = ["Polite", "Outlaw"]
        self.logged = {row._meta.model_name: str(row.pk) for row in rows}
        self.pages["stranger"]["/"] = "Feast on Friday"
        self.pages["Russian"]["/"] = "В пятницу пир"
        return Invitation.objects.get().get_absolute_url()
