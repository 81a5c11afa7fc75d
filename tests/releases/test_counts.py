from tests.releases.conftest import SEEN

COUNT = """
from datetime import date
from dudeln.storage import activity
first = Game.objects.earliest("started_at").started_at.date()
days = activity.between(first, max(first, date.today())).values()
print(*(sum(day[each] for day in days) for each in ["games", "rounds"]))
print(*DailyCount.objects.values_list(*activity.MEASURES).get())
"""


def test_what_was_played_before_the_upgrade_is_counted(site):
    in_all, finished = site.shell(COUNT).splitlines()
    assert in_all == f"{SEEN['rows']['dudeln.Game']} {SEEN['rows']['dudeln.Round']}"
    assert finished == "1 3 5"
