from circles.models.circle import Circle, Member
from circles.models.rounds import Attempt, Contest, Round

__all__ = ["Attempt", "Circle", "Contest", "Member", "Round"]
