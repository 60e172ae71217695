"""The templates of the parts of a page that we add to its text."""

from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any

from jinja2 import BytecodeCache, Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket

from blockbook.compute.cache import Cache
from blockbook.format.addresses import relative_url
from blockbook.project import Project
from blockbook.words import words_for


def render(project: Project, name: str, origin: str, /, **values: Any) -> str:
    """Render a template for the page at `origin`, to which its `url()` is relative."""
    template = _environment(project).get_template(name)
    return template.render(url=partial(relative_url, origin), **values)


class CachedTemplates(BytecodeCache):
    """Compiling them would be a tenth of a build after one edit."""

    def __init__(self, project: Project) -> None:
        self._cache = Cache(project)

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._cache.load(f"template-{bucket.checksum}") or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.store(f"template-{bucket.checksum}", bucket.bytecode_to_string())


@lru_cache(maxsize=1)
def _environment(project: Project) -> Environment:
    environment = Environment(
        loader=PackageLoader("blockbook.writers"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=CachedTemplates(project),
    )
    environment.globals["words"] = SimpleNamespace(**words_for(project.language))
    return environment
