"""What passes between a host and the program that makes its browsers' pages.

For each visit the host hands over two sockets: the client's link, and a channel. The channel's
first frame is a `PageSpec`. All others are the browser's own messages, which the host only relays.
"""

from msgspec import Struct

from whomp.tui.protocol.updates import Greeting

MAX_FROM_BROWSER = 1 << 14  # bytes in a message
MAX_OFFERED_MAP = 10_000_000  # bytes in a map's file, which is posted apart from the messages


class PageSpec(Struct, frozen=True):
    greeting: Greeting
    address: str  # the query of the page that the browser has open
