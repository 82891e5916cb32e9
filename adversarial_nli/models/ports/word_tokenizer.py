"""Split text into words much as the references did, and look the words up in a vocabulary."""

from collections.abc import Sequence
from typing import Any

from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers, processors
from tokenizers.models import WordLevel
from transformers import BatchEncoding, PreTrainedTokenizerFast

from adversarial_nli.runtime.hashing import stable_hash

# No text is split into one of these, since angle brackets are words of their own.
PAD, UNKNOWN, BEGIN, END = "<pad>", "<unk>", "<begin>", "<end>"
MAX_TOKENS = 512

# Clitics come off as in the Penn Treebank, numbers stay whole, and each other mark stands alone.
_WORD = r"(?i)\w+(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\d+(?:[.,]\d+)+|\w+|[^\w\s]"
_PLAIN_MARKS = {"[‘’]": "'", "[“”]": '"', "[–—―]": "-", "…": "..."}


def split_into_words(backend: Tokenizer, *, lower_case: bool) -> None:
    """Give a tokenizer the ports' rules for cleaning and splitting text."""
    steps = [normalizers.Replace(Regex(marks), plain) for marks, plain in _PLAIN_MARKS.items()]
    case = [normalizers.Lowercase()] if lower_case else []
    backend.normalizer = normalizers.Sequence([normalizers.NFC(), *steps, *case])
    backend.pre_tokenizer = pre_tokenizers.Split(Regex(_WORD), behavior="removed", invert=True)


def words_in(texts: Sequence[str], *, lower_case: bool) -> set[str]:
    """The distinct words of `texts`."""
    backend = Tokenizer(WordLevel())
    split_into_words(backend, lower_case=lower_case)
    # No word spans a space, so each distinct chunk needs splitting only once.
    chunks = {chunk for text in texts for chunk in text.split(" ")}
    cleaned = backend.normalizer.normalize_str(" ".join(chunks))
    return {word for word, _ in backend.pre_tokenizer.pre_tokenize_str(cleaned)}


def bucket_token(bucket: int) -> str:
    """The vocabulary entry that the unknown words with one hash value share."""
    return f"<unk-{bucket}>"


class WordTokenizer(PreTrainedTokenizerFast):
    """Looks a word up as written, then lower-cased, then by hash if it has `hash_buckets`."""

    model_input_names = ["input_ids", "token_type_ids", "attention_mask"]  # noqa: RUF012

    @classmethod
    def over(
        cls, vocabulary: Sequence[str], *, template: str, lower_case: bool, hash_buckets: int
    ) -> "WordTokenizer":
        """A tokenizer that numbers `vocabulary` in order and frames a pair with `template`."""
        ids = {word: index for index, word in enumerate(vocabulary)}
        backend = Tokenizer(WordLevel(ids, unk_token=UNKNOWN))
        split_into_words(backend, lower_case=lower_case)
        backend.post_processor = processors.TemplateProcessing(
            single="$A", pair=template, special_tokens=[(BEGIN, ids[BEGIN]), (END, ids[END])]
        )
        return cls(
            tokenizer_object=backend,
            pad_token=PAD,
            unk_token=UNKNOWN,
            model_max_length=MAX_TOKENS,
            hash_buckets=hash_buckets,
        )

    def __call__(
        self, text: Any, text_pair: Any = None, *, return_tensors: Any = None, **options: Any
    ) -> BatchEncoding:
        """Encode as any fast tokenizer does, then look again for the words that it missed."""
        batch = super().__call__(text, text_pair, **options)
        single = isinstance(text, str)
        sides = ([text], [text_pair]) if single else (text, text_pair)
        rows = [batch["input_ids"]] if single else batch["input_ids"]
        unknown = self.unk_token_id
        for row, (ids, encoding) in enumerate(zip(rows, batch.encodings, strict=True)):
            for place in [place for place, token in enumerate(ids) if token == unknown]:
                start, end = encoding.token_to_chars(place)
                source = sides[encoding.token_to_sequence(place)][row]
                ids[place] = self._second_look(source[start:end], unknown)
        return batch.convert_to_tensors(return_tensors, prepend_batch_axis=single)

    def _second_look(self, written: str, unknown: int) -> int:
        backend = self.backend_tokenizer
        word = backend.normalizer.normalize_str(written).lower()
        if (found := backend.model.token_to_id(word)) is not None:
            return found
        if buckets := self.init_kwargs["hash_buckets"]:
            return backend.model.token_to_id(bucket_token(int(stable_hash(word), 16) % buckets))
        return unknown
