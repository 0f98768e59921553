"""Clause text -> named parameters."""

from engine.extraction.parameters.parser import parse_parameters
from engine.extraction.parameters.proof import split_proof

__all__ = ["parse_parameters", "split_proof"]
