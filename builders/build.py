"""The same as `adversarial-nli build`."""

import sys

from adversarial_nli.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["build", *sys.argv[1:]]))
