#!/usr/bin/env python3
"""Records what Hugging Face transformers makes of a GGUF model, as a feature that Lockstep runs.

    pip install torch transformers accelerate gguf
    python scripts/record-reference.py model.gguf > model.feature
    lockstep run model.feature --model model.gguf
"""

import argparse
import hashlib
import json
import sys
from importlib.metadata import version
from pathlib import Path

DEFAULT_CASES = {
    "greedy": [{"prompt": "Once upon a time", "max tokens": 16}],
    "beams": [
        {"prompt": "Once upon a time", "width": width, "max tokens": 12, "length penalty": penalty, "early stopping": mode}
        for width, penalty, mode in [(2, 1.0, False), (4, 0.0, True), (3, 2.0, "never")]
    ],
}
BEAM_DEFAULTS = {"max tokens": 20, "length penalty": 1.0, "early stopping": False}


def main() -> None:
    options = parse_options()
    cases = json.loads(options.cases.read_text(encoding="utf-8")) if options.cases else DEFAULT_CASES
    recorder = Recorder(options.model, options.end_tokens)
    versions = ", ".join(f"{name} {version(name)}" for name in ("transformers", "torch", "gguf"))
    lines = [
        "Feature: The server agrees with Hugging Face transformers",
        "",
        f"  Written by scripts/record-reference.py with {versions}, in float32 on the CPU.",
        f"  The model's SHA-256 is {sha256_of(options.model)}.",
    ]
    if options.generated:
        lines += ["", "  Background:", f'    Given the generated model "{options.generated}"']
    for number, case in enumerate(cases.get("greedy", []), 1):
        lines += ["", *greedy_scenario(number, case, recorder)]
    for number, case in enumerate(cases.get("beams", []), 1):
        lines += ["", *beam_scenario(number, {**BEAM_DEFAULTS, **case}, recorder, options.generated is None)]
    print("\n".join(lines))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path, help="a GGUF file")
    parser.add_argument("--cases", type=Path, help="a JSON file shaped like fixtures/reference/cases.json")
    parser.add_argument("--end-tokens", type=int, nargs="+", metavar="ID", help="in place of the model's own")
    parser.add_argument("--generated", metavar="NAME", help="the generated model that the file holds")
    options = parser.parse_args()
    for path in filter(None, [options.model, options.cases]):
        if not path.is_file():
            parser.error(f"{path} is not a file.")
    return options


class Recorder:
    def __init__(self, path: Path, end_tokens: list[int] | None) -> None:
        try:
            import torch
            import transformers
        except ImportError as error:
            sys.exit(f"{error}. Install what this needs: pip install torch transformers accelerate gguf")
        self.torch = torch
        self.load_tokenizer = lambda: transformers.AutoTokenizer.from_pretrained(path.parent, gguf_file=path.name)
        self.tokenizer = None
        self.model = transformers.AutoModelForCausalLM.from_pretrained(path.parent, gguf_file=path.name, dtype=torch.float32)
        own = self.model.generation_config.eos_token_id
        self.end_tokens = end_tokens or (own if isinstance(own, list) else [own])
        # A model's own sampling defaults, such as a repetition penalty, must play no part.
        self.model.generation_config = transformers.GenerationConfig(
            eos_token_id=self.end_tokens, pad_token_id=self.end_tokens[0]
        )

    def tokens_of(self, prompt: str | list[int]) -> list[int]:
        """The feature holds token ids, so that two tokenizers cannot make it disagree."""
        if isinstance(prompt, list):
            return prompt
        self.tokenizer = self.tokenizer or self.load_tokenizer()
        return self.tokenizer(prompt)["input_ids"]

    def greedy(self, prompt: list[int], max_tokens: int) -> list[tuple[int, float]]:
        output = self.generate(prompt, max_new_tokens=max_tokens, output_logits=True)
        tokens = output.sequences[0, len(prompt) :].tolist()
        return [(token, logits[0].log_softmax(-1)[token].item()) for token, logits in zip(tokens, output.logits)]

    def beams(self, prompt: list[int], case: dict) -> list[tuple[list[int], float]]:
        if case["width"] == 1:
            # transformers decodes greedily at this width, and gives no score.
            tokens, logprobs = zip(*self.greedy(prompt, case["max tokens"]))
            return [(list(tokens), sum(logprobs) / len(tokens) ** case["length penalty"])]
        output = self.generate(
            prompt,
            num_beams=case["width"],
            num_return_sequences=case.get("returned", case["width"]),
            max_new_tokens=case["max tokens"],
            length_penalty=case["length penalty"],
            early_stopping=case["early stopping"],
            output_scores=True,
        )
        rows = output.sequences[:, len(prompt) :].tolist()
        return list(zip(map(self.without_padding, rows), output.sequences_scores.tolist()))

    def generate(self, prompt: list[int], **settings):
        ids = self.torch.tensor([prompt])
        mask = self.torch.ones_like(ids)
        return self.model.generate(ids, attention_mask=mask, do_sample=False, return_dict_in_generate=True, **settings)

    def without_padding(self, tokens: list[int]) -> list[int]:
        ends = [place for place, token in enumerate(tokens) if token in self.end_tokens]
        return tokens[: ends[0] + 1] if ends else tokens


def greedy_scenario(number: int, case: dict, recorder: Recorder) -> list[str]:
    prompt = recorder.tokens_of(case["prompt"])
    limit = case.get("max tokens", 16)
    body = json.dumps({"prompt": prompt, "temperature": 0, "n_predict": limit})
    rows = [[token, f"{logprob:.6f}"] for token, logprob in recorder.greedy(prompt, limit)]
    return [
        "  @reference",
        f"  Scenario: Greedy tokens {number}",
        f'    Given a request to "/completion" with {body}',
        "    When the request is sent",
        "    Then the tokens and logprobs are:",
        *table([["token", "logprob"], *rows]),
    ]


def beam_scenario(number: int, case: dict, recorder: Recorder, names_end_tokens: bool) -> list[str]:
    prompt = recorder.tokens_of(case["prompt"])
    names = ["width", "returned", "max tokens", "length penalty", "early stopping"]
    settings = [["prompt tokens", spaced(prompt)], *([name, str(case[name]).lower()] for name in names if name in case)]
    if names_end_tokens:
        # llama.cpp may end at more tokens than transformers reads from the file.
        settings.append(["end tokens", spaced(recorder.end_tokens)])
    rows = [[spaced(tokens), f"{score:.6f}"] for tokens, score in recorder.beams(prompt, case)]
    return [
        "  @beams",
        f"  Scenario: Beams {number}",
        "    When a beam search runs with:",
        *table(settings),
        "    Then the beams are:",
        *table([["tokens", "score"], *rows]),
    ]


def table(rows: list[list]) -> list[str]:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows)]
    return ["      | " + " | ".join(str(cell).ljust(width) for cell, width in zip(row, widths)) + " |" for row in rows]


def spaced(tokens: list[int]) -> str:
    return " ".join(map(str, tokens))


def sha256_of(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()


if __name__ == "__main__":
    main()
