"""The weights by which the Normal bot chooses. Only their ratios matter."""

from msgspec import Struct


class Style(Struct, frozen=True):
    """The defaults are the Normal bot. They were tuned by games against other styles."""

    nerve: float = 0.52  # the least chance at which to attack
    rush: float = 0.42  # go for the win at this chance
    sally: float = 0.7  # at this chance, give battle to the last rival's main stack
    guard: float = 1.3  # garrison on a capital that matters, as a share of the threat to it
    detour: float = 0.45  # how much of a rival's way to the other capitals is counted on
    patience: float = 25.0  # stand-offs end by about this round: see `Situation.impatience`
    raiders: float = 2.0  # units that a garrison can always spare
    futile: float = 5.0  # a threat so many times a stack's strength is not guarded against
    land: float = 2.1
    rivals_land: float = 9.0  # added to `land` for a rival's territory
    card: float = 7.0
    capital: float = 5.0
    crown: float = 12.0  # a capital, where crowns count
    depot: float = 1.8
    prey: float = 0.8  # for each infantry of a rival's stack
    wear: float = 1.9  # the cost of each point of strength that is lost
    homing: float = 0.3  # share of a stack's strength, for ending within one move of new units
    caution: float = 0.5  # share of a stack's strength, against ending where it would be beaten
    site: float = 7.0  # for ending the turn where new units arrive
    joining: float = 1.5  # for each infantry that joins another stack
    closing: float = 0.5  # for each step nearer to a missing capital
    rallying: float = 1.2  # for each step nearer to the main stack
    home: float = 40.0  # for setting up on the capital
    shielding: float = 5.0  # for each new unit that a capital's garrison lacks
    massing: float = 0.5  # for each infantry that new units join


NORMAL = Style()
