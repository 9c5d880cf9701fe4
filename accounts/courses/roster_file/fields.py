"""The headings of class lists: in Spain's languages, French, English and their neighbours."""

import re
from itertools import permutations, product

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.courses.roster_file.ids import id_likeness
from documents.tabular import Field
from documents.text import key, listing, words

# The first name beside a surname, the surname beside "Prénom", and the whole name when alone.
_JUST_NAME = ["nombre", "nom", "nome", "name", "nombres", "nombre(s)", "noms"]
_OF_THE_STUDENT = listing(
    """de del do du la l o a e s of the alumno alumna alumne estudiante estudiant etudiant eleve
    student participante participant tu tus escribe your votre vos"""
)
_SOMEBODY_ELSE = re.compile(
    r"""(?:tutor(?:a|e?s|as)?|tuteurs?|tutrices?|titor(?:a|es)?|guardians?|parents?|[pm]adres?
    |[pm]ares?|[pm]eres?|pai|nai|mothers?|fathers?|progenitor(?:a|e?s)?|familiar(?:e?s)?|familias?
    |responsables?|resp|representante?s?|carers?|caregivers?|emergency|emergencias?|urgence|kin
    |profesor(?:a|es)?|professor(?:a|s)?|professeurs?|docente?s?|teachers?|enseignante?s?
    |instructors?|advis[eo]rs?)\d*""",
    re.VERBOSE,
)
# A campus's own number for a student, which is no DNI even if it has as many digits.
_CAMPUS_IDS = (
    "SIS User ID,SIS ID,ID de usuario de SIS,ID de usuario del SIS,ID de usuario SIS,"
    "ID d’usuari SIS,ID d’usuari del SIS,ID utilisateur SIS,ID d’utilisateur SIS,"
    "Org Defined ID,ID definido por la organización,ID défini par l’organisation"
)


def _listed(names: str) -> list[str]:
    return names.split(",")


def _surnames(ordinals: str) -> list[str]:
    """Every way to number a surname: "Apellido 1", "1er apellido", "Last name 1"."""
    kinds = _listed("apellido,ape,apell,apelido,cognom,llinatge,surname,last name,abizena")
    pairs = product(kinds, ordinals.split())
    return [" ".join(words) for pair in pairs for words in permutations(pair)]


def is_somebody_elses(heading: str) -> bool:
    """Whether a column is about a student's parent, guardian or teacher."""
    said = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200]))
    return any(map(_SOMEBODY_ELSE.fullmatch, said))


def is_campus_id(heading: str) -> bool:
    return key(heading) in map(key, _listed(_CAMPUS_IDS))


def is_email(value: str) -> bool:
    return re.fullmatch(r"[^@\s]+@[^@\s]+", value) is not None


FIELDS = (
    Field(
        "id",
        _("DNI, NIE or other ID"),
        _listed(
            "dni,nie,nif,dni/nie,dni/nif,nif/nie,dni/nie/pasaporte,dni/pasaporte,documento,document,"
            "documento de identidad,pasaporte,passport,passeport,passaport,id number,idnumber,"
            "número de id,número id,numéro d’identification,número de identificación,national id,"
            "identificación,identificació,student id,nan,id zenbakia,cédula,doc,id-nummer,"
            "número de identificação,codice identificativo"
        )
        + _listed(_CAMPUS_IDS),
        required=True,
        hints=_listed(
            "dni,nie,nif,id,documento,document,doc,pasaporte,passport,passeport,passaport,identidad,"
            "identitat,identidade,identite,identity,identificacion,identificacio,identification,"
            "identificador,identifiant,identifier"
        ),
        looks_like=id_likeness,
        padding=_OF_THE_STUDENT,
        by_look=True,
        never=is_somebody_elses,
    ),
    Field(
        "name",
        _("Full name"),
        _JUST_NAME
        + _listed(
            "alumno,alumna,alumno/a,alumnos,alumnado,alumne,alumne/a,estudiante,estudiant,estudante,"
            "student,student name,étudiant,étudiant(e),élève,participante,participant,full name,"
            "alumnas,alumnos/as,alumnes,alumnat,estudiantes,estudiants,students,pupil,pupils,"
            "learner,learners,élèves,étudiants,étudiant(e)s,participantes,participants,"
            "nombre completo,nom complet,nome completo,nombre y apellidos,apellidos y nombre,"
            "apellidos nombre,nombre apellidos,apellido(s) nombre,nombre apellido(s),nom i cognoms,"
            "nombre y apellido,apellido y nombre,apellidos y nombres,nombres y apellidos,"
            "cognoms i nom,cognoms nom,nome e apelidos,apelidos e nome,apelidos nome,nom et prénom,"
            "prénom et nom,nom prénom,prénom nom,prénom nom de famille,nom de famille prénom,"
            "nom cognoms,nome apelidos,nome apelido(s),first name surname,last name first name,"
            "first name last name,surname name,name and surname,izen-abizenak"
        ),
        required=True,
        unless=("first_name", "surname"),
        padding=_OF_THE_STUDENT,
        looks_like=lambda value: not re.search(r"[\d@]", value),
    ),
    Field(
        "first_name",
        _("First name"),
        _listed(
            "prénom,prénom(s),given name,given names,forename,first,nombre de pila,izena,vorname"
        ),
        padding=_OF_THE_STUDENT,
        beside={"surname": _JUST_NAME},
    ),
    Field(
        "surname",
        _("Surname"),
        _listed(
            "apellido,apellidos,cognom,cognoms,apelido,apelidos,last name,last names,last,surnames,"
            "family name,nom de famille,nom d’usage,apellido paterno,llinatges,abizenak,deitura,"
            "sobrenome,cognome,nachname"
        )
        + _surnames("1 1º 1er 1r primer primeiro first 1st"),
        padding=_OF_THE_STUDENT,
        beside={"first_name": _JUST_NAME},
    ),
    Field(
        "second_surname",
        _("Second surname"),
        ["apellido materno", *_surnames("2 2º 2do 2n segundo segon second 2nd")],
        padding=_OF_THE_STUDENT,
    ),
    Field(
        "email",
        pgettext_lazy("column", "E-mail"),
        _listed(
            "mail,email address,correo,correo electrónico,dirección de correo,correu,courriel,"
            "adreça electrònica,correu electrònic,enderezo de correo,adresse de courriel,mél,"
            "adresse électronique,correo-e,e-posta,helbide elektronikoa"
        ),
        hints=_listed("email,mail,correo,correu,courriel"),
        looks_like=is_email,
        by_look=True,
        never=is_somebody_elses,
    ),
    Field(
        "born",
        _("Date of birth"),
        _listed(
            "fecha de nacimiento,date of birth,birth date,birthday,dob,né(e) le,f. nac.,fecha nac."
        ),
        hints=_listed("nacimiento,naixement,nacemento,naissance,birth"),
        looks_like=lambda value: re.search(r"\d\d", value) is not None,
        never=is_somebody_elses,
    ),
)
