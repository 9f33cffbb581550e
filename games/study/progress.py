"""An account's progress: which questions it has solved, and which at the first try.

A visitor's is kept by his browser alone. js/study/progress.js hands it over when he signs in,
and reports each later answer. The same answer may be reported any number of times.
"""

import re

from django.db import transaction
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.errors import Forbidden, Refusal
from games.models import Attempt, User

# An exercise goes by its game's number. A mistake adds the place of its turn in the game.
_QUESTION = re.compile(r"[0-9]{1,19}|step-[a-z-]{1,40}|mistake-[0-9]{1,19}-[0-9]{1,6}")
# From the worst to the best.
MISSED, SOLVED, AT_FIRST_TRY = OUTCOMES = ("missed", "solved", "first")
MOST_QUESTIONS = 20_000


@never_cache
@require_http_methods(["GET", "POST"])
def progress(request: HttpRequest) -> JsonResponse:
    """Record the outcomes that are posted, each under its question, and return all of them."""
    if not isinstance(request.user, User):
        raise Forbidden(_("Sign in to keep your progress in your account."))
    if request.POST:
        record(request.user, request.POST.dict())
    return JsonResponse(outcomes(request.user))


def outcomes(user: User) -> dict[str, str]:
    rows = Attempt.objects.filter(user=user).values_list("question", "solved", "at_first_try")
    return {
        question: AT_FIRST_TRY if at_first_try else SOLVED if solved else MISSED
        for question, solved, at_first_try in rows
    }


def record(user: User, reported: dict[str, str]) -> None:
    """Only the first report of a question can be a first try, and nothing unsolves it.

    Raises Refusal, and records nothing, if a report is malformed or the account has too many.
    """
    for question, outcome in reported.items():
        if not _QUESTION.fullmatch(question) or outcome not in OUTCOMES:
            raise Refusal(_("“%(name)s” is not a question’s result.") % {"name": question[:60]})
    attempts = Attempt.objects.filter(user=user)
    new = [
        Attempt(user=user, question=question, at_first_try=outcome == AT_FIRST_TRY)
        for question, outcome in reported.items()
    ]
    solved = [question for question, outcome in reported.items() if outcome != MISSED]
    with transaction.atomic():
        Attempt.objects.bulk_create(new, ignore_conflicts=True)
        attempts.filter(question__in=solved).update(solved=True)
        if attempts.count() > MOST_QUESTIONS:
            raise Refusal(_("This account cannot keep the results of any more questions."))
