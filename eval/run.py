"""The same as `adversarial-nli run`."""

import sys

from adversarial_nli.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["run", *sys.argv[1:]]))
