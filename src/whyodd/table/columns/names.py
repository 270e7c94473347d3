"""What a column's name suggests. Each pattern is matched against the whole of `words(name)`."""

import re
from collections.abc import Hashable

_PERSON = "patient|subject|subj|participant|person|member|beneficiary"
_THING = (
    f"{_PERSON}|pat|pt|case|record|row|claim|encounter|admission|account|sample|specimen|visit|study|serial"
    "|policy|provider|hospital|nhs|chart|invoice|order|fall|patienten"
)

ID = re.compile(
    r"(.* )?(id|ids|identifier|uuid|guid|mrn|ssn|npi|csn|zip|zipcode|postcode|phone|telephone)"
    r"( ?(no|nr|number|code|\d+))?"
    rf"|id .*|(.* )?({_THING}) ?(id|no|nr|nbr|num|number|nummer|key|#)"
    r"|(.* )?(postal|sample) code( number)?|usubjid"
)
PERSON = re.compile(_PERSON)
MAYBE_ID = re.compile(rf"{_THING}|index|idx|level 0|no|nr|key|#|seqn|[ceprsu]id")
INDEX = re.compile(r"unnamed 0( \d+)?")
MEASURE = re.compile(
    r"(.* )?(age|alter|(second|minute|hour|day|week|month|year|dose|count|cost|charge|amount|score)s?"
    r"|time|tag|woche|monat|jahr|sec|min|cycle|level|weight|height|size|total|paid|price|population)( .*)?"
)
# "cd" is short for code only after one of these: blood Cd is cadmium.
_CODED = "cpt|hcpcs|drg|proc|procedure|prcdr|dgns|rev|revenue|pos|srvc|svc|service|type|status|stus"
CODE = re.compile(rf"(.* )?(code|cpt( ?4)?|drg|hcpcs ?\d*|({_CODED}) ?(cd|code)( \d+)?)")
DIAGNOSIS = re.compile(
    r"((main|primary|principal|secondary) )?(diag|diagnosis|dx|icd ?\d*( cm)?)( code| cd)? ?\d*|.* icd ?\d+( code| cd)?"
)
DATE = re.compile(r"(.* )?(date|birthdate|dob|dos|datetime|timestamp|\w*datum)|date .*")
EVENT = re.compile(
    r"(.* )?(admitted|admission|discharged?|born|birth|died|visit|seen|collected|dt|day)( on| at)?"
)
PERSONAL = re.compile(
    rf"((first|last|full|given|family|middle|sur|fore|vor|nach|{_THING}) ?)*name|initials"
    r"|(.* )?(address|e ?mail|notes?|comments?|remarks?|free text)"
)


def words(name: Hashable) -> str:
    """PatientID and patient_id both give "patient id". A label that is no text gives nothing."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) if isinstance(name, str) else ""
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
