from tests.support.remote_shells import together


def test_over_ssh_a_paste_goes_only_into_a_text_box_and_ctrl_l_redraws(site):
    site.key("Ada")
    site.serve()
    ada = site.connect("Ada")
    ada.wait_for("New battle")
    assert b"\x1b[?2004h" in ada.output
    ada.send(b"\x1b[200~q\r\x1b[201~")
    ada.wait_for("only into a text box")
    ada.screen.erase_in_display(2)
    ada.send(b"\x0c")
    ada.wait_for("New battle")
    ada.send(b"?/\x1b[200~quick\rdraw\x1b[201~")
    ada.wait_for("quick draw")
    ada.send(b"\x03")
    ada.ending()
    assert b"\x1b[?2004l" in ada.output


def test_chat_takes_a_paste_and_letters_of_any_layout(server_state):
    ada, bo = together(server_state)
    assert ada.shell.key_meant("ε") == "e"
    ada.press("T")
    assert ada.shell.key_meant("ε") == "ε"
    ada.shell.paste("good morning")
    ada.press("enter")
    assert "Ada: good morning" in bo.screen
