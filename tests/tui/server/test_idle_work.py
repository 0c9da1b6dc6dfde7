import re


def test_over_ssh_the_forecast_arrives_without_a_key(site):
    site.key("Ada")
    site.serve()
    ada = site.connect("Ada")
    ada.choose("New battle")
    ada.wait_for("ride out")
    ada.send(b"\r")

    ada.wait_until(lambda: re.search(r"~\d+/\d+", ada.text))

    assert "wound/Nix %" in ada.text
