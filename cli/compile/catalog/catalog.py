"""usage: catalog.py ROOT OUTPUT DEPFILE SOURCE...

Writes the table of compile/catalog.h from the library's kernel sources and their headers.

A compiled folder gets each file under a flat name, since many firmware builds put all objects in
one folder. Its symbols become weak, so that two folders link into one firmware and share them.
"""

import json
import re
import sys
import zlib
from collections import defaultdict
from pathlib import Path

import c_source
from c_source import INCLUDE, WORD, Source
from c_types import Types

PRELUDE = "karat_prelude.h"
STACK_NOTE = """
/* Clang gives each C file this note, and GNU ld warns if only some files have it. */
#ifdef __clang__
    .section .note.GNU-stack, "", %progbits
#endif
"""

# A planner names its constants' type to KARAT_CONSTANTS, or to a KARAT_..._PLAN that passes it on.
NAMES_CONSTANTS = re.compile(r"KARAT_(?:CONSTANTS|\w*PLAN)\(([^)]*)")


class Library:
    def __init__(self, root: Path, paths: list[Path]) -> None:
        self.root = root
        self.sources: dict[Path, Source] = {}
        self.defines: dict[Path, list[str]] = {}
        self.uses: dict[Path, set[str]] = {}
        for path in paths:
            self.study(path)
        self.symbols = {symbol for symbols in self.defines.values() for symbol in symbols}

    def find(self, include: str, near: Path) -> Path | None:
        folders = (near.parent, self.root / "lib", self.root / "include")
        return next(((f / include).resolve() for f in folders if (f / include).is_file()), None)

    def includes(self, path: Path) -> list[Path]:
        found = (self.find(include, path) for include in self.sources[path].includes)
        return [header for header in found if header]

    def unit(self, path: Path, seen: dict[Path, Source]) -> dict[Path, Source]:
        """A file with all that it includes."""
        if path not in self.sources:
            self.sources[path] = c_source.read(path)
        if path not in seen:
            seen[path] = self.sources[path]
            for header in self.includes(path):
                self.unit(header, seen)
        return seen

    def study(self, path: Path) -> None:
        """Finds the symbols that a file defines, and those that its code can reach."""
        unit = self.unit(path, {}).values()
        if path.suffix == ".S":
            defined, self.uses[path] = c_source.assembly_symbols(self.sources[path])
            self.defines[path] = sorted(defined)
            return
        items = (item for source in unit for item in source.items)
        definitions = list(filter(None, map(c_source.definition, items)))
        mentions: dict[str, set[str]] = defaultdict(set)
        for name, *words in (WORD.findall(macro) for source in unit for macro in source.macros):
            mentions[name].update(words)
        for made in definitions:
            mentions[made.name] |= made.words
        reached: set[str] = set()
        pending = {made.name for made in definitions if not made.is_inline}
        while pending:
            reached |= pending
            pending = {word for name in pending for word in mentions[name]} - reached
        self.uses[path] = reached
        self.defines[path] = sorted({made.name for made in definitions
                                     if not made.is_static and made.name.startswith("karat_")})

    def flat_name(self, path: Path) -> str:
        parts = path.relative_to(self.root).parts
        if parts[0] == "cli":
            return path.name
        return "_".join(["karat", *(p for p in parts[1:] if p not in ("backends", "karat"))])

    def text(self, path: Path) -> str:
        def renamed(include: re.Match[str]) -> str:
            header = self.find(include[1] or include[2], path)
            return f'#include "{self.flat_name(header)}"' if header else include[0]

        text = re.sub(r"\.globa?l\b", ".weak", INCLUDE.sub(renamed, path.read_text()))
        top = f"/* Karat's {path.relative_to(self.root)}, as `karat compile` copies it. */\n"
        if path.suffix == ".c":
            top += f'#include "{PRELUDE}"\n'
            top += "".join(f"#pragma weak {symbol}\n" for symbol in self.defines[path])
        return f"{top}\n{text}{STACK_NOTE if path.suffix == '.S' else ''}"


def entry(name: str, needs: list[str], text: str | None = None, c_type: str = "NULL") -> str:
    listed = "".join(f'"{need}", ' for need in needs)
    literal = json.dumps(text, ensure_ascii=False).replace("??", "?\\?") if text else "NULL"
    return f'{{"{name}", (const char *const[]){{{listed}NULL}}, {literal}, {c_type}}},'


def main() -> None:
    root, output, depfile, *paths = (Path(argument).resolve() for argument in sys.argv[1:])
    as_they_are = [path for path in paths if path.parent.name in ("firmware", "templates")]
    library = Library(root, [path for path in paths if path not in as_they_are])
    rows, version = [entry(path.name, [], path.read_text()) for path in as_they_are], 0
    for path in sorted(library.sources):
        name, text = library.flat_name(path), library.text(path)
        symbols = sorted(library.uses.get(path, set()) & library.symbols)
        rows.append(entry(name, [*map(library.flat_name, library.includes(path)), *symbols], text))
        version = zlib.crc32(text.encode(), version)
    # Several files may define a symbol, each for other cores.
    for symbol in sorted(library.symbols):
        homes = [path for path, defined in library.defines.items() if symbol in defined]
        rows.append(entry(symbol, [library.flat_name(path) for path in homes]))

    planners = sorted((root / "lib").rglob("*.[ch]"))
    types = Types([source for path, source in library.sources.items() if path.suffix == ".h"])
    asked = {word for path in planners for arguments in NAMES_CONSTANTS.findall(path.read_text())
             for word in WORD.findall(arguments)}
    headers = {name: types.header[name] for name in sorted(asked & set(types.header))}
    rows += [entry(name, [library.flat_name(header)], c_type=types.describe(name))
             for name, header in headers.items()]

    includes = [f'#include "{header}"' for header in ("compile/catalog.h", *headers.values())]
    output.write_text("\n".join([*includes, "const catalog_entry catalog[] = {", *rows, "{0}};",
                                 f"const uint32_t catalog_version = {version >> 1};\n"]))
    read = (str(path).replace(" ", "\\ ") for path in {*library.sources, *planners})
    depfile.write_text(f"{sys.argv[2]}: {' '.join(sorted(read))}\n")


if __name__ == "__main__":
    main()
