"""Moved to stats."""

from companion.rules.shared.stats import stat_of

__all__ = ["stat_of"]
