"""The optional laws that a record may name in its `Rules` tag."""

from collections.abc import Iterable

RENCONTRE = "rencontre"
MARGOT = "margot"
PILE_DE_MISERE = "pile-de-misere"
SORTIE_2013 = "sortie-2013"
OLD_CONSOLATION = "consolation-4-6"
# Stored statistics number the options by their place here, so a new one goes last.
OPTIONS = (RENCONTRE, MARGOT, PILE_DE_MISERE, SORTIE_2013, OLD_CONSOLATION)

Rules = frozenset[str]
ORDINARY: Rules = frozenset()


def rules_named(names: str | Iterable[str]) -> Rules:
    """Check option names, given as a collection or separated by spaces."""
    rules = frozenset(names.split() if isinstance(names, str) else names)
    if unknown := sorted(rules.difference(OPTIONS)):
        raise ValueError(f"“{unknown[0]}” is not an option. The options are {', '.join(OPTIONS)}.")
    return rules
