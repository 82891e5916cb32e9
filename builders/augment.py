"""The same as `adversarial-nli augment`."""

import sys

from adversarial_nli.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["augment", *sys.argv[1:]]))
