"""The command line: arguments and printing."""

from importlib import import_module

import click

COMMANDS = ("demo", "doctor", "monster-turn", "read", "serve")


class LazyGroup(click.Group):
    """Imports a command's module only when it is called, so that none pays for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command


@click.group(cls=LazyGroup)
@click.version_option(package_name="quest-companion")
def main() -> None:
    """An unofficial referee for a real Munchkin Quest table."""
