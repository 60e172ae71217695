"""`blockbook import`."""

from argparse import Namespace

from blockbook.commands.editing import conclude, opened_course
from blockbook.editing.changes.summary import describe
from blockbook.editing.importing.plan import plan


def run(options: Namespace) -> int:
    with opened_course(dry_run=options.dry_run) as course:
        changes, kept = plan(course, options.files), list[str]()
        while options.keep_local and changes.conflicts:
            kept += changes.conflicts
            changes = plan(course, options.files, without=kept)
        if options.overwrite:
            changes.conflicts.clear()
        summary = describe(changes) + "".join(f"{scope}: kept as it is here\n" for scope in kept)
        return conclude(changes, summary, dry_run=options.dry_run)
