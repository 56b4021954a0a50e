"""What the service takes on. docs/service.md states each of these."""

MAX_BODY_BYTES = 2**20  # room for the wikitext of a very long article
MAX_REQUEST_LINE = 8190  # the most that gunicorn allows, short of no limit
MAX_SENTENCES = 30
MAX_TEXTS = 30
MAX_ID = 2**53 - 1  # the most that JavaScript counts exactly

DEFAULT_QUEUE = 16
MAX_QUEUE = 128
# A second check fills the cores while the first is in Python or waits for the wiki. A third only competes.
CHECKS_AT_ONCE = 2
# Python runs on one core a process, so each worker keeps two busy and no more.
CORES_A_WORKER = 2
BYTES_A_WORKER = 2**30
MAX_DEFAULT_WORKERS = 8
CLAIMS_A_PREFETCH = 10

CACHED_RESULTS = 1000
DEFAULT_CACHE_SECONDS = 60
KEPT_STATEMENTS = 50_000
KEPT_WIKITEXT_SECONDS = 300

RETRY_BUSY_SECONDS = 2
RETRY_OUTAGE_SECONDS = 30

# Longer than one exchange with the wiki may take, so that a silent wiki is reported as such.
ANSWER_SECONDS = 50
# Every request has had its answer by then, so what remains is a client that stalled.
CONNECTION_SECONDS = 60
STUCK_SECONDS = 15 * 60

# Toolforge allows 15 s after SIGTERM.
DRAIN_SECONDS = 12
KILL_SECONDS = 13
