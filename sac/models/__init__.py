from sac.models.accounts import Account, Application
from sac.models.claims import Claim, ClaimAction
from sac.models.drafts import Draft
from sac.models.questions import KeptAnswer, Question
from sac.models.threads import Thread

__all__ = [
    "Account",
    "Application",
    "Claim",
    "ClaimAction",
    "Draft",
    "KeptAnswer",
    "Question",
    "Thread",
]
