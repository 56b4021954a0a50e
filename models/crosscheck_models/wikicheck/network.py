"""The Siamese network in torch: one encoder, and a classifier over (u, v, |u − v|)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors.torch import load_file, save_file
from torch import nn

from crosscheck.errors import ModelsError
from crosscheck.inference.runtime import Floats
from crosscheck.results import Verdict
from crosscheck_models.neural.loop import device
from crosscheck_models.neural.runs import RUN, finished_run

HEAD = "head.safetensors"
HIDDEN = 256
MAX_TOKENS = 128
# A CPU pays for padding, and a GPU for each call.
TEXTS_AT_ONCE = {"cpu": 22, "cuda": 256}


def pretrained(name: str, loader: Any) -> tuple[Any, Any]:
    """A tokenizer and a model, from the Hugging Face hub or a folder."""
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        model = loader.from_pretrained(name, dtype=torch.float32)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        reason = str(error).strip().partition("\n")[0][:200]
        raise ModelsError(
            f"Cannot load the encoder {name}. Check its name and the connection: {reason}"
        ) from error
    tokenizer.padding_side = "right"
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer, model


def lineage(name: str) -> str:
    """Tells apart the encoders that were trained into one folder."""
    return finished_run(Path(name))[0] if (Path(name) / RUN).exists() else name


class MeanEncoder(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        layers = (
            self.model.get_encoder() if getattr(self.model.config, "is_encoder_decoder", 0) else self.model
        )
        tokens: torch.Tensor = layers(input_ids=ids, attention_mask=mask)[0]
        weights = mask.unsqueeze(-1).to(tokens.dtype)
        return (tokens * weights).sum(1) / weights.sum(1)


class Siamese(nn.Module):
    """`name` is any encoder, or a folder that `save` wrote, whose head then comes too."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer, model = pretrained(name, transformers.AutoModel)
        self.encoder = MeanEncoder(model)
        width = model.config.hidden_size
        self.head = nn.Sequential(nn.Linear(3 * width, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, len(Verdict)))
        if (Path(name) / HEAD).is_file():
            self.head.load_state_dict(load_file(Path(name) / HEAD))
        self.to(device()).eval()

    def tokens(self, texts: Sequence[str]) -> tuple[torch.Tensor, torch.Tensor]:
        batch = self.tokenizer(list(texts), padding=True, truncation=True, max_length=MAX_TOKENS)
        ids, mask = (torch.from_numpy(np.array(batch[key])) for key in ("input_ids", "attention_mask"))
        return ids.to(self._device), mask.to(self._device)

    def forward(self, claims: Sequence[str], evidence: Sequence[str]) -> torch.Tensor:
        return self._logits(self._encode(claims), self._encode(evidence))

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> Floats:
        return self._encode(texts).cpu().numpy()

    @torch.inference_mode()
    def classify(self, claim: Floats, sentences: Floats) -> Floats:
        u, v = (torch.from_numpy(each).to(self._device) for each in (claim, sentences))
        return self._logits(u.expand_as(v), v).cpu().numpy()

    def save(self, folder: Path) -> None:
        self.encoder.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(self.head.state_dict(), folder / HEAD)

    @property
    def _device(self) -> torch.device:
        return next(self.head.parameters()).device

    def _encode(self, texts: Sequence[str]) -> torch.Tensor:
        """Each text once, beside others of its length."""
        distinct = sorted(dict.fromkeys(texts), key=len)
        size = TEXTS_AT_ONCE.get(self._device.type, TEXTS_AT_ONCE["cuda"])
        parts = (distinct[start : start + size] for start in range(0, len(distinct), size))
        vectors = torch.cat([self.encoder(*self.tokens(part)) for part in parts])
        places = {text: place for place, text in enumerate(distinct)}
        return vectors[[places[text] for text in texts]]

    def _logits(self, u: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.head(torch.cat([u, v, (u - v).abs()], dim=-1))
        return logits
