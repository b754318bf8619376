"""After one visit the app needs no host, and a new version comes whole."""

import json
import lzma

from playwright.sync_api import expect

from burgernight.device.building.folder import write_app
from burgernight.device.building.page_files import as_one_version, page_files
from tests.browser.app import StaticHost
from tests.browser.player import PagePlayer, play
from tests.device.using import READY, expect_one_alert, go_home, on_show, roll, set_up, wait_until_offline_ready

TARGET = {"Points that start the final round": 10}


def test_each_game_is_played_to_its_end_with_the_host_shut_down(new_phone, static_host):
    page = new_phone().open()
    wait_until_offline_ready(page)
    static_host.stop()

    # The tab of the first visit, with slow work that has not run before.
    set_up(page, "dice", bot="King Bun, level 8", rules=TARGET)
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator("[data-advised]")).to_be_visible()
    play([PagePlayer(page)])
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".graph")).to_be_visible()

    page.goto(f"{static_host.url}/?from=home-screen")
    set_up(page, "cards", bot="Dottie, level 4")
    play([PagePlayer(page)])
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("cards-board")).to_be_visible()
    for game in ("dice", "cards"):
        page.goto(f"{static_host.url}/#/puzzle/{game}")
        expect(page.locator(f"puzzle-screen {game}-board")).to_be_visible()
    page.goto(f"{static_host.url}/#/")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="Polski").check()
    expect(page.locator(".app-offline")).to_contain_text("Można grać bez internetu")


def test_a_first_move_waits_for_no_heavy_part_and_keeps_the_screen_on(new_phone):
    phone = new_phone(service_workers="block")
    asked = []
    phone.context.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    phone.context.add_init_script("""
      window.asked = [];
      navigator.storage.persist = async () => asked.push("persist");
      navigator.wakeLock.request = async () => asked.push("lock") && { release: () => asked.push("release") };""")
    page = phone.open()
    page.locator("[data-game=dice]").get_by_role("button", name="Play now").click()
    expect(page.locator(".play")).to_be_visible()
    parts = {name for name in asked if name.endswith(".bin")}
    assert parts == {"interpreter.bin", "glue.bin", "standard-for-play.bin", "play.bin"}
    go_home(page)
    assert page.evaluate("asked") == ["persist", "lock", "release"]


def test_a_download_that_is_cut_short_is_named_and_can_be_tried_again(new_phone, folder):
    first, slow, late = (folder / "engine" / f"{name}.bin" for name in ("play", "files", "numpy"))
    whole = {file: file.read_bytes() for file in (first, slow, late)}
    for file, data in whole.items():
        file.write_bytes(data[:-1000])
    phone = new_phone()
    phone.expect_errors("integrity")
    page = phone.open()
    play_now = page.locator("[data-game=dice]").get_by_role("button", name="Play now")
    play_now.click()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    expect_one_alert(page, "has not been downloaded yet")

    first.write_bytes(whole[first])
    play_now.click()
    # The first hint's worker cannot start, and the second's cannot get NumPy.
    for _ in range(2):
        page.get_by_role("button", name="Hint", exact=True).click()
        expect(page.locator("#toast")).to_contain_text("has not been downloaded yet")
        slow.write_bytes(whole[slow])
    roll(page)
    go_home(page)
    expect(page.locator(".app-offline")).to_contain_text("The download was interrupted")

    late.write_bytes(whole[late])
    page.get_by_role("button", name="Try again").click()
    wait_until_offline_ready(page)


def test_a_first_visit_that_loses_the_network_says_so_and_goes_on_later(new_phone, folder, static_host):
    interpreter = folder / "engine" / "interpreter.bin"
    whole = interpreter.read_bytes()
    interpreter.write_bytes(b"")
    phone = new_phone()
    phone.expect_errors("integrity", "Failed to load", "fetching the script")
    page = phone.open()
    expect(page.locator(".app-status")).to_contain_text("has not been downloaded yet")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    static_host.stop()
    page.route("**/strategy.js", lambda route: route.abort())  # or the browser's cache may have it
    page.get_by_role("link", name="Strategy").click()
    with page.expect_event("requestfailed", lambda request: request.url == f"{static_host.url}/"):
        expect(page.locator("#screen")).to_contain_text("has not been downloaded whole yet")
    page.go_back()

    interpreter.write_bytes(whole)
    with StaticHost(folder, static_host.port):
        page.get_by_role("button", name="Try again").click()
        wait_until_offline_ready(page)
        expect(page.locator(".app-status")).to_be_empty()


def test_a_browser_that_is_too_old_is_told_so(new_phone, folder):
    phone = new_phone()
    phone.context.add_init_script("delete window.WebAssembly")
    phone.page.goto(phone.server.url + "/", wait_until="commit")
    expect(phone.page.locator("body")).to_contain_text("This browser is too old")
    expect(phone.page.locator("body")).to_contain_text("Ta przeglądarka jest za stara")

    # To a browser, an interpreter that is too new for it has a section that it does not know.
    unknown = lzma.compress(b"\0asm\1\0\0\0\x7f\0", check=lzma.CHECK_CRC32)
    (folder / "engine" / "interpreter.bin").write_bytes(unknown)
    about = json.loads((folder / "engine" / "about.json").read_bytes())
    about["sizes"]["interpreter"] = [len(unknown), 10]
    (folder / "engine" / "about.json").write_text(json.dumps(about))
    expect(new_phone().open().locator(".app-status")).to_contain_text("This browser is too old")


def second_build(folder):
    """With other words on the home page, and a file that the first has not."""
    kept = {file.relative_to(folder).as_posix(): file.read_bytes() for file in (folder / "engine").iterdir()}
    files = page_files() | kept | {"added.txt": b"new"}
    files["text/en.json"] = files["text/en.json"].replace(b"Play now", b"Play anew")
    return as_one_version(files)


def test_a_new_version_comes_whole_and_never_in_the_middle_of_a_game(new_phone, folder, static_host):
    phone = new_phone()
    page = phone.open()
    set_up(page, "dice")
    roll(page)
    position, table = on_show(page), page.url
    go_home(page)
    wait_until_offline_ready(page)
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise((resolve) => { installing.onstatechange = () => resolve(installing.state); });
    }"""

    build = second_build(folder)
    write_app(folder, build | {"added.txt": b"half written"})
    assert page.evaluate(update) == "redundant"
    write_app(folder, build)
    assert page.evaluate(update) == "installed"
    expect(page.locator(".app-offline")).to_contain_text("A new version is ready")
    static_host.stop()

    other_tab = phone.context.new_page()
    other_tab.goto(table)
    assert on_show(other_tab) == position
    page.get_by_role("button", name="Start the new version").click()
    expect(page.locator(".app-offline")).to_contain_text("First close Burger Night's other tabs")
    expect(page.get_by_role("button", name="Play now")).to_have_count(2)

    other_tab.close()
    page.get_by_role("button", name="Start the new version").click()
    expect(page.get_by_role("button", name="Play anew")).to_have_count(2)
    expect(page.locator(".app-offline")).to_contain_text(READY)
    page.get_by_role("link", name="Go on").click()
    assert on_show(page) == position
    roll(page)
