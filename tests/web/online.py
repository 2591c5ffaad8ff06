"""usage: online.py [UNITTEST ARGUMENTS]

Runs the tests of online play, test_*.py. `./dev web --test` builds what they need, and starts this
in a new network namespace."""

import os
import pathlib
import subprocess
import sys
import unittest

# A browser offers no loopback address to its peers, and wants a default route. This leads nowhere.
NETWORK = """
link set lo up
link add name near type veth peer name far
link set near up
link set far up
address add 192.0.2.1/24 dev near
route add default via 192.0.2.2
"""

os.environ["PATH"] += ":/usr/sbin:/sbin"
if subprocess.check_output(["ip", "link", "show", "up"]):
    sys.exit("online.py needs a network namespace of its own: run ./dev web --test")
subprocess.run(["ip", "-batch", "-"], input=NETWORK, text=True, check=True)

folder = str(pathlib.Path(__file__).parent)
unittest.main(module=None, argv=[sys.argv[0], "discover", "-v", "-s", folder, *sys.argv[1:]])
