"""`CardSpriteList`: draws a world's cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pyglet

from cardfx.art.card_art import CardArt, art_impl
from cardfx.common.copying import NotCopyable
from cardfx.render.cards.column_watcher import ColumnWatcher
from cardfx.render.cards.face_variants import FaceVariants
from cardfx.render.cards.finishes import compile_error
from cardfx.render.cards.renderer import CardRenderer, PreparedFrame
from cardfx.render.gl import current_context, is_current
from cardfx.render.stats import DrawStats
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    from arcade import ArcadeContext

    from cardfx.entities.card import Card
    from cardfx.entities.finish import Finish


class CardSpriteListImpl(NotCopyable):
    """What the views and the profiler need of a `CardSpriteList`."""

    def __init__(self, world: World, art: CardArt) -> None:
        self.world = world
        self.art = art
        self.stats = DrawStats()
        self.variants = FaceVariants()
        self._renderers: dict[ArcadeContext, CardRenderer] = {}

    def renderer(self) -> CardRenderer:
        """The renderer for the window that is being drawn. Each window has its own."""
        ctx, art = current_context(), art_impl(self.art)
        renderer = self._renderers.get(ctx)
        if renderer is None or renderer.art is not art:
            open_now = [getattr(window, "ctx", None) for window in pyglet.app.windows]
            for each in [each for each in self._renderers if each is ctx or each not in open_now]:
                self._release(each)
            columns = ColumnWatcher(world_impl(self.world).store, self.world.card_size)
            renderer = CardRenderer(ctx, columns, self.art, self.variants, self.stats)
            self._renderers[ctx] = renderer
        return renderer

    def prepare(
        self, cards: Iterable[Card] | None = None, *, screen: bool | None = None
    ) -> PreparedFrame:
        """Send the GPU what has changed, and the pictures that the active camera will show.

        The frame holds `cards`, or else all of them. With `screen`, it holds only those that are,
        or are not, in the layer that ignores the camera.
        """
        rows = None if cards is None else world_impl(self.world).rows_of(cards)
        return self.renderer().prepare(rows, screen)

    def expect_deck(self) -> None:
        """Call before `prepare`, to have a small deck's faces given room and painted ahead."""
        self.renderer().expect_deck()

    def warm_up(self) -> None:
        """Call after each frame. It compiles ahead the shaders of a glow and a lean, one a call."""
        self.renderer().warm_up()

    def check_finish(self, finish: Finish) -> None:
        """Raise a `ValueError` if a finish will not compile, or the art lacks its mask's box."""
        if isinstance(finish.mask, str):
            art_impl(self.art).box_mask(finish.mask, (1, 1))
        if error := compile_error(current_context(), finish):
            raise ValueError(error)

    def release(self) -> None:
        for ctx in list(self._renderers):
            self._release(ctx)

    def _release(self, ctx: ArcadeContext) -> None:
        renderer = self._renderers.pop(ctx)
        if is_current(ctx):
            renderer.release()
        else:
            # Deleting now would hit another window's objects. Their own context collects them.
            renderer.cache.queue.release()


class CardSpriteList(NotCopyable):
    """Draws the cards of `world` with the pictures in `art`, or the built-in deck.

    It works in any Arcade window, under the active camera, between any other drawing. Plain
    cards and their shadows take one draw call, however many there are. Cards with a glow, an
    overlay, a finish, a peel or a shape of their own take a call for each run of them, so that
    the others don't pay for it.
    """

    def __init__(self, world: World, art: CardArt | None = None) -> None:
        if not isinstance(world, World):
            raise ValueError(f"world must be a cardfx.World, not {type(world).__name__}")
        self._impl = CardSpriteListImpl(world, CardArt() if art is None else _checked(art))
        self.stats = self._impl.stats
        """Running totals of `draw_calls` and `bytes_uploaded`."""

    @property
    def world(self) -> World:
        """The world whose cards are drawn."""
        return self._impl.world

    @property
    def art(self) -> CardArt:
        """The pictures. Assigning another `CardArt` takes effect at the next draw."""
        return self._impl.art

    @art.setter
    def art(self, art: CardArt) -> None:
        self._impl.art = _checked(art)

    def draw(self, cards: Iterable[Card] | None = None) -> None:
        """Draw every visible card in order, or just `cards` and the cards pinned to them."""
        self._impl.prepare(cards).draw()

    def release(self) -> None:
        """Free the GPU memory and the thread that this list holds. A later draw starts afresh."""
        self._impl.release()


def sprite_list_impl(sprites: CardSpriteList) -> CardSpriteListImpl:
    """The internal side of a list."""
    return sprites._impl  # noqa: SLF001


def _checked(art: CardArt) -> CardArt:
    if not isinstance(art, CardArt):
        raise ValueError(
            f"art must be a CardArt, not {type(art).__name__}; "
            "CardArt.load(path) reads a deck from files"
        )
    return art
