"""Wars of three fronts by the thousand: the lords' plans, the tournament and hindsight."""
