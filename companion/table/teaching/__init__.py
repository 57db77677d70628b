"""Building a clause by tapping: the sentences that are offered, and what may stand in each of their blanks."""
