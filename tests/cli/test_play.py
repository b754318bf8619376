"""`play` and `replay --step`, through pipes and on a real pseudo-terminal."""

import errno
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import burgernight as bn
from burgernight.cli.terminal.moves import Choices, Unclear
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.record import dump_record
from burgernight.core.rng import Rng
from burgernight.games import GAMES
from tests.lab.decks import SAMPLE, as_csv, renamed

STYLE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
COLOUR = re.compile(r"\x1b\[(\d+;)*(3\d|9\d)[;m]")
WIPE = "\x1b[2J\x1b[3J"


class Terminal:
    """The command at 80 columns."""

    def __init__(self, *words, **environment):
        termios = pytest.importorskip("termios")
        self.keys, screen = os.openpty()
        termios.tcsetwinsize(screen, (24, 80))
        plain = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
        start = "import os; os.login_tty(os.dup(0)); from burgernight.cli import main; main()"
        self.process = subprocess.Popen(
            [sys.executable, "-c", start, "play", "--pace=0", *words],
            env=plain | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            stdin=screen,
            stdout=screen,
            stderr=screen,
        )
        os.close(screen)
        self.seen = ""

    def read(self):
        """Up to the next question, or the end."""
        data = b""
        while not re.search(rb"(\n|\x1b\[\?\d+h)(\w+> |.* can see\. )$", data):
            assert select.select([self.keys], [], [], 60)[0], data
            try:
                more = os.read(self.keys, 65536)
            except OSError:
                more = b""
            if not more:
                self.process.wait(60)
                break
            data += more
        self.seen += data.decode()
        return STYLE.sub("", data.decode()).replace("\r", "")

    def type(self, keys):
        os.write(self.keys, keys.encode())
        return self.read()

    def stop(self, how):
        """By keys or a signal. Python misses a signal in the instant between its prompt and its wait, so try again."""
        for _ in range(10):
            if isinstance(how, str):
                os.write(self.keys, how.encode())
            else:
                self.process.send_signal(how)
            if select.select([self.keys], [], [], 5)[0]:
                break
        return self.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keys)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def an_offered_move(shown):
    """Read off the screen: the last of the first verb that a keen player would use."""
    offers = re.search(r"((?:\n  .*)+)\n\w+> $", shown)[1]
    choices = dict(offer.partition(" ")[::2] for offer in re.split(r" {3,}|\n +", offers.strip()))
    verb = next(verb for verb in ("serve", "reserve", "draw", "stop", *choices) if verb in choices)
    return f"{verb} {choices[verb].split('|')[0]}"


@pytest.mark.parametrize(("game", "colour"), [("dice", ""), ("cards", ""), ("dice", "1")])
def test_a_whole_game_on_a_terminal(game, colour):
    words = (game, "--players=Ann,bot:easy,Bo", "--seed=1", "--record=game.json")
    with Terminal(*words, **({"NO_COLOR": colour} if colour else {})) as terminal:
        shown = terminal.read()
        while terminal.process.poll() is None:
            shown = terminal.type("\r" if shown.endswith("see. ") else an_offered_move(shown) + "\r")
    record = bn.Game.load("game.json")
    assert (terminal.process.returncode, record.over) == (0, True)
    assert f"{record.players[record.winners[0]]} wins" in shown
    assert bool(COLOUR.search(terminal.seen)) != bool(colour)
    assert max(map(len, STYLE.sub("", terminal.seen).splitlines())) <= 80


def test_a_shared_screen_shows_one_hand_at_a_time():
    with Terminal("cards", "--players=Ann,Bo", "--seed=3", "--record=game.json") as terminal:
        before_anyone = terminal.read()
        for keys in ("\r", "r11\r", "d sp\r", "m21\r"):
            terminal.type(keys)
        anns_turn, wiped, handing_over = terminal.seen.rpartition(WIPE)
        terminal.type("q\r")
    ann, bo = ({special.name for special in bn.Game.load("game.json").view(seat).hand} for seat in (0, 1))
    assert (wiped, "draws a Special." in handing_over, "Bo, press Enter" in handing_over) == (WIPE, True, True)
    assert {name for name in ann | bo if name in anns_turn} == ann != ann | bo
    assert not [name for name in ann | bo if name in before_anyone + handing_over]


