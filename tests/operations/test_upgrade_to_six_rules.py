"""What release 1.1.0 stored of the army game, row by row after the upgrade."""

import sqlite3
from contextlib import closing

import pytest

from tests.operations.release import FOLDER, unpack

KEPT = (
    "SELECT id, username, gold, rating, victories, defeats FROM armies_commander",
    "SELECT id, commander_id, unit_type_id, count, returns_at FROM armies_wounded",
    "SELECT token, report, loot, prize, stakes, rating_change, wounded FROM battles_battle",
    "SELECT commander_id, feat, earned_at FROM armies_earnedfeat",
    "SELECT commander_id, name, ground, unit_type_id, count FROM armies_troop "
    "JOIN armies_army a ON a.id = army_id JOIN armies_commander c ON c.id = commander_id "
    "WHERE ladder_rank IS NULL OR username IN ('Miller Fyodor', 'Baron Spur')",
)


@pytest.mark.full
def test_players_keep_everything_and_only_untouched_rungs_change(sqlite_site):
    def rows(query):
        with (
            closing(sqlite3.connect(sqlite_site.data_dir / "heroes.sqlite3")) as database,
            database,
        ):
            return sorted(database.execute(query))

    unpack(FOLDER / "1.1.0.sql", sqlite_site.data_dir)
    # The Baron gets one more rider, and a newcomer's shield is still running.
    rows("UPDATE armies_troop SET count = 61 WHERE unit_type_id = 'cavalry' AND count = 60")
    rows(
        "UPDATE armies_commander SET newcomer_since = date_joined, "
        "newcomer_until = '2100-01-01 00:00:00' WHERE username = 'Olga'"
    )
    before = [rows(query) for query in KEPT]

    sqlite_site.manage("migrate")

    assert [rows(query) for query in KEPT] == before
    assert rows(
        "SELECT ladder_rank, username_ru, name_ru, ground, size FROM armies_commander c "
        "JOIN armies_army ON commander_id = c.id WHERE ladder_rank <= 4"
    ) == [
        (1, "Старое Пугало", "Браконьеры", "field", 80),
        (2, "Мельник Фёдор", "Подручные", "", 35),
        (3, "Барон Шпора", "Воскресная охота", "", 60),
        (4, "Тисовая Вдова", "Сёстры тетивы", "forest", 340),
    ]
    assert rows(
        "SELECT name, melee_order, sum(count) FROM armies_wounded "
        "JOIN armies_army a ON a.id = army_id WHERE size = 0 GROUP BY a.id"
    ) == [("Host 1", '["axe", "spear"]', 59)]
    assert rows("SELECT DISTINCT against_computer, stars FROM battles_battle") == [(0, 0), (1, 1)]
    assert rows("SELECT shielded_until FROM armies_commander WHERE username = 'Olga'") == [
        ("2100-01-01 00:00:00",)
    ]
