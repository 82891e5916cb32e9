import pytest

from adversarial_nli.language.en.articles import indefinite_article


@pytest.mark.parametrize(
    "phrase",
    [
        *("a dog", "an owl", "an hour", "a union", "a European firm", "an FBI agent"),
        *("a one-way street", "an 8 percent rise", "a 1990 film", "an 1890 novel", "an 11th try"),
    ],
)
def test_the_article_goes_by_sound(phrase):
    article, following = phrase.split(" ", 1)
    assert indefinite_article(following) == article
