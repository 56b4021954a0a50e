"""Trains a small Flair tagger on the names that the ONNX tagger marks in FEVER's training claims.

    python benchmarks/flair_tagger.py --data ../shared/data --out FOLDER

It stands in for flair/ner-english-fast where that cannot be downloaded. Run it where Flair is installed, and
give article_search.py the FOLDER/final-model.pt that it writes.
"""

from pathlib import Path
from random import Random

import click
import flair
from flair.data import Corpus, Dictionary, Sentence
from flair.embeddings import FlairEmbeddings, StackedEmbeddings
from flair.models import LanguageModel, SequenceTagger
from flair.trainers import ModelTrainer
from torch.optim import Adam

from crosscheck import Settings
from crosscheck.assembly import load_tagger
from crosscheck.cli.options import PATH, models_option, threads_option
from crosscheck.inference.interfaces import Tagger
from crosscheck.rows import read_rows

UNITS, LETTER_WIDTH, EPOCHS = 48, 24, 4
HELD_OUT = 0.1


def labelled(claim: str, teacher: Tagger) -> Sentence:
    sentence, end = Sentence(claim), 0
    for name in teacher.entities(claim):
        start = claim.find(name, end)
        if start >= 0:
            end = start + len(name)
            if words := [e.idx for e in sentence if start <= e.start_position and e.end_position <= end]:
                sentence[words[0] - 1 : words[-1]].add_label("ner", "NAME")
    return sentence


def new_tagger(corpus: Corpus, claims: list[str]) -> SequenceTagger:
    """Flair's own design, in small: a BiLSTM and a CRF over letter LSTMs, which here learn with them."""
    letters = Dictionary()
    for letter in sorted({"\n", *"".join(claims)}):
        letters.add_item(letter)
    readers = (
        LanguageModel(letters, forwards, UNITS, 1, LETTER_WIDTH, dropout=0) for forwards in (True, False)
    )
    embeddings = StackedEmbeddings([FlairEmbeddings(each, fine_tune=True) for each in readers])
    return SequenceTagger(
        embeddings, corpus.make_label_dictionary("ner"), "ner", hidden_size=UNITS, locked_dropout=0.1
    )


@click.command(help=__doc__)
@click.option("--data", type=PATH, required=True, help="A folder with fever_train.jsonl.gz and fever.jsonl.")
@click.option("--out", type=PATH, required=True)
@click.option("--claims", "count", type=click.IntRange(100), default=3000, show_default=True)
@models_option
@threads_option
def main(data: Path, out: Path, count: int, **options: object) -> None:
    flair.set_seed(0)
    taught, scored = (
        {r["claim"] for _, r in read_rows(data / n)} for n in ("fever_train.jsonl.gz", "fever.jsonl")
    )
    claims, teacher = Random(0).sample(sorted(taught - scored), count), load_tagger(Settings(**options))
    sentences, cut = [labelled(each, teacher) for each in claims], round(HELD_OUT * count)
    corpus = Corpus(sentences[cut:], test=sentences[:cut], sample_missing_splits=False)
    trainer = ModelTrainer(new_tagger(corpus, claims), corpus)
    figures = trainer.train_custom(
        out, learning_rate=0.01, optimizer=Adam, max_epochs=EPOCHS, mini_batch_size=32
    )
    click.echo(f"F1 against the ONNX tagger, on {cut} held-out claims: {figures['test_score']:.2f}")


if __name__ == "__main__":
    main()
