"""Carrying a built models folder to a machine that has no torch.

A pack is an uncompressed zip file: the folder's files, and `pack.json` with their sizes and checksums.
"""

import hashlib
import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO, Annotated

import click
import requests
from pydantic import BaseModel, StringConstraints

from crosscheck.cli.common import json_option, print_json
from crosscheck.cli.options import models_option, threads_option
from crosscheck.errors import InputError, ModelsError
from crosscheck.inference.cpus import usable_cpus
from crosscheck.inference.manifest import MANIFEST, FileRecord, check_files, read_manifest
from crosscheck_models.folder import replacing, verify

FORMAT = 1
CONTENTS = "pack.json"
MAX_PACK_BYTES = 4 * 2**30
MAX_CONTENTS_BYTES = 2**20
TIMEOUT_SECONDS = 60
_CHUNK = 2**20
# No part begins with a dot, so no name leads out of the folder.
_NAME = r"^[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,99}(/[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,99}){0,3}$"
# What zipfile and json raise for a damaged file, besides BadZipFile.
_DAMAGE = (zipfile.BadZipFile, EOFError, KeyError, OverflowError, RuntimeError, TypeError, ValueError)


class Contents(BaseModel, frozen=True):
    format_version: int
    files: dict[Annotated[str, StringConstraints(pattern=_NAME)], FileRecord]


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@models_option
@json_option
def pack(file: Path, models: Path, as_json: bool) -> None:
    """Pack the built models into one FILE, and print its SHA-256."""
    record = write_pack(models, file)
    if as_json:
        print_json({"file": str(file), **record.model_dump()})
    else:
        click.echo(f"{record.sha256}  {file}")


def _checksum(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise click.BadParameter("give the 64 hexadecimal digits that `crosscheck-models pack` printed.")
    return text and text.lower()


@click.command()
@click.argument("source", metavar="FILE_OR_URL")
@click.option("--sha256", metavar="HEX", callback=_checksum, help="Refuse a pack with any other checksum.")
@models_option
@threads_option
def install(source: str, sha256: str | None, models: Path, threads: int | None) -> None:
    """Install packed models. If anything fails, the old ones stay."""
    install_pack(source, models, sha256, threads or usable_cpus())
    click.echo(f"The models in {models} are ready.", err=True)


def write_pack(folder: Path, file: Path) -> FileRecord:
    """The same folder always gives the same bytes."""
    if file.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{file} is inside the models folder. Write the pack somewhere else.")
    if not file.parent.is_dir():
        raise InputError(f"There is no folder {file.parent}. Make it, or write the pack somewhere else.")
    for record in read_manifest(folder).models.values():
        check_files(folder, record, thorough=True)
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    files = {name: FileRecord.of(folder / name) for name in names if re.fullmatch(_NAME, name)}
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".packing-") as scratch:
        partial = Path(scratch) / "pack"
        with zipfile.ZipFile(partial, "w") as archive:
            contents = Contents(format_version=FORMAT, files=files)
            archive.writestr(zipfile.ZipInfo(CONTENTS), contents.model_dump_json())
            for name in files:
                entry = zipfile.ZipInfo(name)
                entry.file_size = files[name].size  # tells zipfile whether 32 bits are enough
                with (folder / name).open("rb") as original, archive.open(entry, "w") as packed:
                    shutil.copyfileobj(original, packed, _CHUNK)
        partial.replace(file)
    return FileRecord.of(file)


def install_pack(source: str, folder: Path, sha256: str | None, threads: int) -> None:
    """`folder` is replaced only once the new models have passed their checksums and probes."""
    with replacing(folder) as new, _opened(source, new.parent) as file:
        if sha256 and _sha256(file) != sha256:
            raise _refusal("The pack does not match --sha256")
        try:
            _unpack(file, new)
        except _DAMAGE as error:
            raise _refusal("That is not a whole pack of models") from error
        try:
            verify(new, threads)
        except ModelsError as error:
            # Its advice is to build, which takes torch, in a folder that is about to go.
            problem = str(error).partition(". Run `")[0].replace(str(new), "the pack")
            raise _refusal(problem) from error


def _refusal(problem: str) -> ModelsError:
    return ModelsError(f"{problem}. Nothing was changed. Make a new pack with `crosscheck-models pack`.")


def _sha256(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    file.seek(0)
    while chunk := file.read(_CHUNK):
        digest.update(chunk)
    return digest.hexdigest()


def _unpack(file: IO[bytes], folder: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        files = _contents(archive).files
        if sum(archive.getinfo(name).file_size for name in files) > MAX_PACK_BYTES:
            raise _refusal(f"The pack holds more than {MAX_PACK_BYTES >> 30} GB")
        # The manifest goes last, since a file that is newer than it gets hashed at every start.
        for name in sorted(files, key=lambda name: name == MANIFEST):
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(name) as packed, path.open("xb") as unpacked:
                shutil.copyfileobj(packed, unpacked, _CHUNK)
            if FileRecord.of(path) != files[name]:
                raise _refusal(f"The packed file {name} does not match its checksum")


def _contents(archive: zipfile.ZipFile) -> Contents:
    # Without compression, a small file cannot unpack to a huge one.
    if any(entry.compress_type != zipfile.ZIP_STORED for entry in archive.infolist()):
        raise zipfile.BadZipFile("compressed")
    if any(entry.header_offset < 0 for entry in archive.infolist()):
        raise zipfile.BadZipFile("bytes are missing")
    with archive.open(CONTENTS) as listing:
        fields = json.loads(listing.read(MAX_CONTENTS_BYTES))
    if (found := int(fields["format_version"])) != FORMAT:
        raise _refusal(f"The pack is in format {found}, and this release reads format {FORMAT}")
    return Contents.model_validate(fields)


@contextmanager
def _opened(source: str, scratch: Path) -> Iterator[IO[bytes]]:
    if source.lower().startswith(("http://", "https://")):
        # Beside the models, since a container's own disk may be too small.
        with tempfile.TemporaryFile(dir=scratch) as file:
            _download(source, file)
            yield file
    elif Path(source).is_file():
        with Path(source).open("rb") as file:
            yield file
    else:
        raise InputError(f"There is no file {source}. Give the path of a pack, or an http or https URL.")


def _download(url: str, file: IO[bytes]) -> None:
    """No message repeats the URL, which may hold a password or a token."""
    headers = {"User-Agent": f"Crosscheck/{version('wiki-crosscheck')}"}
    try:
        with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
            if response.status_code != 200:
                raise _download_failure(f"the server answered HTTP {response.status_code}")
            for chunk in response.iter_content(_CHUNK):
                file.write(chunk)
                if file.tell() > MAX_PACK_BYTES:
                    raise _download_failure(f"it is larger than {MAX_PACK_BYTES >> 30} GB")
    except ValueError as error:  # requests' errors for a bad URL are ValueErrors too
        raise _download_failure("its address is not a URL") from error
    except requests.RequestException as error:
        raise _download_failure("the connection failed") from error


def _download_failure(reason: str) -> ModelsError:
    return ModelsError(f"Cannot download the pack: {reason}. Nothing was changed. Check the URL.")
