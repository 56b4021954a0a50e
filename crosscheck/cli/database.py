"""The option that names the database."""

from crosscheck.cli.common import setting

db_option = setting(
    "db",
    "The bot's database, as an SQLAlchemy URL.  [default: an SQLite file in the user's data folder]",
    metavar="URL",
)
