"""The same as `adversarial-nli reproduce`."""

import sys

from adversarial_nli.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["reproduce", *sys.argv[1:]]))
