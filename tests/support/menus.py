"""Finding a row of a menu by its words, wherever it has come to stand."""


def pick(player, label):
    for _ in range(30):
        # Where some rows have a key, the others have a gap in its place.
        chosen = (player.shell.styles.printable(f"► {gap}{label}") for gap in ("", "  "))
        if any(each in player.screen for each in chosen):
            return player
        player.press("down")
    raise AssertionError(f"no row is {label}:\n{player.screen}")


def saved_games(player):
    return pick(player, "Saved games").press("enter")


def where(player, words):
    return next((row.index(words), y) for y, row in enumerate(player.rows) if words in row)


def click(player, words):
    player.shell.pages[-1].click(*where(player, words))
    return player


def setting_up(player, trail):
    """Open Set up a campaign from the title, and choose a trail by its name."""
    pick(pick(player, "Set up a campaign").press("enter"), "Length")
    for _ in range(9):
        if any("► Length" in row and trail in row for row in player.screen.splitlines()):
            return player
        player.press("right")
    raise AssertionError(f"{trail} is not offered")


def ride_out(player):
    """Take what each screen of a campaign suggests, as far as its next battle."""
    for _ in range(12):
        if player.controller.state.phase == "riding":
            return player
        player.press("enter")
    raise AssertionError(f"no battle came:\n{player.screen}")
