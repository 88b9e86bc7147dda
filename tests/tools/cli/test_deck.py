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


def test_a_card_list_gets_each_rows_problems_and_a_sheet(cardfx, folder):
    rows = ["title,text,art", "Fine,Draw a card.,", "Typo,Gain 2 {haert}.,"]
    (folder / "cards.csv").write_text("\n".join(rows))
    status, out, _ = cardfx("deck cards.csv")
    assert (status, "line 3 (Typo)" in out, "(Fine)" in out) == (0, True, False)
    rows += ["Blank,,gone.png", f"Wordy,{'Draw a card. ' * 80},"]
    (folder / "cards.csv").write_text("\n".join(rows))
    status, out, err = cardfx("deck cards.csv --sheet sheet.png")
    assert (status, "gone.png" in err) == (1, True)
    assert "line 4 (Blank)" in out
    assert "line 5 (Wordy)" in out
    with Image.open(folder / "sheet.png") as sheet:
        middles = [(int((at + 0.5) * sheet.width / 5), sheet.height // 2) for at in range(5)]
        assert sheet.getpixel((0, 0)) not in map(sheet.getpixel, middles)
