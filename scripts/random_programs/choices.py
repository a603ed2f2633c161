"""The random choices and the names of one program."""

from random import Random
from typing import Sequence, TypeVar

Item = TypeVar("Item")


class Choices:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.names = 0
        self.favourites: dict[str, list[int]] = {}

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def favourite(self, topic: str, items: Sequence[Item]) -> Item:
        """Chooses among the few of `items` that this program keeps to.

        Some passes only act on a module that lacks a construct altogether.
        """
        if topic not in self.favourites:
            self.favourites[topic] = self.random.sample(range(len(items)), len(items) // 3 + 1)
        return items[self.random.choice(self.favourites[topic])]
