"""What an account has done of the course, the drills and the library's exercises."""

from django.db import models

from games.models.accounts import User


class Attempt(models.Model):
    """All that is kept of a user's answers to one question. games.study.progress names them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    question = models.CharField(max_length=60)
    solved = models.BooleanField(default=False)
    at_first_try = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "question"], name="one_attempt_a_question")
        ]

    def __str__(self) -> str:
        return f"Attempt of user {self.user_id} at {self.question}"
