"""Reviewing a specification for what points to a supplier or cannot be checked. Findings are advice, not rulings."""

from engine.drafting.review.finding import Finding
from engine.drafting.review.wording import review_wording

__all__ = ["Finding", "review_wording"]
