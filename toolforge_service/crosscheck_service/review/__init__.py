"""The review page: a queue of findings for volunteers to work through."""
