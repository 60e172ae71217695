"""`blockbook import`."""

from argparse import Namespace

from blockbook.commands.editing import conclude, opened_course, refuse_absent
from blockbook.editing.difference import describe
from blockbook.editing.importing import plan, read_incoming
from blockbook.editing.receipts import record_import


def run(options: Namespace) -> int:
    refuse_absent(options.files)
    with opened_course(dry_run=options.dry_run) as course:
        incoming = read_incoming(options.files)
        revision, kept = plan(course, incoming), list[str]()
        while options.keep_local and revision.conflicts:
            kept += revision.conflicts
            # Planning rewrites the drafts' image addresses, so they are read again.
            incoming = read_incoming(options.files).without(set(kept))
            revision = plan(course, incoming)
        if options.overwrite:
            revision.conflicts.clear()
        summary = describe(revision) + "".join(f"{scope}: kept as it is here\n" for scope in kept)
        status = conclude(revision, summary, dry_run=options.dry_run)
        if status == 0 and not options.dry_run:
            for draft in incoming.drafts:
                record_import(revision.course, draft)
        return status
