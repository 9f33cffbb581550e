"""Three accounts use the services in any order.

No secret is shown, and no accepted text is lost.
"""

import re
from contextlib import suppress
from io import BytesIO

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.archive import copies, revisions
from games.catalogue import aliases
from games.editor import drafts
from games.errors import Refusal
from games.intake import uploads
from games.models import Draft, Game, Import, Player, Revision, Role
from games.operations import verification
from tests.games.conftest import Visitor, work
from tests.samples import opening

WHO, ANY = st.integers(0, 2), st.integers(0, 11)
VISIBILITY = st.sampled_from(["public", "private"])
PAGES = ["/games/export.ttn", "/api/v1/players/", "/api/v1/sources/"]


def pick(rows, n):
    rows = list(rows.order_by("pk"))
    return rows[n % len(rows)] if rows else None


class Archive(RuleBasedStateMachine):
    """Each text has a word of its own. `homes` says which game, or copy of a new one, it is of."""

    def __init__(self):
        super().__init__()
        self.start = transaction.savepoint()
        self.people = [Visitor("ann"), Visitor("bob"), Visitor("eve", Role.EDITOR)]
        self.texts, self.accepted, self.homes = 0, set(), {}
        self.wishes, self.saved = {}, {}

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    def new_text(self):
        self.texts += 1
        word = f"Secret{self.texts}x"
        return word, opening(9, word, Source=word)

    def own_game(self, who, n):
        return pick(Game.objects.editable_by(self.people[who].user), n)

    def note_new_game(self, word, visibility):
        work()
        game = Game.objects.get(white=word)
        self.homes[word], self.wishes[game.pk] = game.pk, visibility
        self.accepted.add(word)

    @initialize()
    def begin(self):
        self.send(0, "private")
        self.open_copy(0, 0, of_game=True)

    @rule(who=WHO, visibility=VISIBILITY)
    def send(self, who, visibility):
        word, text = self.new_text()
        batch = Import(owner=self.people[who].user, visibility=visibility)
        uploads.receive(batch, [("game", BytesIO(text.encode()))])
        self.note_new_game(word, visibility)

    @rule(who=WHO, n=ANY, of_game=st.booleans())
    def open_copy(self, who, n, of_game):
        user, game = self.people[who].user, self.own_game(who, n)
        self.write_into(drafts.of_game(game, user) if game and of_game else user.drafts.create(), 0)

    @rule(n=ANY, behind=st.integers(0, 1))
    def type_in_a_tab(self, n, behind):
        self.write_into(pick(Draft.objects.all(), n), behind)

    def write_into(self, draft, behind):
        word, text = self.new_text()
        try:
            drafts.save(draft, text, draft.version - behind)
        except Refusal:
            draft = drafts.branch(draft, text, {})
        self.saved[draft.pk] = word

    @rule(n=ANY, visibility=VISIBILITY, overrule=st.booleans())
    def publish(self, n, visibility, overrule):
        if draft := pick(Draft.objects.filter(pk__in=self.saved), n):
            with suppress(Refusal):
                base = draft.game.revision if overrule and draft.game else None
                drafts.publish(draft, visibility, base_revision=base)
                word = self.saved.pop(draft.pk)
                self.note_new_game(word, self.wishes[draft.game_id] if draft.game else visibility)

    @rule(who=WHO, n=ANY, visibility=VISIBILITY)
    def show_or_hide(self, who, n, visibility):
        if game := self.own_game(who, n):
            revisions.set_visibility(game, visibility)
            self.wishes[game.pk] = visibility

    @rule(who=WHO, n=ANY, deleted=st.booleans())
    def delete_or_restore(self, who, n, deleted):
        if game := self.own_game(who, n):
            with suppress(Refusal):
                revisions.set_deleted(game, deleted, self.people[who].user)

    @rule(who=WHO, n=ANY, other=ANY)
    def link(self, who, n, other):
        if game := self.own_game(who, n):
            with suppress(Refusal):
                copies.link(game, pick(Game.objects.visible_to(self.people[who].user), other))

    @rule(n=ANY, other=ANY)
    def merge(self, n, other):
        with suppress(Refusal):
            aliases.merge(pick(Player.objects.all(), n), pick(Player.objects.all(), other))

    @invariant()
    def no_stranger_sees_a_private_text(self):
        games = Game.objects.in_bulk()
        bob = self.people[1]
        allowed = {
            word
            for word, pk in self.homes.items()
            if not games[pk].deleted
            and (self.wishes[pk] == "public" or games[pk].owner == bob.user)
        }
        pages = [
            *PAGES,
            *(f"/api/v1/games/{pk}/{part}" for pk in games for part in ("", "copies/")),
        ]
        shown = " ".join(bob.get(page).getvalue().decode() for page in pages)
        assert set(re.findall(r"Secret\d+x", shown)) <= allowed

    @invariant()
    def no_accepted_text_is_lost(self):
        kept = " ".join(Revision.objects.values_list("text", flat=True))
        assert self.accepted <= set(re.findall(r"Secret\d+x", kept))
        assert all(word in Draft.objects.get(pk=pk).text for pk, word in self.saved.items())
        assert verification.check_sums() == []


@pytest.mark.slow
def test_any_use_by_three_accounts_keeps_secrets_and_texts():
    quick = settings(
        max_examples=4,
        stateful_step_count=12,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Archive, settings=quick)
