from PIL import Image


def save(root, *names):
    root.mkdir()
    for name in names:
        Image.new("RGB", (10, 14), "red").save(root / name)


def test_a_mapping_file_settles_what_the_error_says_it_will(cardfx, folder):
    save(folder / "deck", "10H.png", "TH.png", "AS.png", "AS.jpg")
    status, _, err = cardfx("deck deck")
    assert status == 1
    assert "--mapping FILE" in err
    (folder / "map.toml").write_text('Th = "TH.png"')
    status, out, _ = cardfx("deck deck --mapping map.toml --sheet sheet.png")
    assert status == 0
    assert "Lost to another file: 2" in out
    assert "AS.jpg: 'AS.png' is 'As'" in out
    assert (folder / "sheet.png").exists()
