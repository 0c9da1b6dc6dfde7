"""Finding a row of a menu by its words, wherever it has come to stand."""


def pick(player, label):
    for _ in range(30):
        if player.shell.look.printable(f"► {label}") in player.screen:
            return player
        player.press("down")
    raise AssertionError(f"no row is {label}:\n{player.screen}")


def saved_games(player):
    return pick(player, "Saved games").press("enter")
