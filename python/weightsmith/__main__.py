"""`python -m weightsmith`, for where the command is not on the PATH."""

import os
import subprocess
import sys

from ._command import executable

if sys.platform == "win32":
    sys.exit(subprocess.call([executable(), *sys.argv[1:]]))
else:
    os.execv(executable(), ["weightsmith", *sys.argv[1:]])
