"""An error that wraps another names it."""

import pickle

import pytest
import requests
from support.servers import free_port

from crosscheck.errors import InputError, ModelsError
from crosscheck.inference import runtime


def wrapping(cause, message="It failed."):
    error = InputError(message, "own_code")
    error.__cause__ = cause
    return error


def test_a_library_that_fails_is_named(models, monkeypatch):
    monkeypatch.setattr(runtime, "Tokenizer", object)
    with pytest.raises(ModelsError, match=r"tokenizers \d.*Cause: AttributeError: .*'from_file'"):
        runtime.load_model(models, "reader", 1)


def test_the_cause_reaches_another_process():
    copy = pickle.loads(pickle.dumps(wrapping(KeyError("size"))))
    assert (str(copy), copy.code) == ("It failed. Cause: KeyError: 'size'", "own_code")


def test_a_cause_is_said_once_on_one_line():
    assert str(wrapping(OSError(2, "No such file"), "Cannot: No such file.")) == "Cannot: No such file."
    assert str(wrapping(ValueError("bad\ninput"))) == "It failed. Cause: ValueError: bad"


def test_no_cause_repeats_an_address():
    with pytest.raises(requests.ConnectionError) as refused:
        requests.get(f"http://127.0.0.1:{free_port()}/?token=secret")
    assert str(wrapping(refused.value)).endswith("ConnectionRefusedError: [Errno 111] Connection refused")
    assert "secret" not in str(wrapping(ValueError("Invalid URL 'redis://:secret@host'")))
