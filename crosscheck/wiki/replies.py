"""The parts of the API's replies that Crosscheck reads."""

from typing import Any

from pydantic import AwareDatetime, BaseModel, Field


class LogParameters(BaseModel):
    target_ns: int | None = None
    target_title: str | None = None


class Change(BaseModel):
    """A row of recent changes. A log entry whose target is hidden has no title."""

    rcid: int
    type: str
    timestamp: AwareDatetime
    ns: int | None = None
    title: str = ""
    pageid: int = 0
    revid: int = 0
    old_revid: int = 0
    bot: bool = False
    tags: list[str] = []
    sha1hidden: bool = False
    logtype: str = ""
    # PHP writes an empty map as a list.
    logparams: LogParameters | list[Any] = []


class Slot(BaseModel):
    content: str | None = None
    contentmodel: str = "wikitext"
    texthidden: bool = False


class RevisionReply(BaseModel):
    revid: int
    parentid: int = 0
    user: str = ""
    timestamp: AwareDatetime | None = None
    tags: list[str] = []
    sha1hidden: bool = False
    slots: dict[str, Slot] = {}


class Titled(BaseModel):
    title: str


class Protection(BaseModel):
    type: str


class PageReply(BaseModel):
    pageid: int = 0
    title: str = ""
    ns: int | None = None
    index: int = 0  # its rank in a search
    lastrevid: int = 0
    pageprops: dict[str, Any] = {}
    redirect: bool = False
    contentmodel: str = "wikitext"
    categories: list[Titled] = []
    links: list[Titled] = []
    redirects: list[Titled] = []
    protection: list[Protection] = []
    revisions: list[RevisionReply] = []


class Rename(BaseModel):
    old: str = Field(alias="from")
    to: str


class Contribution(BaseModel):
    comment: str = ""


class General(BaseModel):
    wikiid: str = ""
    time: AwareDatetime | None = None
    lang: str = "en"
    case: str = "first-letter"
    server: str = ""
    script: str = "index.php"


class Namespace(BaseModel):
    id: int
    name: str = ""
    canonical: str = ""
    alias: str = ""


class Extension(BaseModel):
    name: str = ""


class RepositoryUrl(BaseModel):
    base: str
    scriptpath: str = ""
    articlepath: str = "/wiki/$1"


class RepositoryReply(BaseModel):
    url: RepositoryUrl


class Wikibase(BaseModel):
    repo: RepositoryReply
    siteid: str


class Query(BaseModel):
    wikibase: Wikibase | None = None
    general: General | None = None
    namespaces: dict[str, Namespace] = {}
    namespacealiases: list[Namespace] = []
    extensions: list[Extension] = []
    pages: list[PageReply] = []
    search: list[PageReply] = []
    normalized: list[Rename] = []
    redirects: list[Rename] = []
    badrevids: dict[int, Any] = {}
    usercontribs: list[Contribution] = []


class Changes(BaseModel):
    recentchanges: list[Change]


class ChangesReply(BaseModel):
    curtimestamp: AwareDatetime
    query: Changes
    continuation: dict[str, str] = Field({}, alias="continue")
