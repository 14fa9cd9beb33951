"""What a roster's heading means, from its words. A form's question is read in the same way."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tournament.domain.text import MAX_NAME, fold
from tournament.files.cells import is_error
from tournament.files.headers import REMARK, Meaning

# Tried in this order, and each removes the words it matches, so `school year` is not a club.
_IDEAS = {
    idea: re.compile(rf"\b(?:{words})\b")
    for idea, words in {
        "other": "e ?mail|(?:tele)?phone|mobile|address|(?:post)?code|id|number|no|city|town|"
        "district|region|country|place|type|size|fee|user|nick|file|event|group names?|"
        "middle names?|previous|former|favou?rite|تلفن|همراه|ایمیل|آدرس|نشانی|کد|شماره|شهر|منطقه|"
        "ناحیه|استان|محل|نوع|کاربری|مستعار|قبلی",
        "who": "who|whom",
        "adult": "parents?|guardians?|carers?|mothers?|teachers?|coach|contact|emergency|captain|"
        "manager|leader|ولی|والدین|والد|مادر|معلم|آموزگار|مربی|سرپرست|مدیر",
        "father": "fathers?|پدر",
        "born": "birth ?(?:date|day|year)?|d ?o ?b|born|تولد|متولد",
        "age group": "age ?(?:group|category|band|range|section|division)|category|cat|"
        "رده(?: ?ی)?(?: ?سنی)?|گروه ?سنی|دسته",
        "grade": "grade|year ?group|school ?year|year(?! of)|پایه|مقطع",
        "section": "section|division",
        "class": "class|form|کلاس",
        "rating": "rating|elo|rtg|ریتینگ|ریتنگ|درجه|امتیاز",
        "club": "(?:school|club|team)(?: ?name)?s?|academy|مدرسه|باشگاه|تیم|آموزشگاه|دبستان|"
        "دبیرستان|هنرستان",
        "whole": "full ?names?|full|complete|name (?:and )?surname|surname (?:and )?name|کامل|"
        "نام ?و ?نام ?خانوادگی|نام ?خانوادگی ?و ?نام",
        "first": "first(?: ?names?)?|given ?names?|fore ?names?|christian ?names?|(?:نام|اسم) کوچک",
        "last": "last(?: ?names?)?|sur ?names?|family ?names?|(?:نام ?)?خانوادگی|فامیلی?|شهرت",
        "name": "names?|نام|اسم|اسامی",
        "player": "(?:player|student|pupil|participant|entrant|competitor|child(?:ren)?|son|"
        "daughter|kid)s?|"
        "بازیکن(?:ان)?|دانش ?آموز(?:ان)?|شرکت ?کنند(?:ه|گان)|فرزند(?:تان)?|کودک",
    }.items()
}
_IDLE = re.compile(
    r"\b(?:s|the|of|and|or|your|their|his|her|this|please|enter|select|choose|if|any|known|"
    "current|present|primary|legal|official|chess|mastermind|fide|national|level|date|year|list|"
    "attending|attended|representing|required|optional|و|یا|ی|شما|خود|را|لطفا|وارد|انتخاب|کنید|"
    r"فعلی|تحصیلی|تاریخ|سال|لیست|فهرست)\b"
)
_OF_A_LIST = re.compile(
    r"\b(?:list|entries|roster|register|members|attendees|kids|cup|tournament|festival|لیست|فهرست|"
    r"مسابقات|اعضا|teilnehmer\w*|spieler\w*|schüler\w*|nom|élèves?|joueurs?|nombres?|alumnos?)\b"
)
_OPEN_QUESTION = re.compile(r"\A(?:\w+ )?(?:what|which|where|when)\b|\b(?:چیست|کدام|چه|چندم)\b")
_YES_OR_NO = re.compile(r"\A(?:do|does|did|is|are|has|have|will|would|can|may|i|آیا) ")
_FIELDS = {
    "born": ("born", 0),
    "age group": ("category", 0),
    "grade": ("category", 2),
    "section": ("category", 3),
    "class": ("category", 4),
    "rating": ("rating", 0),
    "club": ("club", 0),
}
_NAMES = "name", "first name", "last name"
_ANYBODYS, _UNCLEAR = 3, 5


def meanings(headings: Sequence[str]) -> dict[int, Meaning]:
    """By place. Where the child is named as such, a plain `Name` is whoever filled the form in."""
    found = {at: meaning for at, each in enumerate(headings) if (meaning := _meaning(each))}
    if len(found) < 2:
        return found
    names = {at: each for at, each in found.items() if each.field in _NAMES}
    child = {at: each.field for at, each in names.items() if each.rank == 0}
    others = {each.field for at, each in names.items() if at not in child}
    # `Student name` may still want the `Surname` beside it, and `Student's surname` the `Name`.
    is_named = {"name", "first name"} & {*child.values()}
    wants_surname = others == {"last name"} and "last name" not in child.values()
    may_be_surname = others == {"name"} and {*child.values()} == {"first name"}
    if is_named and not (wants_surname or may_be_surname):
        return {at: each for at, each in found.items() if at in child or at not in names}
    return found


def has_a_word_of_a_heading(text: str) -> bool:
    return bool(_ideas(text)[0]) or bool(_OF_A_LIST.search(_words(text)))


def has_the_surname_first(heading: str) -> bool:
    """As in `Surname and first name`."""
    surname = _IDEAS["last"].search(text := _words(heading))
    return bool(surname and _taken_from(text[surname.end() :])[0] & {"first", "name"})


def is_whole_name(heading: str) -> bool:
    ideas = _ideas(heading)[0]
    return "whole" in ideas or ideas >= {"first", "last"}


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> Meaning | None:
    ideas, clear = _ideas(heading)
    if is_error(heading) or ideas & {"other", "adult"}:
        return None
    if "father" in ideas:
        return Meaning("label", 0) if clear and ideas <= {"father", "name", "player"} else None
    field, rank = next((_FIELDS[idea] for idea in _FIELDS if idea in ideas), ("", 0))
    if field:
        return Meaning(field, rank if clear else rank + _UNCLEAR, clear)
    field, rank = _name(heading, ideas)
    if "who" in ideas or (field and not clear and ideas != {"player"}):
        # It may be the child's, so it is a rival of any name that is not said to be.
        return Meaning(field or "name", _ANYBODYS, False)
    return Meaning(field, rank) if field and clear else None


def _name(heading: str, ideas: frozenset[str]) -> tuple[str, int]:
    if ideas == {"player"}:  # It may as well head a number or a tick.
        return "name", _ANYBODYS
    rank = 0 if "player" in ideas else 2 if is_whole_name(heading) else 4
    if is_whole_name(heading):
        field = "name"
    else:
        field = "first name" if "first" in ideas else "last name" if "last" in ideas else "name"
    return field if ideas else "", rank


def _ideas(heading: str) -> tuple[frozenset[str], bool]:
    """Also whether those account for all its words. A remark can only say whose name, and which."""
    heading = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", heading[:MAX_NAME])
    text = _words(REMARK.sub(" ", heading))
    if _YES_OR_NO.match(text):
        return frozenset(), False
    ideas, rest = _taken_from(text)
    if ideas <= {"name", "player"} and ideas:
        remarks = _taken_from(_words(" ".join(REMARK.findall(heading))))[0]
        ideas |= remarks & {"adult", "father", "player", "whole", "first", "last", "name"}
    return frozenset(ideas), bool(_OPEN_QUESTION.search(text)) or not _IDLE.sub("", rest).strip()


def _taken_from(text: str) -> tuple[set[str], str]:
    ideas = set()
    for idea, words in _IDEAS.items():
        text, found = words.subn(" ", text)
        ideas |= {idea} if found else set()
    return ideas, text


def _words(text: str) -> str:
    """Without the number that a form puts before a question."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\A\W*q?[0-9]+[.):-]", "", fold(text))))
