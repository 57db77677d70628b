"""Finding the stored pictures that nothing can want any more."""

import re
from contextlib import closing

from companion.rules.model.facts import PICTURE
from companion.storage import records
from companion.storage.journal import Journal

NAME = re.compile(b'"([0-9a-f]{32})"')


def unwanted(journal: Journal) -> set[str]:
    """Those that no entry names, nor any step that Undo or Redo could still reach. Raises Damaged.

    It may run beside the writer, and then holds only if nothing has been saved meanwhile.
    """
    named = {facts.get(PICTURE.name) for facts in journal.box.entries.values()}
    with records.reading(), closing(records.connect(journal.folder.journal)) as db:
        stored = db.execute("SELECT key FROM records WHERE shelf = 'pictures' AND typeof(value) = 'blob'")
        spare = {name for (name,) in stored if name not in named}
        query = "SELECT key, value FROM records WHERE shelf = 'steps' AND instr(value, ?)"
        for key, step in db.execute(query, (f'"{PICTURE.name}"'.encode(),)) if spare else ():
            # What was done before the first game cannot be undone once there is one.
            if not (journal.revisions.game_id and key.startswith("0/")):
                spare -= {name.decode() for name in NAME.findall(step)}
    return spare