@pytest.mark.parametrize(("stop", "code"), [("\x03", 130), ("\x04", 0), ("quit\r", 0), (signal.SIGTERM, 130)])
def test_stopping_saves_the_game_and_says_how_to_go_on(run, stop, code):
    Path("burgernight-dice-1.json").write_text("an earlier game")
    with Terminal("dice", "--players=Ann,Bo", "--seed=1") as terminal:
        terminal.read()
        terminal.type("\r")
        shown = terminal.stop(stop)
    assert (terminal.process.returncode, Path("burgernight-dice-1.json").read_text()) == (code, "an earlier game")
    moves = bn.Game.load("burgernight-dice-2.json").moves
    assert run(*re.search("burgernight (play .*)", shown)[1].split(), stdin="s\n").code == 0
    assert bn.Game.load("burgernight-dice-2.json").moves == [*moves, "stop"]


def test_closing_the_window_saves_the_game():
    with Terminal("cards", "--players=Ann,Bo", "--seed=1") as terminal:
        terminal.read()
        terminal.type("\r")
        terminal.type("r11\r")
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), terminal.keys)
        terminal.process.wait(60)
    assert bn.Game.load("burgernight-cards-1.json").moves[-1] == "reserve 1.1"


@pytest.mark.parametrize(("words", "file"), [([], "burgernight-cards-1.json"), (["--record=game.json"], "game.json")])
def test_every_move_and_undo_is_saved_with_no_signal_to_wait_for(words, file):
    with Terminal("cards", "--players=Ann,bot:easy", "--seed=1", *words) as terminal:
        assert f"Every move is saved in {file}." in terminal.read()
        dealt = bn.Game.load(file).moves
        for keys, moves in [("r11", ["reserve 1.1"]), ("undo", []), ("r21", ["reserve 2.1"])]:
            terminal.type(keys + "\r")
            assert bn.Game.load(file).moves == dealt + moves
        terminal.type("m11\r")
    assert (bn.Game.load(file).turn, [each.name for each in Path().iterdir()]) == (2, [file])


def test_a_spare_file_holds_the_game_only_while_the_wanted_one_cannot():
    Path("games").mkdir()
    with Terminal("cards", "--players=Ann,bot:easy", "--seed=1", "--record=games/game.json") as terminal:
        terminal.read()
        Path("games").rename("unplugged")
        assert "saved in burgernight-cards-1.json instead" in terminal.type("r11\r")
        assert bn.Game.load("burgernight-cards-1.json").moves[-1] == "reserve 1.1"
        assert "Cannot write" not in terminal.type("undo\r")
        Path("unplugged").rename("games")
        terminal.type("r21\r")
    assert (bn.Game.load("games/game.json").moves[-1], os.listdir()) == ("reserve 2.1", ["games"])  # noqa: PTH208


