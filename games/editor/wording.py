"""The words of the editor's page that its template does not hold."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.labels.titles import KIND_TITLES, OPTION_TITLES, RESULTS


def script_words() -> dict[str, str]:
    """What the editor's scripts say."""
    return {
        "saved": _("Draft saved"),
        "saving": _("Saving…"),
        "offline": _("No connection: saved in this browser"),
        "signedOut": _(
            "Signed out: your work is saved in this browser. To go on, sign in to the same "
            "account in another tab."
        ),
        "unreachable": _(
            "The server cannot be reached. What you enter is kept in this browser, and will be "
            "sent when the connection is back."
        ),
        "playsMustWait": _(
            "The server cannot be reached, so the checkers cannot be moved yet. You can go on "
            "entering the dice: they will wait here, in order."
        ),
        "twoDigits": _("Begin with the two dice, such as 65."),
        "noSuchPlay": _(
            "That play is against the rules. If the book really prints it, finish typing it and "
            "we will record it as a fault."
        ),
        "noSuchTurn": _("There is no turn here yet. Enter the turn first."),
        "leaves": _("leaves"),
        "end": _("end"),
        "omitted": _("the source omits the play"),
        "asTyped": _("record it as printed: the replay will stop here"),
        "fausseCase": _("record a fausse case: a wrong play that was allowed to stand"),
        "unfinished": _("The turn that you are entering is not complete. Finish it, or clear it."),
        "mendFirst": _("The field outlined in red was refused. Correct it or remove it first."),
        "waitingTurn": _("A turn that is not yet in the text"),
        "sending": _("Waiting for the server…"),
        "looking": _("You are looking at turn %(number)s."),
        "replaceOrAdd": _("Does this throw replace turn %(number)s, or is it a new turn?"),
        "replacing": _("What you enter now replaces turn %(number)s."),
        "replace": _("Replace turn %(number)s"),
        "correct": _("Correct turn %(number)s"),
        "goToEnd": _("Go to the end"),
        "addAtEnd": _("Add it at the end"),
        "merged": _("Your draft now holds both sets of changes. It is not published yet."),
        "mergedBadly": _(
            "Your draft now holds both sets of changes. It has a new fault, so check the game "
            "below before you publish it."
        ),
        "discard": _("Discard this draft for good?"),
        "remove": _("Remove"),
        "goOn": _("Continue this variation"),
        "promote": _("Make it the main line"),
        "done": _("Back to the game"),
        "addVariation": _("Add a variation to turn"),
        "inVariation": _("The turns that you enter go into this variation."),
        "line": _("line"),
        "turn": _("turn"),
        "noPosition": _(
            "The game cannot be replayed this far, so we cannot offer plays. Type the play in "
            "full, such as 1-7 1-6."
        ),
    }


def judgements() -> dict[str, str]:
    """What each sign after a play means."""
    return {
        "!!": _("an excellent play"),
        "!": _("a good play"),
        "!?": _("an interesting play"),
        "?!": _("a doubtful play"),
        "?": _("a poor play"),
        "??": _("a very poor play"),
    }


def tag_hints() -> dict[str, str]:
    """What to type in the field of a tag, where its title does not make that plain."""
    return {
        "Kind": _("Leave it empty for an ordinary game."),
        "Date": _("Such as 1738, 1738-05-12 or c. 1750."),
        "Transcription": _("Who transcribed the game."),
        "Result": _("The winner’s colour. It is only needed if the game stops early."),
        "Termination": _("Why the game stops early, such as “resigned”."),
        "Throws": _("Leave it empty, unless an author chose the dice."),
        "Rules": _("Any old jans or other optional rules, with spaces between."),
        "Variant": _("Leave it empty, unless this is one marqué of a partie à écrire."),
        "Match": _("Give the same name to all the marqués of one partie à écrire."),
        "Position": _("The starting position. “Set up a position” fills it in."),
        "Score": _("Trous/points of White, then Black, at the start: 2/10 4/0."),
        "Diagram": _("A book’s starting position, in the book’s numbering."),
        "Thrower": _("For a position that has no turn."),
        "Chances": _("The book’s count. “hit 20; fill 11” means that 20 throws hit and 11 fill."),
        "Final": _("Trous of White, then Black, if only the result is known: 12-7."),
    }


def tag_choices() -> dict[str, Mapping[str, object]]:
    """The values that some tags take, each with what it means in the reader's language."""
    return {
        "Result": {
            "*": RESULTS["unfinished"],
            "White": RESULTS["white"],
            "Black": RESULTS["black"],
            "Refait": RESULTS["refait"],
        },
        "Kind": KIND_TITLES,
        "Throws": {"composed": _("Dice chosen by the author")},
        "Rules": OPTION_TITLES,
        "Variant": {"ordinaire": _("Ordinary game"), "a-ecrire": _("Partie à écrire")},
    }
