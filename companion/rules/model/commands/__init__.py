"""Everything that anyone can tell the table. Each docstring is also the command's entry in the API reference."""

# ruff: noqa: F403
from companion.rules.model.commands.base import MAX_DICE as MAX_DICE
from companion.rules.model.commands.base import Addition as Addition
from companion.rules.model.commands.base import Answer as Answer
from companion.rules.model.commands.base import Command as Command
from companion.rules.model.commands.base import TableCommand as TableCommand
from companion.rules.model.commands.base import by_type
from companion.rules.model.commands.box import *
from companion.rules.model.commands.card_text import *
from companion.rules.model.commands.dungeon import *
from companion.rules.model.commands.fights import *
from companion.rules.model.commands.gear import *
from companion.rules.model.commands.monsters import *
from companion.rules.model.commands.munchkins import *
from companion.rules.model.commands.table import *
from companion.rules.model.commands.turns import *

COMMANDS = by_type(Command)
