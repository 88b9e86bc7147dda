"""The examples, exported as they are."""

import numpy as np
import pytest
from PIL import Image

from cardfx.examples import NAMES
from cardfx.tools.record import recorder
from cardfx.tools.scenes.scene import Scene

SIZE, FRAMES, SEED = (640, 360), 150, 7
NO_SUSPENDING = "delete WebAssembly.Suspending; delete WebAssembly.promising"  # as on older phones
OFFLINE = [name for name in NAMES if name != "eights"]


def check_against_the_desktop(player, name, folder):
    """At half size, since the courts are shrunk from the export's, and FreeType is another."""
    recorder.screenshot(Scene(name=name, seed=SEED, size=SIZE), FRAMES, folder / "desktop.png")
    player.run(f"skip({FRAMES - 1})")
    player.turn(1)
    (seen := player.picture()).save(folder / "browser.png")
    with Image.open(folder / "desktop.png") as desktop:
        both = [np.asarray(each.convert("RGB").reduce(2), float) for each in (seen, desktop)]
    apart = np.abs(both[0] - both[1]).max(2)
    if name == "swarm":  # the profiler on its right shows real times
        apart = apart[:, : SIZE[0] // 4]
    print(f"{name}: mean {apart.mean():.2f}, far {(apart > 48).mean():.4f}")
    assert both[0].std() > 10
    assert apart.mean() < 2, f"see {folder}"
    assert (apart > 48).mean() < 0.008, f"see {folder}"
    player.check_quiet()


@pytest.fixture(scope="class")
def gallery(playing):
    with playing("gallery", SIZE) as player:
        player.run("from cardfx.render import paint_queue; paint_queue._forced_live = False")
        yield player


class TestGallery:
    def test_it_has_all_that_needs_no_server(self, gallery):
        assert gallery.ask("list(__import__('cardfx.examples').examples.NAMES)") == OFFLINE
        gallery.run("skip(120)")
        gallery.page.keyboard.press("Enter")
        gallery.run("skip(120)")
        gallery.turn(1)
        assert gallery.ask("type(view()).__module__") == f"cardfx.examples.{OFFLINE[0]}"
        gallery.check_quiet()

    @pytest.mark.parametrize("name", OFFLINE)
    def test_an_example_draws_as_on_the_desktop(self, gallery, name, tmp_path, window):
        gallery.tab.problems.clear()
        gallery.run(
            "import arcade\n"
            "from cardfx.examples import view_of\n"
            "from cardfx.views.manager import finish_views\n"
            "window = arcade.get_window(); window.hide_view(); finish_views(window)\n"
            f"seed({SEED}); window.default_camera.use(); window.show_view(view_of({name!r})())"
        )
        check_against_the_desktop(gallery, name, tmp_path)


def test_deal_by_itself_draws_as_on_the_desktop(playing, tmp_path, window):
    before = f"""
        seed({SEED})
        from cardfx.render import paint_queue
        paint_queue._forced_live = False
    """
    with playing("deal", SIZE, before=before) as player:
        player.run("import os; from cardfx.art.prepainted import face_file")
        assert player.ask("face_file('Kh', view().theme) in os.listdir('/painted')")
        check_against_the_desktop(player, "deal", tmp_path)


def wait_for_a_question(player):
    assert player.ask("skip(7200, lambda: view().question is not None)")
    player.run("skip(150)")
    player.turn(1)


def test_klondike_is_played_by_touch(playing):
    with playing(
        "klondike",
        (390, 700),
        before="seed(3)",
        script=NO_SUSPENDING,
        has_touch=True,
        is_mobile=True,
    ) as player:
        assert not player.ask("__import__('cardfx_page').canSuspend")
        player.tap((195, 520))  # takes over from the demonstration
        made = []
        for turn in range(8):
            wait_for_a_question(player)
            player.run("answer = view().suggest(view().question)")
            assert player.ask("view().position.moves") == turn
            made.append(player.ask("answer.name"))
            if made[-1] == "turn":
                player.tap(player.ask("point(view().stock)"))
            else:
                player.run("onto = answer.target[-1] if answer.target.cards else answer.target")
                player.swipe(*player.ask("[point(answer.card), point(onto)]"))
                assert player.ask("skip(9, lambda: answer.card.zone is answer.target)")
        assert set(made) == {"turn", "play"}
        player.check_quiet()


def test_holdem_is_played_by_mouse(playing):
    with playing("holdem", before="seed(3)") as player:
        player.page.mouse.click(320, 150)
        assert not player.ask("view().autoplay")
        wait_for_a_question(player)
        hand = player.ask("view().table.data['hand']")
        player.run("card = view().table.hands[0][-1]; was_up = card.face_up")
        player.page.mouse.click(*player.ask("point(card)"))
        assert player.ask("skip(60, lambda: card.face_up != was_up)")
        player.page.mouse.click(*player.ask("point('Fold')"))
        assert player.ask("skip(9, lambda: not view().table.hands[0].cards)")
        assert player.ask(f"skip(7200, lambda: view().table.data['hand'] > {hand})")
        player.turn(1)
        player.check_quiet()


def test_a_hearts_game_resumes_after_a_reload(playing):
    with playing("hearts") as player:
        player.page.mouse.click(320, 150)
        wait_for_a_question(player)
        for index in range(3):
            player.page.mouse.click(*player.ask(f"point(view().you[{3 * index}])"))
            player.run("skip(40)")
        player.page.keyboard.press("p")
        player.run("skip(2)")
        wait_for_a_question(player)
        state = "[view().game.to_dict(), sorted(str(c.face) for c in view().you)]"
        before = player.ask(state)
        assert player.ask("view().game.phase.name") == "PLAY"
        player.load()
        wait_for_a_question(player)
        assert player.ask(state) == before
        player.check_quiet()
