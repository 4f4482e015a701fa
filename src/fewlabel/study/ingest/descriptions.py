"""What a corpus's classes mean, where that is more than their labels say."""

import json

from fewlabel.study.ingest.bundle import Files

# These two corpora number their classes, and their files do not name them.
_TAGS = (
    "wordpress, oracle, svn, apache, excel, matlab, visual-studio, cocoa, osx, bash, spring, "
    "hibernate, scala, sharepoint, ajax, qt, drupal, linq, haskell, magento"
)
_SECTIONS = (
    "politics, wellness, entertainment, travel, style & beauty, parenting, healthy living, "
    "queer voices, food & drink, business, comedy, sports, black voices, home & living, parents, "
    "the worldpost, weddings, women, impact, divorce, crime, media, weird news, green, worldpost, "
    "religion, style, science, world news, taste, tech, money, arts, fifty, good news, "
    "arts & culture, environment, college, latino voices, culture & arts, education"
)
_NUMBERED = {"stackoverflow": (_TAGS, 1), "huffpost": (_SECTIONS, 0)}


def describe_classes(corpus: str, files: Files) -> dict[str, str]:
    if corpus == "nlupp":
        intents = json.loads(files["ontology.json"])["intents"]
        return {name: intent["description"] for name, intent in intents.items()}
    if corpus in _NUMBERED:
        names, first = _NUMBERED[corpus]
        return {str(number): name for number, name in enumerate(names.split(", "), first)}
    return {}
