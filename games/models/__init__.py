from games.models.accounts import Invitation, Role, User, Viewer
from games.models.catalogue import Collection, Event, Player, Source
from games.models.derived import Description, Finding, Luck, Opening, Rollup, Tally, Turn
from games.models.drafts import Draft, Repair
from games.models.games import Game, GameQuerySet, Revision, Verdict, Visibility
from games.models.imports import Import, ImportEntry, Upload, UploadChunk
from games.models.jobs import Change, Job, Revalidation, Worker

__all__ = [
    "Change",
    "Collection",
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
    "Luck",
    "Opening",
    "Player",
    "Repair",
    "Revalidation",
    "Revision",
    "Role",
    "Rollup",
    "Source",
    "Tally",
    "Turn",
    "Upload",
    "UploadChunk",
    "User",
    "Verdict",
    "Viewer",
    "Visibility",
    "Worker",
]
