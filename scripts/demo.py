"""Sets everything up and starts the demo: python3 scripts/demo.py [--port PORT]"""

import os
import sys

from environment import PYTHON, install_product, run

install_product()
if os.name == "nt":
    run("-m", "companion", "demo", *sys.argv[1:])
else:
    os.execv(PYTHON, [PYTHON, "-m", "companion", "demo", *sys.argv[1:]])
