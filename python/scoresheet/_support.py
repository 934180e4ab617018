"""The classes that the compiled module cannot define, since they extend Python's own."""

from typing import NoReturn, TypeVar

Item = TypeVar("Item")


class ReadWarning(UserWarning):
    """Something was passed over or guessed that belongs to no game."""


class FixedList(list[Item]):
    """A copy of a node's list, which refuses the changes that the node would never see."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("this list is a copy; assign a new one, or use +=")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = _refuse

    def __iadd__(self, more: list[Item]) -> list[Item]:  # type: ignore[override, misc]
        return [*self, *more]

    def __reduce__(self) -> tuple[type[list[Item]], tuple[tuple[Item, ...]]]:
        return list, (tuple(self),)
