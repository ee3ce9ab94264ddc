"""The runner starts this with `python -I -S`, which leaves even this folder off the import path."""

import os
import sys

sys.path.insert(0, os.path.dirname(__file__))

from qbash_sandbox import zygote

zygote.serve()
