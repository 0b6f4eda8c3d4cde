"""Words that carry grammar rather than a theme."""

import tomllib
from functools import cache
from pathlib import Path

import stopwordsiso

from textswarm.text.pieces import word_of

# The public English list holds "computer", "help", "problem" and a thousand more, so this one is our own.
_ENGLISH = """
    a about above after again against all almost also although always am among an and another any anyone
    anything are around as at be because been before being below between both but by can cannot could did do
    does doing done during each either else enough etc even ever every few for from further had has have
    having he her here hers herself him himself his how however i if in into is it its itself just let
    many may maybe me might mine more most much must my myself neither no nor not now of often on once only
    onto or other others our ours ourselves over own per perhaps quite rather really same shall she should
    since so some someone something sometimes still such than that the their theirs them themselves then there
    these they this those though through thus to too toward towards under until upon us very via was we were
    what whatever when where whether which while who whom whose why will with within without would yet you
    your yours yourself up down out off e.g i.e eg ie
    ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't shouldn't wasn't
    weren't won't wouldn't arent cant couldnt didnt doesnt dont hasnt havent im isnt ive thats wasnt wont
"""

# Words in the public lists that a survey answer or a ticket may well be about.
_THEMES = {
    "de": "besser ehrlich gott gross groß große gut gute guter gutes hoch jahr jahre klein kleine kurz lang "
    "lange leicht mann mensch menschen mittel morgen neue neuen offen ordnung recht rechte schlecht später "
    "startseite suche tag tage uhr weg wissen zeit",
    "es": "acuerdo buen buena buenas bueno buenos cerca cuenta deprisa despacio día días empleo estado "
    "estados horas lejos lugar mal mejor nueva nuevo pais peor sal tarde temprano tiempo trabajan trabajar "
    "trabajo uso valor verdad",
    "fr": "bas beau bon cher chers chère chères droite dos essai état force gens haut naturel nouveau ouvert "
    "parler parole personnes pièce plein proche retour valeur voie",
    "it": "anni anno anticipo attesa bravo buono città citta comprare consiglio cortesia futuro gente giorni "
    "giorno gruppo lontano luogo male mesi mondo nome nuovo ora ore paese persone piedi pieno posto "
    "registrazione tempo titolo uomo vicino vita",
    "pt": "ano anos apoio área baixo boa bom caminho cedo conselho custa desligado dia dúvida estado falta "
    "grupo hora horas ligado local longe lugar mal noite nome nova novo número obra perto pessoas ponto "
    "pontos povo sistema tarde tempo trabalhar trabalho valor viagem",
    "ru": "белый вечер вода война вопрос время времени глаз голова голос город дверь деньги день долго "
    "дорога друг душа ждать жена женщина жизнь земля книга комната лицо люди маленький мать машина место "
    "минута мира москва народ новый нога ночь окно отец работа работать ребенок россия рука русский свет "
    "сила советский старый стол страна улица утро хороший хорошо человек",
    "ar": "الوقت زيارة صباح مساء لقاء",
    "th": "จัด ส่ง ถูก เปิด",
}


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "en":
        return word_set(_ENGLISH)
    listed = frozenset(map(word_of, public_or_own(language)))
    return listed - word_set(_THEMES.get(language, "")) - {""}


def public_or_own(language: str) -> set[str]:
    """A language's list as it is written, with any content words that it has."""
    return stopwordsiso.stopwords(language) or set(_own_lists()[language].split())


@cache
def _own_lists() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("stop_lists.toml").read_text("utf-8"))


def word_set(listing: str) -> frozenset[str]:
    return frozenset(map(word_of, listing.split()))