def test_with_a_full_disk_the_game_goes_on_and_says_so_once(run, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    played = run("play", "dice", "--players=bot:easy,bot:easy", "--rule=target=10")
    assert (played.code, played.err.count("cannot be saved anywhere"), list(Path().iterdir())) == (0, 1, [])


def test_help_hint_undo_and_a_typo_through_a_pipe(run):
    typed = "\ufeffhelp\r\nrezerve\nundo\nr11\nundo\nhint\nm11\n"
    played = run("play", "cards", "--players=[b]Ann,bot:easy", "--deck", SAMPLE, "--seed=1", stdin=typed)
    for told in ("take back a move", "nothing to take back", "Taken back.", "Hint: ", "Reserve an Order first"):
        assert told in played.out
    assert re.search(r"\[b\]Ann> rezerve\n'rezerve' is not a move.*\n  reserve 1.1\|2.1", played.out)
    assert (played.code, "\x1b" in played.out) == (0, False)


def test_bots_alone_play_to_the_end_as_json(run):
    summary = run("play", "dice", "--players=bot:easy,bot:easy", "--rule=target=10", "--json").json()
    assert (summary["players"], summary["over"], summary["record"]) == (["Easy", "Easy 2"], True, None)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Name a game"),
        (["dice", "--players=Ann"], "2 to 6 players"),
        (["dice", "--players=Ann,bot:hard"], "name 2: There is no bot 'hard'"),
        (["dice", "--record=nowhere/game.json"], "Cannot write"),
        (["--resume=game.json", "--rule=target=10"], "its own players"),
        (["--resume=game.json"], "Cannot read game.json"),
    ],
)
def test_bad_input(run, words, cause):
    assert cause in run("play", *words).refusal()


def choices_in(state, game="cards"):
    return Choices(state, GAMES[game].display(), ["Ann", "Bo 2", "Zoë"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(typed, "reserve 1.1") for typed in ("R 1.1", "r11", "res 1,1", "r 1 1", "1.1", "r big fat", "big")],
        ("d3", "draw 3"),
        ("take sp", "draw special"),
        ("r", "Which one?"),
        ("m 1.1", "Reserve an Order first"),
        ("reserve 1.2", "There is no Order"),
        ("b", "not a move"),
        ("!!", "not a move"),
    ],
)
def test_short_input(typed, meant):
    state = bn.Game("cards", seed=1)._state
    try:
        understood = state.action_text(choices_in(state).read(typed))
    except Unclear as unclear:
        understood = str(unclear)
    assert meant in understood


@pytest.mark.parametrize("game", GAMES)
def test_every_move_can_be_typed_as_it_is_offered(game):
    for seed in range(3):
        state, rng = GAMES[game].setup(3).start(), Rng(seed)
        state.settle(rng)
        while not state.over:
            choices, action = choices_in(state, game), state.random_action(rng)
            assert choices.read(choices.label(action)) == action
            assert GAMES[game].display().prompt(state.view(state.actor))
            state.push(action)
            state.settle(rng)


def test_stepping_goes_forwards_and_back(run):
    game = bn.Game("dice", ["Ann", "Bo"], manual_chance=True)
    for move in ["roll", "126", "stop", "roll", "234", "123", "stop"]:
        game.play(move)
    game.save("game.json")
    stepped = run("replay", "game.json", "--step", stdin="\nb\nt\n99\n3\ne\n\nb\n").out
    assert re.findall(r"Step (\d) of 4", stepped) == ["0", "1", "0", "2", "3", "4"]
    for told in ("Closed  [bun patty bun] = 3", "The steps are 0 to 4.", "Scores so far"):
        assert told in stepped
    assert "needs a file" in run("replay", "-", "--step").refusal()


def test_stepping_follows_a_resignation(run):
    match = Match(GAMES["dice"].setup(3), [Player(name) for name in ("Ann", "Bo", "Cy")])
    for move in ("roll", "126", "stop"):
        match.play(move)
    match.resign(0)
    Path("game.json").write_text(dump_record(match))
    assert "Ann resign" in run("replay", "game.json", "--step", stdin="e\n").out.split("Step 2 of 2")[1]


def test_the_encoding_of_a_deck_or_a_saved_game_can_be_named(run):
    Path("mine.csv").write_bytes(as_csv(renamed(lettuce="żółtko"), encoding="cp1250"))
    begun = run("play", "cards", "--players=Ann,Bo", "--deck=mine.csv", "--encoding=cp1250", "--record=game.json")
    saved = Path("game.json").read_text("utf-8")
    assert "żółtko" in saved
    Path("game.json").write_text(saved, "cp852")
    resumed = run("play", "--resume=game.json", "--encoding=cp852")
    assert Path("game.json").read_text("utf-8") == saved
    assert "guessed" not in begun.err + resumed.err
