"""`blockbook retire`."""

from argparse import ArgumentTypeError, Namespace

from blockbook.commands.editing import conclude, opened_course
from blockbook.commands.scopes import lesson_named
from blockbook.editing.changes.summary import describe
from blockbook.editing.retiring import retire


def run(options: Namespace) -> int:
    if options.successor == options.scope:
        raise ArgumentTypeError("a lesson cannot be its own successor")
    with opened_course(dry_run=options.dry_run) as course:
        successor = lesson_named(course, options.successor) if options.successor else None
        changes = retire(course, lesson_named(course, options.scope), successor)
        return conclude(changes, describe(changes), dry_run=options.dry_run)
