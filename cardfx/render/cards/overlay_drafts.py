"""Which overlays get a quick draft in place of a full mip chain: those that change every frame."""

from __future__ import annotations

_BRIEF = 4  # draws; there may be two in a frame


class OverlayDrafts:
    """While overlays last only a frame or two, new ones are drafts until they last longer."""

    def __init__(self) -> None:
        self._first_seen: dict[int, int] = {}
        self._drafts: set[int] = set()
        self._last_brief = -2

    def will_do(self, picture: int, clock: int) -> bool:
        """Whether a draft will do for an overlay that is about to be uploaded."""
        is_new = picture not in self._first_seen
        self._first_seen.setdefault(picture, clock)
        if is_draft := is_new and clock <= self._last_brief + 1:
            self._drafts.add(picture)
        return is_draft

    def retire(self, picture: int, clock: int) -> None:
        """Note that no card has a picture any more."""
        self._drafts.discard(picture)
        if picture in self._first_seen and clock - self._first_seen.pop(picture) < _BRIEF:
            self._last_brief = clock

    def take_lasting(self, clock: int) -> list[int]:
        """The drafts that should now be painted in full."""
        lasting = [each for each in self._drafts if clock - self._first_seen[each] > _BRIEF]
        self._drafts.difference_update(lasting)
        return lasting
