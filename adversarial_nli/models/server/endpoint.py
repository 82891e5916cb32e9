"""A server's address and key: where they may go, and how they are kept out of files."""

import hashlib
import logging
import os
import re
from base64 import b64encode
from urllib.parse import quote, unquote, unquote_plus, urlsplit

from adversarial_nli.errors import UsageError

OPENAI_KEY = "OPENAI_API_KEY"
HIDDEN = "***"
_OPENAI_HOST = re.compile(r"(?:[a-z]+\.)?api\.openai\.com")  # with or without a region
_CHAT = "/chat/completions"
_PLAIN_SEGMENT = re.compile(r"|v\d{1,2}(?:alpha|beta)?\d?|api|openai|deployments|inference")
_SHORT = 8  # characters; a shorter secret is hidden only as a whole word


class Endpoint:
    """`url` is where chat requests go. Only `address` may be shown or saved.

    Any part of a path could be a secret, so all but its commonest words are treated as one.
    """

    def __init__(self, given: str, key_variable: str | None = None) -> None:
        try:
            url = urlsplit(given.strip())
            valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            valid = False
        if not (valid and given.strip().isprintable()):
            raise UsageError("--endpoint must be an address such as http://localhost:8000/v1")
        login, _, host = url.netloc.rpartition("@")
        path = url.path.rstrip("/").removesuffix(_CHAT)
        self.url = f"{url.scheme}://{host}{path}{_CHAT}" + (url.query and f"?{url.query}")
        self.is_openai = url.scheme == "https" and bool(_OPENAI_HOST.fullmatch(url.hostname or ""))
        if login and key_variable:
            raise UsageError("give either --api-key-env or user:password@ in --endpoint, not both")

        self.key_variable = key_variable or (OPENAI_KEY if self.is_openai else None)
        key = _read_key(self.key_variable) if self.key_variable else ""
        user, _, password = login.partition(":")
        basic = b64encode(f"{unquote(user)}:{unquote(password)}".encode()).decode() if login else ""
        self.headers = {"Authorization": f"Basic {basic}"} if login else {}
        if key:
            self.headers["Authorization"] = f"Bearer {key}"
            if "api-version=" in url.query:  # Azure
                self.headers["api-key"] = key

        segments = path.split("/")
        private = [each for each in segments if not _PLAIN_SEGMENT.fullmatch(each)]
        shown = "/".join(HIDDEN if each in private else each for each in segments)
        self.address = f"{url.scheme}://{host}{shown}"
        if login or private or url.query:
            self.address += f"#{_slow_hash(login + self.url)}"
        values = [field.split("=", 1)[-1] for field in url.query.split("&")]
        self._secrets = _pattern([key, user, password, basic, *private, *values])

    def redact(self, text: str) -> str:
        return self._secrets.sub(HIDDEN, text) if self._secrets else text

    def redact_logs(self, *libraries: str) -> None:
        """Hide the secrets from what these imported libraries log, at any level."""

        def redact(record: logging.LogRecord) -> bool:
            record.msg, record.args, record.exc_info = self.redact(record.getMessage()), (), None
            return True

        if self._secrets:
            for name in list(logging.root.manager.loggerDict):
                if name.startswith(libraries):
                    logging.getLogger(name).addFilter(redact)


def _read_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not key and not re.fullmatch(r"[A-Z][A-Z\d]*(?:_[A-Z\d]+)+", variable):
        # It is not quoted, since it may be the key itself.
        raise UsageError("--api-key-env takes the name of a variable that is set, not a key")
    if not key:
        raise UsageError(f"{variable} is not set: put the server's key in it")
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"{variable} holds a line break or a character that no key has")
    return key


def _slow_hash(text: str) -> str:
    """Tells two addresses apart, and makes guessing a password from it costly."""
    return hashlib.pbkdf2_hmac("sha256", text.encode(), b"endpoint", 200_000, dklen=4).hex()


def _pattern(secrets: list[str]) -> re.Pattern[str] | None:
    """Matches each secret as it was given, decoded, or encoded for an address."""
    forms = {form for each in secrets for form in (each, unquote(each), unquote_plus(each))}
    forms |= {quote(form, safe=safe) for form in forms for safe in ("", "/")}
    choices = [
        re.escape(form) if len(form) >= _SHORT else rf"(?<![^\W_]){re.escape(form)}(?![^\W_])"
        for form in sorted(forms, key=len, reverse=True)
        if form.strip()
    ]
    return re.compile("|".join(choices), re.IGNORECASE) if choices else None
