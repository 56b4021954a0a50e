"""Named entities, by a token classifier."""

from crosscheck.inference.runtime import Model


class OnnxTagger:
    def __init__(self, model: Model) -> None:
        self._model = model

    def entities(self, text: str) -> list[str]:
        encoding = self._model.encode(text)
        tags = [self._model.labels[best] for best in self._model.logits(encoding).argmax(axis=-1)]
        spans: list[list[int]] = []
        previous_word, inside = None, False
        for word, (start, end), tag in zip(encoding.word_ids, encoding.offsets, tags, strict=True):
            if word is None:
                continue
            # A word's first piece speaks for it: the model was not trained on the others.
            if word != previous_word:
                if tag.startswith("B-") or (tag != "O" and not inside):
                    spans.append([start, end])
                inside = tag != "O"
            if inside:
                spans[-1][1] = end
            previous_word = word
        return list(dict.fromkeys(text[start:end] for start, end in spans))
