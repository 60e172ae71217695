"""The site's folder. A build writes elsewhere, and only a finished one is moved in.

The folder itself stays, with its mode, its mount and others' hidden files. So do the files that
have not changed, which are then not written at all.
"""

import filecmp
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from blockbook.compute.cache import Cache
from blockbook.digests import digest_of
from blockbook.findings import CourseError, Finding
from blockbook.format.addresses import ASSETS
from blockbook.format.files import signature, write_bytes
from blockbook.format.names import for_system
from blockbook.project import Project

# Within the site, so that each file is put in place in one step on any file system.
_ARRIVING = ".blockbook-next"
_SIGNS_OF_A_SITE = (ASSETS, _ARRIVING)
_OF_A_NEW_FOLDER = ("CNAME", "lost+found")


class Output:
    def __init__(self, project: Project, site: Path, *, is_dirty: bool = False) -> None:
        """A dirty build leaves the files that others have put in the site."""
        self.site, self.staging = site.resolve(), project.cache_dir.with_name("next")
        self._is_dirty = is_dirty
        self._refuse_other_uses(project)
        self._name = f"site-{digest_of(os.fsencode(self.site))}"
        # By path: each file's digest and its signature on disk, when it was last put there.
        self._earlier: dict[str, tuple[str, object]] = {}
        # What the last build wrote besides, by the system's names.
        self._others: set[str] = set()
        self._is_shared = False
        # Those that this process has staged a file in.
        self._folders: set[str] = set()
        self.declared: dict[str, str] = {}
        self._site, self._staging = f"{self.site}/", f"{self.staging}/"

    def recall(self, cache: Cache, *, is_shared: bool) -> None:
        """Others may change or remove any file of a shared build, so no digest is trusted."""
        self._earlier, self._others = cache.load(self._name) or ({}, set())
        self._is_shared = is_shared

    def has(self, file: tuple[str, str]) -> bool:
        """Whether the site holds a path with this digest, and nobody has changed it there."""
        path, digest = file
        earlier = None if self._is_shared else self._earlier.get(path)
        return bool(earlier) and earlier == (digest, signature(self._site + for_system(path)))

    def stage(self, path: str, content: bytes | Path, digest: str) -> None:
        """Any process may. The one that publishes must also declare the file."""
        if not self.has((path, digest)):
            target = self._staging + for_system(path)
            if (folder := target.rpartition("/")[0]) not in self._folders:
                Path(folder).mkdir(parents=True, exist_ok=True)
                self._folders.add(folder)
            if isinstance(content, Path):
                shutil.copyfile(content, target)
            else:
                write_bytes(target, content)

    def declare(self, digests: Mapping[str, str]) -> None:
        """Files that belong to the site, whether they were staged or are there already."""
        self.declared.update(digests)

    def add(self, files: Mapping[str, bytes | Path]) -> None:
        for path, content in files.items():
            data = content if isinstance(content, bytes) else repr(signature(str(content))).encode()
            self.declared[path] = digest_of(data)
            self.stage(path, content, self.declared[path])

    def publish(self, cache: Cache) -> None:
        arriving, staged = self.site / _ARRIVING, set(_files(self._staging))
        declared = {} if self._is_shared else self.declared
        names = set(map(for_system, declared))
        self.site.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(arriving, ignore_errors=True)
        try:
            shutil.move(self.staging, arriving)
            self._remove_all_but(staged | names)
            _merge(f"{arriving}/", self._site)
        finally:
            shutil.rmtree(arriving, ignore_errors=True)
        now = {
            path: (digest, signature(self._site + name))
            if (name := for_system(path)) in staged or path not in self._earlier
            else self._earlier[path]
            for path, digest in declared.items()
        }
        cache.store(self._name, (now, staged - names))

    def _remove_all_but(self, wanted: set[str]) -> None:
        ours = ("course/", f"{ASSETS}/")
        hidden = (it for it in self._others if it.startswith(".") and (self.site / it).is_file())
        for name in {*_files(self._site, spared=(".", "lost+found")), *hidden} - wanted:
            is_ours = name.startswith(ours) or name in self._earlier or name in self._others
            if is_ours or not self._is_dirty:
                (self.site / name).unlink()
                with suppress(OSError):
                    for folder in Path(name).parents[:-1]:
                        (self.site / folder).rmdir()

    def _refuse_other_uses(self, project: Project) -> None:
        own = [project.blocks_dir, project.lessons_dir, project.docs_dir]
        own += [project.cache_dir, self.staging]
        own += [project.source_dir / project.package] if project.package else []
        around = [it for it in own if self.site.is_relative_to(it.resolve())]
        own[:0] = project.root, project.source_dir
        within = [it for it in own if it.resolve().is_relative_to(self.site)]
        names = sorted(it.name for it in self.site.glob("[!.]*") if it.name not in _OF_A_NEW_FOLDER)
        is_site = any((self.site / sign).exists() for sign in _SIGNS_OF_A_SITE)
        if around or within:
            cause = f"overlaps {[*around, *within][0].name}/"
        elif self.site.is_file() or (names and not is_site):
            cause = f"holds what Blockbook did not build, such as {[*names, self.site.name][0]}"
        else:
            return
        message = f"the site's folder {cause}, and a build would delete what is there"
        mend = "Give `site_dir` or `-d` a folder of its own, such as build/site."
        raise CourseError(Finding("write", self.site, message, mend))


def _files(folder: str, inner: str = "", spared: tuple[str, ...] = ()) -> Iterator[str]:
    """Paths within a folder, less what stands at its top and starts like one of `spared`."""
    with os.scandir(folder + inner) as entries:
        for entry in (it for it in entries if not it.name.startswith(spared)):
            if entry.is_dir(follow_symlinks=False):
                yield from _files(folder, f"{inner}{entry.name}/")
            else:
                yield inner + entry.name


def _merge(source: str, target: str) -> None:
    """An equal file is left as it is, and keeps its date for uploaders."""
    for name in sorted(os.listdir(source)):  # noqa: PTH208
        new, old = Path(source + name), Path(target + name)
        if new.is_dir() and old.is_dir():
            _merge(f"{new}/", f"{old}/")
        elif not (old.is_file() and filecmp.cmp(new, old, shallow=False)):
            if old.is_dir():
                shutil.rmtree(old)
            elif new.is_dir():
                old.unlink(missing_ok=True)
            new.replace(old)
    filecmp.clear_cache()
