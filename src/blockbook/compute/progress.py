"""The progress of a computation, on standard error."""

import sys
from typing import Any


class Progress:
    """A bar that appears only once there is something to wait for."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._bar: Any = None

    def show(self, done: int, label: str) -> None:
        if self._bar is None:
            from tqdm import tqdm  # A warm build is spared the import.

            tqdm.monitor_interval = 0  # Its thread would keep later pools from forking.
            # A log gets a line now and then, where a terminal gets a moving bar.
            interval = 0.1 if sys.stderr.isatty() else 10
            self._bar = tqdm(
                desc="Computing", total=self._total, initial=done, mininterval=interval, leave=False
            )
        self._bar.set_postfix_str(label, refresh=False)
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
