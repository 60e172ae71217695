"""`blockbook rename`."""

from argparse import ArgumentTypeError, Namespace

from blockbook.commands.editing import conclude, opened_course
from blockbook.commands.scopes import lesson_named
from blockbook.editing.retiring import rename
from blockbook.findings import show
from blockbook.format import names


def run(options: Namespace) -> int:
    if not names.is_safe_scope(options.new):
        raise ArgumentTypeError(f"{show(options.new)} is unsafe in a path. {names.RULE}")
    with opened_course(dry_run=options.dry_run) as course:
        changes = rename(course, lesson_named(course, options.scope), options.new)
        summary = f"{options.scope}: renamed to {options.new}\n"
        return conclude(changes, summary, dry_run=options.dry_run)
