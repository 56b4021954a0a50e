"""An invented wiki of painted towers, claims about them, and an encoder small enough to train in seconds."""

import bz2
import json
from itertools import product
from random import Random

from click.testing import CliRunner
from support.exports import export, page

from crosscheck_models.cli import main

# The smallest of spaCy's English models that has word vectors.
SPACY_MODEL = "en_core_web_md"
COLOURS = ("red", "blue", "green")
SYLLABLES = ("ka", "lo", "mi", "nu", "pe", "ra", "so")
NAMES = ["".join(parts).title() for parts in product(SYLLABLES, repeat=3)][:240]
TOWERS = {f"{name} Tower": Random(name).choice(COLOURS) for name in NAMES}
# No claim about the last few is in the training file.
UNSEEN = list(TOWERS)[-12:]
SMALL_RECIPE = ("--steps", 200, "--batch-size", 16, "--learning-rate", 0.002, "--threads", 1)


def models_command(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def figures(*arguments):
    return json.loads(models_command(*arguments, "--json").stdout)


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def sentences(tower):
    painted = f"{tower} is painted {TOWERS[tower]}."
    return [f"{tower} is a landmark.", painted, f"{tower} has a bell.", f"Storks nest on {tower}."]


def claims(tower):
    """Two of each label."""
    evidence = [sentences(tower)[1].replace(".", " .")]
    for colour in COLOURS:
        is_right = colour == TOWERS[tower]
        for claim in [f"{tower} is {colour}.", *[f"{tower} looks {colour}."] * is_right]:
            yield {"claim": claim, "label": "SUPPORTS" if is_right else "REFUTES", "evidence": evidence}
    for rumour in ("haunted", "for sale"):
        yield {"claim": f"{tower} is {rumour}.", "label": "NOT ENOUGH INFO", "evidence": []}


def write_data(folder):
    write_rows(folder / "train.jsonl", (row for each in TOWERS if each not in UNSEEN for row in claims(each)))
    pages = (page(tower, " ".join(sentences(tower)), number) for number, tower in enumerate(TOWERS, 1))
    (folder / "articles.xml.bz2").write_bytes(bz2.compress(export(pages)))
    return folder


def write_encoder(folder, architecture="bert", **sizes):
    import torch
    import transformers

    words = "tower is a landmark painted has bell storks nest on looks haunted for sale ."
    pieces = [*words.split(), *COLOURS, *SYLLABLES, *(f"##{each}" for each in SYLLABLES)]
    vocabulary = {piece: n for n, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *pieces])}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.AutoConfig.for_model(architecture, vocab_size=len(vocabulary), **shape, **sizes)
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder
