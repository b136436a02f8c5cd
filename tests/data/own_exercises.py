"""A teacher's file, with one exercise for each kind of function that `exercise` takes."""

import math

import numpy as np

from tetris_edu.lesson import board_from, exercise
from tetris_edu.shapes import Piece

vowels = "aeiou"


def is_vowel(letter):
    return letter.lower() in vowels


def count_vowels(word):
    """How many of the letters are a, e, i, o or u."""
    count = 0
    for letter in word:
        if is_vowel(letter):
            count = count + 1
    return count


def distance(x, y):
    return math.sqrt(x * x + y * y)


def is_leap(year: "a year from 1583 on") -> "Truth":  # noqa: F722, F821
    if year % 400 == 0:
        return True
    if year % 100 == 0:
        return False
    return year % 4 == 0


def joined(words, between=" ", *, end=""):
    return between.join(words) + end


def tally(cells):
    counts = {}
    for cell in cells:
        counts[cell] = counts.get(cell, 0) + 1
    return counts


def shared(canvas, piece):
    return set(canvas) & set(piece)


def find(items, wanted):
    for at in range(len(items)):
        if items[at] == wanted:
            return at
    return None


def factorial(n):
    if n == 0:
        return 1
    return n * factorial(n - 1)


def clear_diagonal(board):
    for x in range(len(board)):
        board[x][x] = 0


def stairs(height):
    for row in range(1, height + 1):
        print("#" * row)


def row_means(board):
    return board.mean(axis=1)


def mirrored(board):
    return board[:, ::-1].copy()


def at_the_top(piece):
    return Piece(piece.shape, piece.direction, piece.x, 0)


def total(*numbers):
    return sum(numbers)


def replaced(text):
    return text.replace("\t", "  ")


def double(n):
    return 2 * n


exercise(
    count_vowels, cases=[("tetris",), ("",), ("AEIOU",), ("rhythm",), ("banana",)], hints=["Use a loop.", "Count."]
)
exercise(distance, cases=[(3, 4), (0, 0), (0.1, 0.2), (-5, 12)])
exercise(is_leap, cases=[(2024,), (2023,), (1900,), (2000,), (2022,)])
exercise(joined, cases=[(["a", "b"],), (["a", "b", "c"], "-"), ([],)])
exercise(tally, cases=[([(1, 2), (3, 4), (1, 2)],), ([],), (list("abracadabra"),)])
exercise(shared, cases=[("abc", "bcd"), ([1, 2], [3]), ({1, 2}, {2})])
exercise(find, cases=[([5, 7, 9], 9), ([5, 7], 1), ([], 1), ([4, 4], 4)])
exercise(factorial, cases=[(n,) for n in (0, 1, 3, 5, 25)])
exercise(clear_diagonal, cases=[([[1, 2], [3, 4]],), ([[7]],), ([],)])
exercise(stairs, cases=[(3,), (1,), (0,)])
exercise(row_means, cases=[(np.array([[1, 2, 4], [0, 0, 1]]),), (np.array([[0.5]]),)])
exercise(mirrored, cases=[(board_from("LLL....... / L.....OO.."),), (board_from(""),)])
exercise(at_the_top, cases=[(Piece(7, 0, 4, 9),), (Piece(1, 1, 0, 3),)])
exercise(total, cases=[(1, 2, 3), (), (0.1, 0.2)])
exercise(replaced, cases=[("a\tb",), ("c",)])
exercise(double, cases=[(1,), (5,)])
