"""The random choices and the names of one program."""

from random import Random
from typing import Sequence, TypeVar

Item = TypeVar("Item")


class Choices:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.names = 0
        # The share of the optional constructs that this program uses. Some passes
        # only act on a module that lacks many of them altogether.
        self.variety = random.choice([0.1, 0.6, 0.9])
        self.favourites: dict[str, list[int]] = {}

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def favourite(self, topic: str, items: Sequence[Item]) -> Item:
        """Chooses among those of `items` that this program keeps to."""
        if topic not in self.favourites:
            count = max(1, round(self.variety * len(items)))
            self.favourites[topic] = self.random.sample(range(len(items)), count)
        return items[self.random.choice(self.favourites[topic])]
