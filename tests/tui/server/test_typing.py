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


def test_a_line_of_chat_can_be_edited(server_state):
    ada, bo = together(server_state)
    ada.press("T").type("ood evening").press("ctrl+w").type("day").press("home", "g", "enter")
    assert "Ada: good day" in bo.screen


def test_over_ssh_a_text_box_takes_editing_keys(site):
    site.key("Ada")
    site.serve()
    ada = site.connect("Ada")
    ada.wait_for("New battle")
    ctrl_w, home, end, delete, left = "\x17", "\x1b[H", "\x1b[4~", "\x1b[3~", "\x1b[D"
    ada.send(f"?/xuick shot{ctrl_w}drw{home}{delete}q{end}{left}a".encode())
    ada.wait_for("quick draw")
