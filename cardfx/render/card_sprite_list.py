"""`CardSpriteList`: draws a world's cards."""

from __future__ import annotations

from collections.abc import Iterable
from time import perf_counter
from typing import TYPE_CHECKING

import pyglet

from cardfx.art.card_art import CardArt, art_impl
from cardfx.common.copying import NotCopyable
from cardfx.common.frame_timer import TIMER
from cardfx.entities.schema import COLUMNS, FLAGS, LAYERS
from cardfx.render.cards.column_watcher import ColumnWatcher
from cardfx.render.cards.face_variants import FaceVariants
from cardfx.render.cards.finishes import compile_error
from cardfx.render.cards.live_faces import LiveFaces
from cardfx.render.cards.renderer import CardRenderer, PreparedFrame
from cardfx.render.gl import current_context, is_current
from cardfx.render.particles.particle_renderer import ParticleRenderer
from cardfx.render.stats import DrawStats
from cardfx.world import World, world_impl

if TYPE_CHECKING:
    from arcade import ArcadeContext

    from cardfx.entities.card import Card
    from cardfx.entities.finish import Finish

_COLUMNS, _FLAGS = tuple(COLUMNS), tuple(FLAGS)


class CardSpriteListImpl(NotCopyable):
    """What the views and the profiler need of a `CardSpriteList`."""

    def __init__(self, world: World, art: CardArt) -> None:
        self.world = world
        self.art = art
        self.stats = DrawStats()
        self.variants = FaceVariants()
        self.faces = LiveFaces(world_impl(world), self.variants)
        self.particles = ParticleRenderer(world)
        self._renderers: dict[ArcadeContext, CardRenderer] = {}
        self.set_art(art)

    def set_art(self, art: CardArt) -> None:
        """A world that has no card list, or had the former art's, takes this one's."""
        world = world_impl(self.world)
        if not world.rows or world.rows is art_impl(self.art).rows:
            world.set_rows(art_impl(art).rows)
        self.art = art

    @property
    def totals(self) -> tuple[int, int]:
        return self.stats.draw_calls, self.stats.bytes_uploaded

    @property
    def cards_version(self) -> int:
        """A number that goes up at any change to any card, and at each `touch` of their world."""
        world = world_impl(self.world)
        return world.store.version(_COLUMNS, _FLAGS) + world.stamp

    def idle(self) -> object:
        """Call it in place of a draw. It paints ahead, and gives what else the picture depends on.

        While that and `cards_version` stay equal, the last frame will do.
        """
        renderer, world = self.renderer(), world_impl(self.world)
        queue = renderer.cache.queue
        queue.paint_ahead()
        is_sharper = any(map(queue.is_done, renderer.cache.sharpening))
        if is_sharper or self.faces.is_behind or self.particles.active:
            world.touch()
        time = renderer.is_animating() and world.store.sway_time
        return self.cards_version, self.art, art_impl(self.art).revision, time

    def refresh_faces(self) -> None:
        """Show the changes to cards' fields whose turn has come, if their pictures are ready."""
        self.faces.refresh(art_impl(self.art))

    def start_frame(self) -> None:
        """Call once before a frame's `prepare`s, to bring fields and particles up to date."""
        self.faces.refresh(art_impl(self.art), self.renderer)
        self.particles.upload()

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
        if TIMER.frame is None:
            return self.renderer().prepare(rows, screen)
        TIMER.frame.lists.setdefault(self, self.totals)
        start = perf_counter()
        frame = TIMER.call("uploading cards", lambda: self.renderer().prepare(rows, screen))
        TIMER.add_span("stage", "upload", start)
        return frame

    def expect_deck(self) -> None:
        """Call before `prepare`, to have a small deck's faces given room and painted ahead."""
        self.renderer().expect_deck()

    def warm_up(self) -> None:
        """Call after each frame. It compiles the shaders that are likely to be wanted soon."""
        self.renderer().warm_up()

    def check_finish(self, finish: Finish) -> None:
        """Raise a `ValueError` if a finish will not compile, or the art lacks its mask's box."""
        if isinstance(finish.mask, str):
            art_impl(self.art).box_mask(finish.mask, (1, 1))
        if error := compile_error(current_context(), finish):
            raise ValueError(error)

    def release(self) -> None:
        self.particles.release()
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
    """Draws the cards and particles of `world`, with the pictures in `art` or the built-in deck.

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
        self._impl.set_art(_checked(art))

    def draw(self, cards: Iterable[Card] | None = None, *, particles: bool | None = None) -> None:
        """Draw every visible card in order, or just `cards` and the cards pinned to them.

        With `particles`, the world's trails go under them and its bursts over them. By default
        that is so when all of the cards are drawn.
        """
        impl = self._impl
        impl.start_frame()
        frame = impl.prepare(cards)
        with_particles = impl.particles.active and (
            cards is None if particles is None else particles
        )
        if with_particles:
            impl.particles.draw_trails()
        frame.draw()
        for layer in LAYERS if with_particles else ():
            impl.particles.draw_bursts(layer)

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
