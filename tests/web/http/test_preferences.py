"""What was picked on a device lasts."""

from tools.drivers.players import CODE


def cookies_set(server, path, cookie):
    _, headers, _ = server.players.fetch(path, headers={"Authorization": f"Bearer {CODE}", "Cookie": cookie})
    return {line.partition(";")[0] for line in headers.get_all("Set-Cookie") if "Max-Age=31536000" in line}


def test_the_server_sets_for_a_year_what_a_script_has_set(server):
    assert cookies_set(server, "/", f"colour=red; language=fi; other=1; device={'0' * 32}") == {
        "colour=red",
        "language=fi",
        f"table_code={CODE}",
    }


def test_the_own_screen_has_its_sound_after_a_boot_and_a_phone_does_not_change_it(server):
    assert "sound=off" in cookies_set(server, "/table", "")
    cookies_set(server, "/table", "sound=on")
    cookies_set(server, "/", "sound=off")
    server.restart()
    assert "sound=on" in cookies_set(server, "/table", "")
