"""What the site notes in its own database, so that it travels with every backup and restore.

The table is no model's: it must be usable before, during and after any migration.
"""

from django.db import DEFAULT_DB_ALIAS, connections

TABLE = "heroes_site_note"


def read(name: str, using: str = DEFAULT_DB_ALIAS) -> str:
    if TABLE not in connections[using].introspection.table_names():
        return ""
    with connections[using].cursor() as cursor:
        cursor.execute(f"SELECT value FROM {TABLE} WHERE name = %s", [name])
        return str((cursor.fetchone() or [""])[0])


def write(name: str, value: str) -> None:
    if read(name) == value:
        return
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {TABLE} (name text PRIMARY KEY, value text)")
        cursor.execute(
            f"INSERT INTO {TABLE} VALUES (%s, %s) "
            "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            [name, value],
        )
