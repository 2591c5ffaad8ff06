"""How much of a test to run, as size.h says for C."""

import os

LONG = os.environ.get("RETICK_LONG_TESTS") == "1"
