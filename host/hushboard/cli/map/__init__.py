"""`hushboard map`."""

import typer

from hushboard.cli.map import check, edit, importing, overlay, sight

app = typer.Typer(help="Make, check and print maps.", no_args_is_help=True)
app.command()(edit.edit)
app.command("import")(importing.import_grid)
app.command()(check.check)
app.command()(sight.sight)
app.command("print")(overlay.print_overlay)
