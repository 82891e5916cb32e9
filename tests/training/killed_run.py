"""`killed_run.py N ARGUMENTS`: the command line, killed outright as update N is due."""

import os
import signal
import sys
from itertools import count

from adversarial_nli.cli.main import main
from adversarial_nli.training.learner import Learner

updates, update = count(1), Learner.update


def update_or_die(*arguments):
    if next(updates) == int(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)
    return update(*arguments)


Learner.update = update_or_die
main(sys.argv[2:])
