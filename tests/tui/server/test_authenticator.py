import pytest

from tests.support.ssh import HOST, asyncssh
from tui.server.authenticator import Authenticator

ADA, BO, CY = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(3))
PPK = """PuTTY-User-Key-File-3: ssh-ed25519
Encryption: none
Comment: eddsa-key
Public-Lines: 1
AAAAC3NzaC1lZDI1NTE5AAAAIA==
Private-Lines: 1
AAAAIA==
Private-MAC: 00
"""


def public(key, form="openssh"):
    return key.export_public_key(form).decode()


def admitted(tmp_path, text):
    (listed := tmp_path / "keys").write_text(text, "utf-8")
    authenticator = Authenticator(listed)
    return [key for key in (ADA, BO, CY) if authenticator.admits(key.convert_to_public(), HOST)]


@pytest.mark.parametrize(
    ("options", "admits"),
    [
        ('expiry-time="20200101"', False),
        ('expiry-time="29990101"', True),
        ('from="192.0.2.1"', False),
        ('From="192.0.2.1"', False),
        ('From="192.0.2.1,127.0.0.0/8"', True),
        ('restrict,command="echo a=b, \\"c=d\\""', True),
    ],
)
def test_options_restrict_a_key_as_in_openssh(tmp_path, caplog, options, admits):
    assert admitted(tmp_path, f"{options} {public(ADA)}") == ([ADA] if admits else [])
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        ("not a key\n", "not a public key"),
        (public(BO)[:40] + "\n", "not a public key"),
        (f'expiry-time="soon" {public(BO)}', "its options are wrong"),
        (f'form="192.0.2.1" {public(BO)}', "no option 'form'"),
        (f"cert-authority {public(BO)}", "certificates are not supported"),
        (CY.generate_user_certificate(BO, "Bo").export_certificate().decode(), "certificates"),
        (BO.export_private_key().decode(), "a private key"),
        (PPK, "a private key from PuTTY"),
        ("---- BEGIN SSH2 PUBLIC KEY ----\n", "not a whole public key"),
    ],
    ids=["words", "cut", "date", "typo", "authority", "certificate", "private", "ppk", "no end"],
)
def test_a_bad_entry_among_good_ones_is_named_once_and_left_out(tmp_path, caplog, entry, why):
    text = f"{public(ADA)}\n  # A comment\n{entry}{public(CY)}{public(CY, 'rfc4716')}"

    assert admitted(tmp_path, text) == [ADA, CY]
    (warning,) = caplog.messages
    assert warning.startswith(f"{tmp_path / 'keys'}:4: left out: ")
    assert why in warning


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_public_key_as_putty_saves_it_is_admitted(tmp_path, caplog, ending):
    saved = public(BO, "rfc4716").replace("----\n", '----\nComment: "Bo’s key"\n', 1)

    assert admitted(tmp_path, public(ADA) + saved.replace("\n", ending)) == [ADA, BO]
    assert caplog.messages == []


def test_a_key_may_have_a_comment_in_any_alphabet(tmp_path):
    assert admitted(tmp_path, f"{public(ADA).strip()} Zoë@σπίτι") == [ADA]
