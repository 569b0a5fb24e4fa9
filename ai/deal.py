"""Makes a book of fair deals: `python -m whomp.ai.deal GAME MAP SEATS`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context

from whomp.ai.runtime.pool import usable_cores
from whomp.ai.training.screening import BOOK_SIZE, even_deals
from whomp.core.board.files import builtin_maps
from whomp.core.deals import book_file
from whomp.core.game import MAX_PLAYERS, MIN_PLAYERS
from whomp.core.registry import GAMES


def main() -> None:
    parser = argparse.ArgumentParser("python -m whomp.ai.deal")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("map", choices=builtin_maps())
    parser.add_argument("seats", type=int, choices=range(MIN_PLAYERS, MAX_PLAYERS + 1))
    parser.add_argument("--deals", type=int, default=BOOK_SIZE, help="stop after this many")
    asked = parser.parse_args()
    table, book = (asked.game, asked.map, asked.seats), []
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        for deal in islice(even_deals(*table, pool), asked.deals):
            book.append(f"{deal}\n")
            print(len(book), deal, flush=True)
    book_file(*table).write_text("".join(book), "utf-8")
    print(f"wrote {book_file(*table)}")


if __name__ == "__main__":
    main()
