"""The headers of every response, whether Flask or the server itself writes it."""

_SAFE = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

# Any wiki may call: every answer is public, and no request carries a login that counts here.
COMMON = _SAFE | {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}

# The review page has a login, so no other site may read it.
REVIEW = _SAFE | {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # under no-referrer, a form's Origin is "null"
    "X-Robots-Tag": "noindex, nofollow",  # a view costs the wiki requests, and may quote a vandal
}

PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    # WikiCheck's clients send a token, which is ignored.
    "Access-Control-Allow-Headers": "Content-Type, Api-User-Agent, Authorization",
    "Access-Control-Max-Age": "86400",
}
