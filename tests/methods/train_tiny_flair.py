"""Runs in Flair's environment: teaches a tiny tagger one claim, and prints the queries made with it."""

import logging
import sys
from pathlib import Path

import torch
from flair.data import Dictionary, Sentence
from flair.embeddings import OneHotEmbeddings
from flair.models import SequenceTagger

from crosscheck import CrosscheckError, Settings
from crosscheck.methods.papers import wikicheck_search


def dictionary(items, *, add_unk):
    made = Dictionary(add_unk)
    for item in items:
        made.add_item(item)
    return made


def train(claim, file):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    sentence = Sentence(claim)
    sentence[0:2].add_label("ner", "NAME")
    sentence[3:4].add_label("ner", "NAME")
    words = OneHotEmbeddings(dictionary((token.text for token in sentence), add_unk=True), embedding_length=8)
    tags = dictionary(["O", *(f"{place}-NAME" for place in "SBEI")], add_unk=False)
    tagger = SequenceTagger(
        words, tags, "ner", use_rnn=False, use_crf=False, word_dropout=0, locked_dropout=0
    )
    optimiser = torch.optim.Adam(tagger.parameters(), 0.1)
    for _ in range(30):
        optimiser.zero_grad()
        sentence.clear_embeddings()
        tagger.forward_loss([sentence])[0].backward()
        optimiser.step()
    tagger.save(file)


def queries(claim, file):
    settings = Settings(method="wikicheck", tagger="flair", flair_model=str(file))
    return wikicheck_search(settings, None, None).maker.queries(claim)


if __name__ == "__main__":
    logging.getLogger("flair").setLevel(logging.ERROR)
    model, text = Path(sys.argv[1]) / "tagger.pt", sys.argv[2]
    train(text, model)
    logging.getLogger("flair").setLevel(logging.INFO)  # the product must keep it off stdout by itself
    print(queries(text, model))
    model.write_text("Not a model.")
    try:
        queries(text, model)
    except CrosscheckError as error:
        print(error.code)
