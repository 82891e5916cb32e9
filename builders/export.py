"""The same as `adversarial-nli export`."""

import sys

from adversarial_nli.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["export", *sys.argv[1:]]))
