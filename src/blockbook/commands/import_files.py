"""`blockbook import`."""

from argparse import Namespace

from blockbook.commands.editing import conclude, opened_course, refuse_absent
from blockbook.editing.changes.summary import describe
from blockbook.editing.importing.known_files import record_import
from blockbook.editing.importing.plan import plan, read_incoming


def run(options: Namespace) -> int:
    refuse_absent(options.files)
    with opened_course(dry_run=options.dry_run) as course:
        incoming = read_incoming(options.files)
        changes, kept = plan(course, incoming), list[str]()
        while options.keep_local and changes.conflicts:
            kept += changes.conflicts
            # Planning rewrites the drafts' image addresses, so they are read again.
            incoming = read_incoming(options.files).without(set(kept))
            changes = plan(course, incoming)
        if options.overwrite:
            changes.conflicts.clear()
        summary = describe(changes) + "".join(f"{scope}: kept as it is here\n" for scope in kept)
        status = conclude(changes, summary, dry_run=options.dry_run)
        if status == 0 and not options.dry_run:
            for draft in incoming.drafts:
                record_import(changes.course, draft)
        return status
