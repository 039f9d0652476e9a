"""Scoring methods against sense-labelled text."""

from wsdkg.evaluation.gold import GoldSet, read_gold
from wsdkg.evaluation.metrics import Score, Table
from wsdkg.evaluation.trial import Trial

__all__ = ["GoldSet", "Score", "Table", "Trial", "read_gold"]
