"""Python runs this as it starts, in each process that a job starts, so that its reads count too."""

import contextlib
import os
import sys
from importlib import import_module
from pathlib import Path

# The system's own module of this name still has its turn.
sys.path[:] = [entry for entry in sys.path if entry != str(Path(__file__).parent)]
_this = sys.modules.pop(__name__)
with contextlib.suppress(ImportError):
    import_module(__name__)
sys.modules.setdefault(__name__, _this)

with contextlib.suppress(ImportError, KeyError):  # Another installation of Python, or no job.
    from blockbook.compute.worker.isolation import Session

    Session(Path(os.environ["BLOCKBOOK_JOB"])).follow()
