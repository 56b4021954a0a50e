"""Commands that the outer packages add to `crosscheck`, which may not import them."""

from importlib.metadata import entry_points

import click

from crosscheck.cli.common import ExplainingGroup

ENTRY_POINTS = "crosscheck.commands"


class ExtensibleGroup(ExplainingGroup):
    """Looks for an added command only if it has none of that name, so that its own start no slower."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *entry_points(group=ENTRY_POINTS).names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := super().get_command(ctx, cmd_name):
            return command
        return next((each.load() for each in entry_points(group=ENTRY_POINTS, name=cmd_name)), None)
