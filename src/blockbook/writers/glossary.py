"""The glossary's page: its terms, lesson by lesson."""

from blockbook.format.addresses import GLOSSARY_PAGE
from blockbook.format.glossary import term_anchor
from blockbook.format.lookup import Catalog
from blockbook.words import words_for
from blockbook.writers.page import Page
from blockbook.writers.search import Passage, search_entry
from blockbook.writers.templating import render


def glossary_page(catalog: Catalog) -> Page:
    project, terms = catalog.course.project, catalog.addresses.terms
    title, intro = (words_for(project.language)[it] for it in ("glossary", "glossary_intro"))
    groups = [
        (f"lesson-{term_anchor(lesson.scope)}", lesson, [(term_anchor(it.name), it) for it in own])
        for lesson, own in catalog.terms.items()
    ]
    html = render(project, "glossary.html", GLOSSARY_PAGE, title=title, intro=intro, groups=groups)
    entries = (Passage(anchor, " · ".join(it.names), is_minor=True) for anchor, it in terms.items())
    return Page(
        "index",
        GLOSSARY_PAGE,
        title,
        html.encode(),
        headings=[(2, anchor, lesson.title) for anchor, lesson, _ in groups],
        search=search_entry(GLOSSARY_PAGE, title, [Passage("", intro), *entries]),
        description=intro,
        fragments=[it.place.id for it in terms.values()],
    )
