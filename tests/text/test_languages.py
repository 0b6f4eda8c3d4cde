import pytest

import textswarm
from tests.shared_data import corpus
from textswarm.text import TextOptions, prepare
from textswarm.text.languages import LANGUAGES
from textswarm.text.stop_words import stop_words

# In each: two texts about the price, then two about the staff.
REVIEWS = {
    "en": "The price is too high for us|I think that the price was not fair|The staff were kind to us|"
    "We liked the staff and the war museum",
    "es": "El precio es muy alto para nosotros|Creo que el precio no es justo|El personal fue amable con "
    "nosotros|Nos gustó el personal del hotel",
    "de": "Der Preis ist für uns zu hoch|Ich finde den Preis nicht fair|Das Personal ist sehr freundlich|"
    "Wir mochten das Personal und die Aussicht",
    "fr": "Le prix est trop élevé pour nous|Je trouve que le prix n'est pas juste|Le personnel est très "
    "aimable|Nous avons aimé le personnel de l'hôtel",
    "ru": "Цена для нас слишком высокая|Цена не справедливая|Персонал был очень вежливый|"
    "Нам понравился персонал",
    "zh": "这个价格太高了|我觉得价格不合理|员工非常友好|我们很喜欢这里的员工",
    "ja": "値段が高すぎると思います|この値段には納得できません|"
    "スタッフがとても親切でした|スタッフの対応が良かったです",
    "th": "ราคาแพงเกินไป|ราคาไม่ยุติธรรม|พนักงานสุภาพมาก|เราชอบพนักงานของโรงแรม",
    "hi": "कीमत हमारे लिए बहुत अधिक है|यह कीमत ठीक नहीं है|कर्मचारी बहुत विनम्र थे|हमें यहाँ के कर्मचारी पसंद आए",
    "ar": "السِّعْر مرتفع جدا|هذا السعر غير عادل|الموظفون في غاية اللطف|أعجبنا الموظفون في الفندق",
}
KEYWORDS = {
    "en": ("price", "staff"),
    "es": ("precio", "personal"),
    "de": ("preis", "personal"),
    "fr": ("prix", "personnel"),
    "ru": ("цена", "персонал"),
    "zh": ("价格", "员工"),
    "ja": ("値段", "スタッフ"),
    "th": ("ราคา", "พนักงาน"),
    "hi": ("कीमत", "कर्मचारी"),
    "ar": ("السعر", "الموظفون"),
}


def reviews(*languages):
    return [text for language in languages for text in REVIEWS[language].split("|")]


@pytest.mark.parametrize("language", REVIEWS)
def test_a_language_is_detected_clustered_and_named(language):
    result = textswarm.cluster(reviews(language), n_clusters=2)
    price, also_price, staff, also_staff = result.labels
    assert result.documents.vocabulary.languages == [language]
    assert price == also_price != staff == also_staff
    for cluster, keyword in zip((price, staff), KEYWORDS[language], strict=True):
        assert keyword in result.names[cluster].lower()


def test_each_language_of_a_mixed_corpus_keeps_its_own_stop_words():
    vocabulary = prepare(reviews("en", "de", "es", "zh"), TextOptions()).vocabulary
    assert sorted(vocabulary.languages) == ["de", "en", "es", "zh"]
    assert not {"the", "der", "el", "的"} & set(map(str.lower, vocabulary.spellings))
    assert "war" in vocabulary.spellings  # a German stop word, but used here in English


def test_a_chosen_language_overrules_detection():
    documents = prepare(reviews("es"), TextOptions.checked(language="English"))
    assert documents.language == "en"
    assert "el" in map(str.lower, documents.vocabulary.spellings)


@pytest.mark.parametrize("texts", [["cat", "dog"], ["pizza", "pasta", "taco", "sushi"], ["😀"], ["C++", "R"]])
def test_a_few_bare_words_are_taken_for_english(texts):
    assert prepare(texts, TextOptions()).vocabulary.languages == ["en"]


def test_real_corpora_show_their_languages_and_no_others():
    english, spanish, chinese = (corpus(f"sib200-{code}")[1] for code in ("en", "es", "zh"))
    assert prepare(english + spanish[:500] + chinese[:100], TextOptions()).vocabulary.languages == [
        "en",
        "es",
        "zh",
    ]
    assert prepare(corpus("tweet")[1], TextOptions()).vocabulary.languages == ["en"]


def test_chinese_words_that_share_a_character_are_alike_without_being_one_term():
    documents = prepare(["医生", "医院", "足球"], TextOptions(language="zh"))
    likeness_counts = documents.likeness_counts[documents.row_to_doc]
    assert documents.vocabulary.terms == ["医生", "医院", "足球"]
    assert (likeness_counts @ likeness_counts.T).toarray()[0].tolist() == [1.5, 0.25, 0]


def test_every_offered_language_has_stop_words():
    assert [code for code in LANGUAGES if len(stop_words(code)) < 25] == []


def test_a_language_with_our_own_stop_list_is_detected_and_loses_its_grammar():
    texts = [
        "Mae'r bws yn hwyr ac mae hi yn oer",
        "Roedd y staff yn garedig iawn gyda ni",
        "Mae'r pris yn uchel",
    ]
    vocabulary = prepare(texts, TextOptions()).vocabulary
    assert vocabulary.languages == ["cy"]
    assert vocabulary.terms == ["bws", "garedig", "hwyr", "oer", "pris", "staff", "uchel"]
