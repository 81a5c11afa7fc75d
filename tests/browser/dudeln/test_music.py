"""The music, rendered offline and measured."""

import itertools
import math
from types import SimpleNamespace

import pytest

STINGS = [
    "join",
    "round",
    "tick",
    "hurry",
    "card",
    "fooled",
    "liar",
    "points",
    "truth",
    "act",
    "finale",
    "jackpot",
    "bust",
    "lead",
    "win",
]
WINDOWS_PER_SECOND = 20
TUNE_SECONDS = 60
SILENCE = 0.001

RENDER = """async ({ url, names, seconds, windowsPerSecond, fadeAt }) => {
    const { playSting, playTune } = await import(url);
    const rate = 48000;
    const context = new OfflineAudioContext(1, seconds * rate, rate);
    for (const name of names) {
        if (["thinking", "suspense"].includes(name)) {
            const fadeOut = playTune(context, name);
            if (fadeAt) context.suspend(fadeAt).then(fadeOut).then(() => context.resume());
        } else playSting(context, name);
    }
    const samples = (await context.startRendering()).getChannelData(0);
    const size = rate / windowsPerSecond;
    const levels = Array.from({ length: seconds * windowsPerSecond }, (_, index) =>
        Math.hypot(...samples.subarray(index * size, (index + 1) * size)) / Math.sqrt(size));
    return { levels, peak: samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0) };
}"""


@pytest.fixture(scope="module")
def render(browser, site):
    """Plays sounds together, and gives their peak and their level in each short window."""
    url = site.shell(
        "from django.templatetags.static import static; print(static('dudeln/room/music.js'))"
    ).strip()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site.url)

        def play(*names, seconds=4, **options):
            options |= {"url": url, "names": names, "seconds": seconds}
            options |= {"windowsPerSecond": WINDOWS_PER_SECOND}
            return SimpleNamespace(**page.evaluate(RENDER, options))

        yield play


@pytest.fixture(scope="module")
def stings(render):
    return {name: render(name) for name in STINGS}


@pytest.fixture(scope="module", params=["thinking", "suspense"])
def tune(render, request):
    return render(request.param, seconds=TUNE_SECONDS)


def audible_seconds(sound):
    last = max(index for index, level in enumerate(sound.levels) if level > SILENCE)
    return (last + 1) / WINDOWS_PER_SECOND


def shape(sound):
    """How the level moves, whatever the volume."""
    return [level / math.hypot(*sound.levels) for level in sound.levels]


@pytest.mark.parametrize("name", STINGS)
def test_a_sting_is_neither_silent_nor_clipped(stings, name):
    assert max(stings[name].levels) > 0.05
    assert stings[name].peak < 1


def test_only_the_win_takes_its_time(stings):
    seconds = {name: audible_seconds(sting) for name, sting in stings.items()}
    assert 2.5 < seconds.pop("win") < 3.5
    assert max(seconds.values()) <= 1.2


def test_no_two_stings_are_alike(stings):
    for one, other in itertools.combinations(STINGS, 2):
        assert math.dist(shape(stings[one]), shape(stings[other])) > 0.2, (one, other)


def test_the_tune_plays_on_for_a_minute(tune):
    for second in range(TUNE_SECONDS):
        start = second * WINDOWS_PER_SECOND
        assert max(tune.levels[start : start + WINDOWS_PER_SECOND]) > 5 * SILENCE, second


def test_the_tune_is_clearly_quieter_than_every_sting(stings, tune):
    for name, sting in stings.items():
        assert sting.peak > 2 * tune.peak, name
        assert max(sting.levels) > 1.5 * max(tune.levels), name


def test_the_two_loudest_stings_over_the_tune_do_not_clip(render, stings, tune):
    loudest = sorted(STINGS, key=lambda name: stings[name].peak)[-2:]
    assert tune.peak < render("thinking", *loudest).peak < 1
    # However they are timed.
    assert tune.peak + sum(stings[name].peak for name in loudest) < 1


def test_the_tune_fades_out_rather_than_breaking_off(render):
    assert 1.2 < audible_seconds(render("thinking", fadeAt=1.15)) < 2.2
