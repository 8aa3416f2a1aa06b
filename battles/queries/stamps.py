"""An attack form's stamp names all that its odds depend on, so that a change can refuse it.

It is a list of marks. One is the attacker's last battle with that commander, so a form works only
once. Each army has three: `id:version`, `id=` its warriors with their stats, `id~` its melee order.
"""

from collections.abc import Mapping
from zlib import crc32

from armies.models import Army
from rules import war
from rules.war import BattleRules


def write(last_attack: int, armies: Mapping[Army, war.Army]) -> str:
    return " ".join(sorted(_marks(last_attack, armies, ":=~")))


def holds(
    stamp: str, last_attack: int, armies: Mapping[Army, war.Army], rules: BattleRules
) -> bool:
    kinds = ":=~" if rules is BattleRules.TACTICAL else ":="
    if "=" not in stamp:
        # A page that release 1.0.0 drew names only the versions.
        kinds = ":"
    return _marks(last_attack, armies, kinds).issubset(stamp.split())


def _marks(last_attack: int, armies: Mapping[Army, war.Army], kinds: str) -> set[str]:
    marks = {str(last_attack)}
    for army, value in armies.items():
        order = [unit.key for unit in value.line]
        facts = {":": army.version, "=": _digest(value.troops), "~": _digest(order)}
        marks |= {f"{army.pk}{kind}{facts[kind]}" for kind in kinds}
    return marks


def _digest(value: object) -> int:
    return crc32(repr(value).encode())
