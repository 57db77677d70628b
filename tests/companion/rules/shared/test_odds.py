import itertools

from hypothesis import given
from hypothesis import strategies as st

from companion.rules.shared.combat import Line, Pool, Score, Tally
from companion.rules.shared.odds import odds


def score(base, dice, rolled=()):
    return Score([Line("level", base, "x")], [Pool("x", "blue", dice + len(rolled), list(rolled))])


@given(
    st.integers(-22, 22), st.integers(0, 3), st.integers(0, 3), st.lists(st.integers(1, 6), max_size=2), st.booleans()
)
def test_odds_match_brute_force(base, ours, theirs, rolled, wins_ties):
    throws = itertools.product(range(1, 7), repeat=ours + theirs)
    leads = [base + sum(rolled) + sum(throw[:ours]) - sum(throw[ours:]) for throw in throws]

    def wins(bonus):
        return sum(lead + bonus > 0 or (wins_ties and lead + bonus == 0) for lead in leads)

    exact = odds(Tally(score(base, ours, rolled), score(0, theirs), wins_ties))
    assert (exact.wins, exact.ties, exact.outcomes) == (wins(0), 0 if wins_ties else leads.count(0), len(leads))
    assert wins(exact.to_be_sure) == len(leads)
    assert exact.to_be_sure == 0 or wins(exact.to_be_sure - 1) < len(leads)
