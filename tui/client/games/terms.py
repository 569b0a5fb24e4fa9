"""A hosted table's terms, in words."""

TURN_LIMITS = {None: "live", 1: "1 day", 3: "3 days", 0: "no limit"}  # by `Terms.days`


def terms_in_short(days: int | None, rated: bool) -> str:
    return TURN_LIMITS.get(days, "") + (", rated" if rated else "")
