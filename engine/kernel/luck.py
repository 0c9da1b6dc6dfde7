"""How a side's dice compare with what was expected of them."""

from fractions import Fraction

from attrs import frozen

from engine.kernel.events import Roll


@frozen
class Luck:
    """How many of a side's dice passed their checks, and how many should have."""

    dice: int = 0
    passed: int = 0
    expected: Fraction = Fraction(0)

    def plus(self, other: "Luck") -> "Luck":
        return Luck(
            self.dice + other.dice, self.passed + other.passed, self.expected + other.expected
        )

    @classmethod
    def of(cls, roll: Roll) -> "Luck":
        if (number := roll.target_number) is None:
            return cls()
        thrown = roll.faces[roll.fixed :]
        expected = Fraction(number * len(thrown), roll.sides)
        return cls(len(thrown), sum(face <= number for face in thrown), expected)
