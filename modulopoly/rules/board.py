"""The squares, and what the box holds."""

from modulopoly.edition import Board, Module

SQUARES = 24
START = 0
CENTRE = 24  # the CFC square
QUESTION_SQUARES = (0, 6, 12, 18)
CHANCE_SQUARES = (3, 9, 15, 21)
MODULE_SQUARES = tuple(square for square in range(SQUARES) if square % 3)

COLOURS = 4
CARDS_OF_A_COLOUR = 9
PAWNS = 6
NOTES = {50: 100, 100: 70, 200: 60, 500: 20}
ALL_POINTS = sum(value * count for value, count in NOTES.items())
LEAST_ROLL_TO_PASS = 4


def colour_of(square: int) -> int:
    return square // 6


def module_on(board: Board, square: int) -> Module:
    colour, place = divmod(MODULE_SQUARES.index(square), 4)
    return board.sides[colour].modules[place]


def path(origin: int, steps: int) -> tuple[int, ...]:
    """The squares walked, forwards or backwards, stopping on the first Question square."""
    direction = 1 if steps > 0 else -1
    walked = []
    for step in range(1, abs(steps) + 1):
        walked.append((origin + step * direction) % SQUARES)
        if walked[-1] in QUESTION_SQUARES:
            break
    return tuple(walked)
