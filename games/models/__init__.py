from games.models.accounts import Invitation, Role, User, Viewer
from games.models.catalogue import Collection, Event, Player, Source
from games.models.derived import (
    Contribution,
    Description,
    Finding,
    Layout,
    Luck,
    Opening,
    OpeningTurns,
    PatternBlock,
    Rating,
    Review,
    Rollup,
    SummaryBlock,
    Tally,
    Turn,
)
from games.models.drafts import Draft, Repair
from games.models.games import (
    COUNTED,
    FEATURE_BITS,
    Game,
    GameQuerySet,
    Member,
    Revision,
    Verdict,
    Visibility,
    counted,
)
from games.models.imports import Import, ImportEntry, Upload, UploadChunk
from games.models.jobs import ChangedVerdict, Job, Revalidation, Worker
from games.models.live import LiveGame
from games.models.progress import Attempt
from games.models.rollouts import Rollout
from games.models.stamps import Stamp

__all__ = [
    "COUNTED",
    "FEATURE_BITS",
    "Attempt",
    "ChangedVerdict",
    "Collection",
    "Contribution",
    "Description",
    "Draft",
    "Event",
    "Finding",
    "Game",
    "GameQuerySet",
    "Import",
    "ImportEntry",
    "Invitation",
    "Job",
    "Layout",
    "LiveGame",
    "Luck",
    "Member",
    "Opening",
    "OpeningTurns",
    "PatternBlock",
    "Player",
    "Rating",
    "Repair",
    "Revalidation",
    "Review",
    "Revision",
    "Role",
    "Rollout",
    "Rollup",
    "Source",
    "Stamp",
    "SummaryBlock",
    "Tally",
    "Turn",
    "Upload",
    "UploadChunk",
    "User",
    "Verdict",
    "Viewer",
    "Visibility",
    "Worker",
    "counted",
]
