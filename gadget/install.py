"""Installs or updates the gadget on a wiki: python gadget/install.py --help"""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import click
from wiki_pages import Installation
from wiki_session import WikiSession, says

from crosscheck.errors import CrosscheckError

PASSWORD_VARIABLE = "CROSSCHECK_GADGET_PASSWORD"
_ADDRESS = re.compile(r"https?://(?:[a-z0-9.-]+|\[::1\])(?::\d+)?(?:/[\w./%-]*)?", re.ASCII | re.IGNORECASE)


def _address(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    if not _ADDRESS.fullmatch(url):
        raise click.BadParameter("give an address that begins with https://, without a query or a password.")
    if urlsplit(url).scheme != "https" and urlsplit(url).hostname not in ("localhost", "127.0.0.1", "::1"):
        raise click.BadParameter("use https://. Plain http:// is only for localhost.")
    return url.rstrip("/")


def _user(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is not None and not (
        re.fullmatch(r"[^\s#<>\[\]|{}/:@][^#<>\[\]|{}/:]*", name) and name.isprintable()
    ):
        raise click.BadParameter("that is no user name.")
    return name


@click.command()
@click.option("--service", required=True, metavar="URL", callback=_address, help="Where the service runs.")
@click.option("--wiki", metavar="URL", callback=_address, help="The wiki's api.php.")
@click.option("--user", metavar="NAME", callback=_user, help="Name@app, from Special:BotPasswords.")
@click.option("--personal", is_flag=True, help="Install as that user's own script, not as a site gadget.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the pages to this folder instead, to be saved by hand.",
)
def main(service: str, wiki: str | None, user: str | None, personal: bool, out: Path | None) -> None:
    """Install or update the Crosscheck gadget on a wiki. Only pages that differ are saved.

    The password is asked for, unless CROSSCHECK_GADGET_PASSWORD holds it.
    """
    if bool(wiki) == bool(out):
        raise click.UsageError("Give either --wiki or --out.")
    if (wiki or personal) and not user:
        raise click.UsageError("Give --user.")
    try:
        if out:
            write(Installation(service, user.partition("@")[0] if user and personal else None), out)
        elif wiki and user:
            password = os.environ.get(PASSWORD_VARIABLE) or click.prompt("Password", hide_input=True)
            session = WikiSession(wiki, user, password)
            install(Installation(service, session.name if personal else None), session)
    except (CrosscheckError, OSError, ValueError) as error:
        raise click.ClickException(str(error)) from error


def install(installation: Installation, session: WikiSession) -> None:
    if not (installation.user or session.has_gadgets()):
        raise click.ClickException("This wiki lacks the Gadgets extension. Add it, or use --personal.")
    wanted = installation.pages()
    pages = session.read([*wanted, installation.switch])
    wanted[installation.switch] = installation.switched_on(pages[installation.switch].text or "")
    for title, text in wanted.items():
        if says(page := pages[title], text):
            click.echo(f"Unchanged  {page.title}")
        else:
            session.save(page, text)
            click.echo(f"{'Updated' if page.revision else 'Created'}    {page.title}")


def write(installation: Installation, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for title, text in installation.pages().items():
        name = "Crosscheck" + title.removeprefix(installation.prefix).replace("/", "-")
        path = folder / (name if name.endswith((".js", ".json")) else f"{name}.txt")
        path.write_text(text + "\n", encoding="utf-8")
        click.echo(f"Save {path} as {title}")
    click.echo(f"Add to {installation.switch}:\n{installation.switched_on('')}")


if __name__ == "__main__":
    main()
