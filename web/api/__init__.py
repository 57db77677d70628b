"""The JSON API."""

from typing import Any

Json = dict[str, Any]
