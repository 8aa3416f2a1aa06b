"""What an attack page showed. Its form carries this, so that no attack is fought on other terms."""

from dataclasses import asdict, dataclass

from django.core.signing import BadSignature, Signer

from rules.war.rating import Swing
from rules.war.rewards import Reward, Uncounted
from rules.war.stars import Marks


@dataclass(frozen=True)
class Stamp:
    #: The id of the attacker's latest attack on that commander, so that a form works only once.
    last_attack: int
    #: The target's warriors by the key of their type, and how many more are wounded.
    defenders: dict[str, int]
    wounded: int
    #: A checksum of every type's stats and price.
    unit_table: int
    our_order: list[str]
    their_order: list[str]
    marks: Marks
    #: By stars.
    rewards: dict[int, Reward]

    def dumps(self) -> str:
        return _signer().sign_object(asdict(self), compress=True)

    @classmethod
    def loads(cls, text: str) -> "Stamp":
        try:
            data = _signer().unsign_object(text)
        except BadSignature as error:
            raise ValueError("This is no stamp.") from error
        rewards = {
            int(stars): Reward(gold, rating and Swing(*rating), uncounted and Uncounted(uncounted))
            for stars, (gold, rating, uncounted) in data["rewards"].items()
        }
        return cls(**data | {"marks": Marks(*data["marks"]), "rewards": rewards})


def _signer() -> Signer:
    return Signer(salt="attack")
