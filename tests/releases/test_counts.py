from tests.releases.conftest import SEEN
from tests.support.waiting import wait_until

PEOPLE_WHO_MOVED = 22
COUNTS = 'print(*DailyCount.objects.values_list("games", "players", "rounds"))'


def test_what_was_played_before_the_upgrade_is_counted(site):
    counts = wait_until(lambda: site.shell(COUNTS).strip(), "the count at start")
    assert counts == str(
        (SEEN["rows"]["dudeln.Game"], PEOPLE_WHO_MOVED, SEEN["rows"]["dudeln.Round"])
    )
