"""What a column's title hints at. A hint only: columns are also judged by what they hold."""

import re
from dataclasses import dataclass
from functools import lru_cache

from fishlab.classroom.people import words

_FIRST = r"first|firstname|given|forename|vorname|vor|prenom|voornaam|f[oø]rna[mv]n|etunimi|imie|名"
_LAST = (
    r"last|lastname|family|surnames?|nachname|familienname|famille|apellidos?|cognome|sobrenome"
    r"|apelido|achternaam|e[ft]terna[mv]n|sukunimi|nazwisko|soyadi?\w*|фамилия|姓|성"
)
_NAME = r"names?|fullname|nombres?|nome?|naam|na[mv]n|nimi|adi?|имя|фио|姓名|氏名|名前|이름"
_STUDENT = (
    r"students?|pupils?|learners?|alumn[oa]|estudiante|eleve|etudiante?|schuler(in)?|alun[oa]"
)
_LOGIN = r"e?mails?|correo|courriel|login|user|username|benutzername|anmeldename|usuario|netid"
_NUMBER = (
    r"id|studentid|orgdefinedid|sis|number|no|nummer|numero|matrikelnummer|matricula|学号|学籍番号"
)
_FILLER = (
    r"\w{1,2}|and|what|please|enter|type|write|here|your|the|full|real|complet[eo]?|address|adresse"
    r"|school|roster|org|defined|und|dein|votre|ton|seu|electronico|direccion|\d+"
)
_THING = re.compile(
    r"\b(class|team|group|fish|species|file|made|alias|nick\w*|section|course|period|lesson|quiz"
    r"|room|phone|response|submission|integration|attempt|school name|clase|grupo|klasse|classe)\b"
    r"|^name (your|an?|one|the|up)\b"
)
_PARTNER = (
    r"partner|friend|buddy|mate\b|neighbo|\bwith\b|\bother\b|member|companer|pareja|partenaire"
    r"|binome|camarade|compagn|colega|parceir|mitschuler|nachbar|\bby\b|\bnext\b|leader|peer|helped"
)
_ADULT = (
    r"teacher|instructor|parent|guardian|tutor|profes|docente|maestr|lehr|enseignant|eltern"
    r"|[pm]adre"
)
# In "Your name (not your partner's)", what follows the question is about other people.
_END_OF_THE_QUESTION = re.compile(r"[(.?,\n]| (?:so|not|as|which|that|your teacher can) ")


@dataclass(frozen=True)
class Hint:
    # "first", "last", "name", "login", "number", "account", or nothing.
    part: str = ""
    # 2 if the title says no more than that, 1 if it has another word.
    strength: int = 0
    is_a_partners: bool = False
    is_someone_elses: bool = False
    # "ID" alone is as often a form's row number.
    is_bare_id: bool = False


@lru_cache(maxsize=2000)
def hint(title: str) -> Hint:
    title = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", title[:200]).strip()
    question = words(_END_OF_THE_QUESTION.split(re.sub(r"^\d+[.):] ", "", title).lstrip("(¿"))[0])
    is_a_partners = bool(re.search(_PARTNER, question))
    if is_a_partners or re.search(_ADULT, question):
        return Hint(is_a_partners=is_a_partners, is_someone_elses=True)
    if _THING.search(question):
        return Hint()
    if question == "who are you":
        return Hint("name", 2)

    def says(pattern: str, text: str = question) -> bool:
        return any(re.fullmatch(pattern, word) for word in text.split())

    known = "|".join([_FIRST, _LAST, _NAME, _STUDENT, _LOGIN, _NUMBER, _FILLER])
    strange = sum(not re.fullmatch(known, word) for word in question.split())
    strength = max(2 - strange, 1 if re.search(r"\byour (\w+ )?(name|id|e?mail)", question) else 0)
    whole = words(title)
    is_both = says(_FIRST, whole) or re.search(r"\w (y|e|et|und|and|en|i) \w", question)
    if not strength:
        part = ""
    elif (says(_LOGIN) and not says("sis user|id")) or says("login"):
        part = "login"
    elif says(_NAME) or says(_FIRST) or says(_LAST):
        is_last = says(_LAST, whole)
        part = "name" if is_last and is_both else "last" if is_last else "name"
        part = "first" if says(_FIRST, whole) and not is_last else part
    elif question == "canvas id":
        part = "account"
    elif says(_NUMBER):
        part = "number"
    else:
        part = "name" if says(_STUDENT) and not strange else ""
    return Hint(part, strength if part else 0, is_bare_id=question in ("id", "no", "number"))
