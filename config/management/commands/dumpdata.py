import os
import subprocess
import sys

from django.core.management.commands import dumpdata


class Command(dumpdata.Command):
    """Django would write in Windows' code page, although `loaddata` reads only UTF-8."""

    def run_from_argv(self, argv: list[str]) -> None:
        if sys.flags.utf8_mode:
            super().run_from_argv(argv)
            return
        # Only a new process can be given another default encoding.
        command = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
        sys.exit(subprocess.call(command, env=environment))  # noqa: S603
