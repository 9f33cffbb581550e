"""What a backup holds: all that cannot be derived. docs/backups.md describes the format.

These names are the format. If a model changes, map its fields to them or raise VERSION.
"""

from typing import NamedTuple

from django.db.models import Model
from rest_framework.authtoken.models import Token

from games import models

FORMAT, VERSION = "trictrac-backup", 3
MANIFEST = "manifest.json"


class Part(NamedTuple):
    name: str
    model: type[Model]
    columns: str
    # An earlier version lacks these, and they take their defaults.
    since_version_2: str = ""
    since_version_3: str = ""

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    @property
    def fields(self) -> list[str]:
        return f"{self.columns} {self.since_version_2} {self.since_version_3}".split()

    def in_version(self, version: int) -> "Part":
        """Return the part as a backup of that version has it, which may be with no field at all."""
        return self._replace(
            since_version_2=self.since_version_2 if version >= 2 else "",
            since_version_3=self.since_version_3 if version >= 3 else "",
        )


PARTS = (
    Part(
        "users",
        models.User,
        "id username password role email first_name last_name is_active is_staff is_superuser "
        "date_joined last_login",
        since_version_3="player_id",
    ),
    Part("tokens", Token, "key user_id created"),
    Part("players", models.Player, "id name folded notes alias_of_id"),
    Part("events", models.Event, "id name folded notes", "alias_of_id", "trous_to_win"),
    Part(
        "sources",
        models.Source,
        "id name folded notes author title edition year facsimile",
        "alias_of_id",
    ),
    Part("collections", models.Collection, "id name notes owner_id", "library_key"),
    Part(
        "games",
        models.Game,
        "id owner_id visibility revision copy_of_id baseline created deleted",
        "deleted_by_id library_key",
    ),
    Part("collected", models.Member, "id game_id collection_id", "place chapter"),
    Part(
        "imports",
        models.Import,
        "id owner_id origin visibility collection_id transcriber licence replaces_id base_revision "
        "created",
        "held",
        since_version_3="undone",
    ),
    Part(
        "uploads",
        models.Upload,
        "id batch_id name size encoding games_found games_read skipped done error",
        "digest choices remarks",
    ),
    Part("chunks", models.UploadChunk, "id upload_id index data"),
    Part(
        "revisions",
        models.Revision,
        "id game_id number digest uncredited_digest author_id note created upload_id lines text",
        since_version_3="reading",
    ),
    Part("entries", models.ImportEntry, "id upload_id line game_id outcome", "revision"),
    Part(
        "drafts",
        models.Draft,
        "id owner_id game_id base_revision text version saved",
        "form closed batch_id",
    ),
    Part(
        "live_games",
        models.LiveGame,
        "",
        since_version_3="id key version created changed private host level invitation "
        "white_name white_user_id white_secret_hash black_name black_user_id black_secret_hash "
        "state to_act take_back_asked_by rematch_offered_by rematch_key batch_id",
    ),
    Part(
        "rollouts",
        models.Rollout,
        "",
        since_version_3="id game_id question revision index asked_by_id created trials done "
        "choices",
    ),
    Part("attempts", models.Attempt, "", since_version_3="id user_id question solved at_first_try"),
)


def parts_of(version: int) -> list[Part]:
    """Return the parts that a backup of this version holds."""
    return [older for part in PARTS if (older := part.in_version(version)).fields]
