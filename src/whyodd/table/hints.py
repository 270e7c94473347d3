"""What a column's name suggests, for when its values could be either of two things."""

import re
from collections.abc import Hashable
from functools import lru_cache

_PERSON = "patient|subject|subj|participant|person|member|beneficiary|child|resident|client|animal|pat|pt"
_RECORD = (
    "case|record|row|claim|encounter|admission|account|sample|specimen|visit|study|serial|policy|chart|order"
)
_SITE = (
    r"site|cent(er|re|ro)|[ck]l[ií]ni(c|ca|que|k|kum|ek)|h[oô]s?pital|hosp|facility|institution|inst|practice"
    r"|\w*[cz]entrum|standort|krankenhaus|ziekenhuis|ospedale"
)
_STAFF = (
    "doctor|physician|surgeon|nurse|clinician|attending|consultant|gp|investigator|mother|father|guardian"
)
_KIND = (
    "ward|unit|department|dept|service|specialty|diagnosis|condition|procedure|drug|medication|test|item|analyte"
    "|measure|parameter|type|class|category|group|status|arm|treatment|race|ethnicity|state|county|country|region"
    "|city|payer|payor|insurance|plan|event|reason|cause|source|product|lab|outcome|occupation|education|visit"
    "|organism|species|nationality|language|religion|specimen|vaccine|therapy|birthplace|location|complaint"
)
_NUMBER = "id|no|nr|nbr|num|number|nummer|key|#"
_TIME = "(second|minute|hour|day|week|month|year)s?|time|tag|woche|monat|jahr|sec|min|yr|wk|cycle"
# "cd" is short for code only after one of these: blood Cd is cadmium.
_CODED = "cpt|hcpcs|drg|proc|procedure|prcdr|dgns|rev|revenue|pos|srvc|svc|service|type|status|stus"
_PATTERNS = {
    "id": r"(.* )?(ids?|identifier|uuid|guid|mrn|npi|csn)( ?(no|nr|number|code|\d+))?|id .*|u?subjid|seqn|[ceprsu]id"
    rf"|(.* )?({_PERSON}|{_RECORD}|patienten|provider|nhs)id",
    "numbered": rf"((.* )?({_RECORD}|invoice|provider|nhs|{_SITE}) ?)?({_NUMBER})|{_RECORD}|idx|.*(nr|nummer)",
    "index": r"unnamed 0( \d+)?|row ?names?|index|level 0",
    "subject": rf"(.* )?({_PERSON}|patienten) ?({_NUMBER}|code|identifier)|{_PERSON}|id|mrn|u?subjid|pid|seqn",
    "site": rf"((study|trial|recruiting|enrolling|treating) )?({_SITE}) ?({_NUMBER}|code|name)?",
    "time": rf"(.* )?({_TIME}|visit|wave|period|occasion|timepoint|session|visitnum)( .*|\d+)?|t",
    "variable": r"[a-hj-mo-z]",  # but i and n count rows
    "age": r"(.* )?(age|alter)( .*)?",
    "quantity": rf"(.* )?({_TIME}|age|alter|(dose|count|cost|charge|amount|score|fee|payment)s?|level|weight|height"
    r"|size|total|paid|price|population|per|income|bill|billed|volume|rate|number of|to date|mass)( .*)?",
    "code": rf"(.* )?(code|cpt( ?4)?|drg|hcpcs ?\d*|({_CODED}) ?(cd|code)( \d+)?)",
    "diagnosis": r"((main|primary|principal|secondary) )?(diag|diagnosis|dx|icd ?\d*( cm)?)( code| cd)? ?\d*"
    r"|.* icd ?\d+( code| cd)?",
    "kind": rf"(.* )?({_KIND}|{_SITE})( ?({_NUMBER}|name|desc|description))?",
    "test": rf"(lab ?)?(test|item|analyte|parameter|measure|concept) ?({_NUMBER})?",
    "date": r"(.* )?(date|birthdate|dob|dos|datetime|timestamp|\w*datum|dt)|date .*"
    r"|(.* )?(admitted|admission|discharged?|born|birth|died|visit|seen|collected)( on| at)?",
    "birth": r"(.* )?(birth\w*|dob|born|geb\w*|brth\w*)( .*)?",
    "name": rf"(.* )?(\w*name|initials|{_STAFF}|by)",
    "staff": rf"(.* )?({_STAFF}|provider|npi|user)( .*)?",
    "contact": r"(.* )?(address|street|e ?mail|(tele)?phone|tel|mobile|fax|ssn|zip|zipcode|post(al)? ?code)"
    rf"( ?({_NUMBER}|code|\d))?",
    "prose": r"(.* )?(notes?|comments?|remarks?|free text)",
}


@lru_cache(maxsize=10_000)
def hints(name: Hashable) -> frozenset[str]:
    """PatientID and patient_id are alike. A label that is no text suggests nothing."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) if isinstance(name, str) else ""
    words = " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
    words = "" if name == "X" else words  # R's name for a row number, so its values must decide
    return frozenset(hint for hint, pattern in _PATTERNS.items() if re.fullmatch(pattern, words))


def names_a_site(level: object) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z])({_SITE})(?![a-z])", str(level)))
