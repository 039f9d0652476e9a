"""Packs passages into rows of equal length, so that next to nothing is spent on padding."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from wsdkg.methods.encoder.training.records import UNKNOWN, Mark, Passage
from wsdkg.neural.subwords import END, START

ROW, ROWS = 128, 8
PRIOR = 0.75  # the share of the log frequency that the model need not learn
_COMMON = 200  # senses tagged more often than this weigh less
_WAITING = 48  # passages to choose among when filling a row

Row = list[tuple[list[int], list[tuple[list[int], Mark]]]]
Split = Callable[[Sequence[str]], Sequence[Sequence[int]]]


class Batch(NamedTuple):
    """One step's input. Columns of ``offsets`` and values of ``gold`` index ``concepts``."""

    ids: Tensor
    positions: Tensor
    pooling: Tensor
    concepts: Tensor
    offsets: Tensor  # the log prior of each candidate, and a large penalty elsewhere
    gold: Tensor
    weights: Tensor
    lessons: Tensor


def pack(passages: Iterable[Passage], split: Split) -> Iterator[list[Row]]:
    """Yield the rows of each batch."""
    pieces = (piece for passage in passages for piece in _pieces(passage, split))
    waiting: Row = []
    rows: list[Row] = []
    while True:
        while len(waiting) < _WAITING and (piece := next(pieces, None)):
            waiting.append(piece)
        if not waiting:
            break
        row, left, room = [], [], ROW
        for piece in waiting:
            if len(piece[0]) <= room:
                row.append(piece)
                room -= len(piece[0])
            else:
                left.append(piece)
        waiting = left
        rows.append(row)
        if len(rows) == ROWS:
            yield rows
            rows = []
    if rows:
        yield rows


def _pieces(passage: Passage, split: Split) -> Row:
    """Return *passage* as subwords, in as many pieces as it takes to fit a row."""
    parts: list[list[int]] = [[START]]
    places = []
    for subwords in split(passage.words):
        if len(parts[-1]) + len(subwords) >= ROW:
            parts.append([START])
        places.append((len(parts) - 1, range(len(parts[-1]), len(parts[-1]) + len(subwords))))
        parts[-1] += subwords
    pieces: Row = [([*part, END], []) for part in parts]
    for mark in passage.marks:
        part = places[mark.words[0]][0]
        spots = [spot for word in mark.words if places[word][0] == part for spot in places[word][1]]
        pieces[part][1].append((spots, mark))
    return [piece for piece in pieces if piece[1]]


def tensors(rows: list[Row], extra: Callable[[Mark], Iterable[int]] = lambda _: ()) -> Batch:
    """Return *rows* as a batch. *extra* names more concepts to tell a mark's sense from."""
    ids, positions = np.zeros((2, len(rows) * ROW), np.int64)
    marks: list[tuple[list[int], Mark]] = []
    for number, row in enumerate(rows):
        at = number * ROW
        for subwords, placed in row:
            ids[at : at + len(subwords)] = subwords
            positions[at : at + len(subwords)] = range(len(subwords))
            marks += [([at + spot for spot in spots], mark) for spots, mark in placed]
            at += len(subwords)
    concepts = sorted({c for _, mark in marks for c in (*mark.candidates, *extra(mark))})
    column = {concept: number for number, concept in enumerate(concepts)}
    pooling = np.zeros((len(marks), len(ids)), np.float32)
    offsets = np.full((len(marks), len(concepts)), -1e4, np.float32)
    gold, weights = np.full(len(marks), UNKNOWN), np.ones(len(marks), np.float32)
    for number, (spots, mark) in enumerate(marks):
        pooling[number, spots] = 1 / len(spots)
        columns = [column[concept] for concept in mark.candidates]
        offsets[number, columns] = PRIOR * np.log1p(mark.counts or 0)
        if mark.gold != UNKNOWN:
            gold[number] = column[mark.gold]
            count = mark.counts[mark.candidates.index(mark.gold)] if mark.counts else 0
            weights[number] = min(1, (_COMMON / (1 + count)) ** 0.5)
    arrays = (ids.reshape(-1, ROW), positions.reshape(-1, ROW), pooling, np.array(concepts, int))
    weights /= len(ids) / 4  # about one label to four subwords
    lessons = np.array([mark.lesson for _, mark in marks])
    return Batch(*map(torch.from_numpy, (*arrays, offsets, gold, weights, lessons)))
