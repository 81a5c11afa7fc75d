from tests.releases.conftest import SEEN
from tests.support.waiting import wait_until

COUNTS = 'print(*DailyCount.objects.values_list("games", "rounds"))'


def test_what_was_played_before_the_upgrade_is_counted(site):
    counts = wait_until(lambda: site.shell(COUNTS).strip(), "the count at start")
    assert counts == str((SEEN["rows"]["dudeln.Game"], SEEN["rows"]["dudeln.Round"]))
