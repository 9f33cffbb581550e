from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Trictrac"

    def ready(self) -> None:
        """Tell the work list what each kind of job does, and the cache what to watch."""
        from games.derived import refresh, reviews
        from games.editor import repairs
        from games.http import caching
        from games.intake import baseline, reading
        from games.jobs import runner
        from games.models import Job
        from games.replay import rollouts
        from games.stats import ratings

        runner.register(Job.Kind.READ, _("Read a file"), reading.read_uploads)
        runner.register(Job.Kind.REPAIR, _("Look for repairs"), repairs.search)
        runner.register(Job.Kind.SIMULATE, _("Simulate games"), baseline.simulate)
        runner.register(Job.Kind.ASKED_REVIEW, _("Review a game"), reviews.answer)
        runner.register(Job.Kind.ROLLOUT, _("Play out a turn"), rollouts.run)
        runner.register(Job.Kind.RATE, _("Compute the ratings"), ratings.store)
        refresh.register_jobs()
        caching.watch_the_catalogue()
