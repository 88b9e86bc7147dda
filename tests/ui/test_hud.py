def test_a_counter_that_outgrows_the_sheet_leaves_other_text_alone(game):
    game.view.label("Still", 60, 150)
    counter = game.view.label(0, 160, 50, size=70)
    first = game.screenshot()
    for counter.text in (*range(1000, 1080), 0):
        game.step()
    assert game.screenshot() == first


def test_a_still_hud_uploads_nothing(game):
    game.view.hint = "[N] new game"
    label = game.view.label("Score", 60, 150)
    game.view.button("Deal", 160, 90, None)
    game.step()
    before = game.view.sprites.stats.bytes_uploaded
    label.text = "Score"
    game.step(3)
    assert game.view.sprites.stats.bytes_uploaded == before
