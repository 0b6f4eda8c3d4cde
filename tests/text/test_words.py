"""What counts as a word."""

import unicodedata

import pytest

from textswarm.text import TextOptions, prepare


def words(text, **settings):
    documents = prepare([text], TextOptions.checked(**settings))
    return [written for written, _ in documents.words_of(text)]


def same_counts(*texts, among=(), **settings):
    documents = prepare([*texts, *among], TextOptions.checked(**settings))
    docs = documents.row_to_doc[: len(texts)]
    rows = documents.counts[docs].toarray()
    return bool((docs >= 0).all() and (rows == rows[0]).all())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C, R, C++ and C# or C/C++", ["C", "R", "C++", "C#", "C", "C++"]),
        ("Food was good.Service was slow", ["Food", "good", "Service", "slow"]),
        ("#MeToo and #earth2030", ["#MeToo", "#earth2030"]),
        ("pizza🍕🍕 👨‍👩‍👧 🇫🇷", ["pizza", "🍕", "🍕", "👨‍👩‍👧", "🇫🇷"]),
        ("R&D in the U.S.A., e.g. disk I/O", ["R&D", "U.S.A.", "disk", "I/O"]),
        ("IT told us that it is for the US", ["IT", "told", "US"]),
        ("PLEASE FIX IT FOR US", ["PLEASE", "FIX"]),
        ("The driver's door doesn’t shut", ["driver's", "door", "shut"]),
        ("vitamin D costs 12 euros, b", ["vitamin", "D", "costs", "euros"]),
        ("slides at https://example.org/a?b=c or www.example.com/x", ["slides"]),
        ("mail ann.lee@example.org, see bit.ly/3xYz, blame Amazon.com", ["mail", "see", "blame", "Amazon"]),
        ('<p class="big">Cold<br/>soup</p> &amp; <a href="/x">caf&eacute;</a>', ["Cold", "soup", "café"]),
        ("&lt;b&gt;Cold&lt;/b&gt;<style>p {color: red}</style><!-- note -->", ["Cold"]),
        ("List<String> when price <tax and cost> limit", ["List", "String", "price", "tax", "cost", "limit"]),
    ],
)
def test_words_of_english(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("zh", "快递的速度和价格https://example.org/a很满意", ["快递", "速度", "价格", "满意"]),
        ("zh", "iPhone手机的电池", ["iPhone", "手机", "电池"]),
        (
            "ja",
            "配送が遅かったのでカスタマーサポートに電話した",
            ["配送", "遅かった", "カスタマーサポート", "電話"],
        ),
        ("th", "พนักงานบริการดีมากแต่ราคาแพง", ["พนักงาน", "บริการ", "ดี", "ราคา", "แพง"]),
        ("hi", "बिजली की क़ीमत बहुत ज़्यादा है", ["बिजली", "क़ीमत", "ज़्यादा"]),
        ("ar", "الخِدْمَةُ في المَطْعَمِ", ["الخِدْمَةُ", "المَطْعَمِ"]),
        ("fr", "L'école d'été qu'il trouve chère", ["école", "trouve", "chère"]),
        ("es", "El tiempo de espera en el trabajo", ["tiempo", "espera", "trabajo"]),
    ],
)
def test_words_of_other_languages(language, text, expected):
    assert words(text, language=language) == [unicodedata.normalize("NFC", word) for word in expected]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["delay", "Delays", "DELAYED", "#delay", "ｄｅｌａｙ", "de\u00adlay"]),
        ("en", ["👍", "👍🏽"]),
        ("en", ["❤", "❤️"]),
        ("fr", ["café crème", unicodedata.normalize("NFD", "Café crème")]),
        ("ar", ["المطعم", "المَطْعَمِ", "المطـــعم"]),
        ("de", ["Straße", "STRASSE", "Straßen"]),
        ("tr", ["İstanbul", "istanbul"]),
        ("ru", ["доставка", "Доставки"]),
        ("ja", ["遅い", "遅かった"]),
        ("ko", ["배송이", "배송은", "배송"]),
    ],
)
def test_ways_to_write_one_word(language, texts):
    assert same_counts(*texts, language=language)


def test_stems_can_be_turned_off():
    assert not same_counts("delay", "delays", stem=False)


def test_a_number_counts_where_it_names_something():
    texts = [f"error 404 on {page} after {n} tries" for n, page in enumerate(["home", "cart", "help"], 10)]
    terms = prepare(texts, TextOptions()).vocabulary.terms
    assert [term for term in terms if term.isdigit()] == ["404"]


def test_added_stop_words_take_their_other_forms_and_may_be_phrases():
    text = "Buses are best on Sundays. Best regards, the"
    assert words(text, stop_words=["Sunday", "best regards"]) == ["Buses", "best"]
    assert words("the 2 cats", stop_words=False) == ["the", "2", "cats"]


@pytest.mark.parametrize(
    "synonyms",
    [
        "fare, ticket cost = price",
        ["fare=price", "ticket cost=price"],
        {"fare": "price", "ticket cost": "price"},
        {"price": ["fare", "ticket cost"]},
        [["price", "fare", "ticket cost"]],
    ],
)
def test_synonyms(synonyms):
    assert same_counts("price", "Fare", "fares", "Ticket-cost", synonyms=synonyms)
    assert words("farewell fare", synonyms=synonyms) == ["farewell", "price"]


def test_synonyms_in_a_script_without_spaces():
    assert same_counts("价格太高", "价钱太高", synonyms="价钱=价格")


def test_pretokenized_keeps_every_token_as_it_is():
    texts = ["The the cats cat 42 , n/a <b> http://x.y", "n/a", "nothing"]
    documents = prepare(texts, TextOptions(pretokenized=True, question="cats"))
    assert documents.vocabulary.terms == sorted({token for text in texts for token in text.split()})
    assert documents.counts.sum() == 11


def test_a_term_is_spelled_as_most_rows_have_it():
    texts = ["iPhone delays"] * 3 + ["iphone delayed", "IPHONE delay"]
    assert prepare(texts, TextOptions()).vocabulary.spellings == ["delays", "iPhone"]


def test_a_capital_that_only_opens_a_sentence_is_no_part_of_the_spelling():
    texts = ["Slow in Ohio"] * 5 + ["Ohio. Slow again", "too slow", "ohio"]
    assert prepare(texts, TextOptions()).vocabulary.spellings == ["Ohio", "slow"]
