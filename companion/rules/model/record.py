"""The base of events, prompts' topics and refusals."""

from typing import Any, ClassVar, TypeVar, dataclass_transform


@dataclass_transform(frozen_default=True)
class Record:
    """Typed fields under a `tag`, which is its name in the API and in files.

    To mypy a subclass is a frozen dataclass. Making some 150 real ones would cost a Pi a second at every start.
    """

    tag: ClassVar[str] = ""
    field_types: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls, tag: str = "") -> None:
        cls.tag, cls.field_types = tag or cls.tag, cls.field_types | cls.__annotations__

    def __init__(self, *values: Any, **named: Any) -> None:
        vars(self).update(zip(self.field_types, values, strict=False), **named)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.tag)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    @property
    def about(self) -> dict[str, Any]:
        """The fields that were given, for JSON. Code reads them by name."""
        return vars(self)


R = TypeVar("R", bound=Record)


def by_tag(family: type[R]) -> dict[str, type[R]]:
    """Every kind of a family that has been defined."""
    return {kind.tag: kind for kind in family.__subclasses__() if kind.tag}
