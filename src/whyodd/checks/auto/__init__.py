"""The default method: find the few features in which a row is odd, and say how odd. See docs/auto.md."""

from whyodd.checks.auto.model import Explanation, Reason, SubspaceModel

__all__ = ["Explanation", "Reason", "SubspaceModel"]
