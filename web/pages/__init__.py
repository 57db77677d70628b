"""The table screen and the phone.

A presenter turns the `Screen` into a `Part`: a frozen value, which its template shows. `layouts` says which parts make
up a page. `parts` has those of both games, `quest` and `card_game` each game's own, and `panels` what opens over them.
"""
