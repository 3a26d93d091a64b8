"""Reads as much of the library's C as the catalog needs: what a file includes, defines and uses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

COMMENT_OR_TEXT = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL)
INCLUDE = re.compile(r'^#\s*include\s*(?:"([^"]+)"|<(karat/[^>]+)>)', re.MULTILINE)
WORD = re.compile(r"[A-Za-z_]\w*")
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)|_Alignas\s*\([^()]*\)")
MACRO_CALL = re.compile(r"[A-Z][A-Z0-9_]*\(\s*(\w+)")
STATIC = {"static", "KARAT_INLINE"}
INLINE = {"inline", "KARAT_INLINE"}

# These are 0 in a compiled folder, so the lines behind them need no file.
ABSENT = {"KARAT_HOSTED", "KARAT_HAVE_X86", "KARAT_HAVE_NEON", "KARAT_HAVE_ARMV7EM", "_OPENMP",
          "__AVX512F__", "__AVX2__", "__aarch64__"}


@dataclass
class Source:
    path: Path
    includes: list[str] = field(default_factory=list)
    macros: list[str] = field(default_factory=list)
    """Each as its name and its body."""
    items: list[str] = field(default_factory=list)
    """Its top-level declarations and definitions; for assembly, its lines."""


def live_lines(text: str) -> Iterator[str]:
    """Leaves out what `#if NAME` and its kin hide when NAME is absent; other branches all stay."""
    hidden: list[bool] = []
    for line in text.split("\n"):
        directive = re.match(r"#\s*(if|ifdef|ifndef|elif|else|endif)\b(.*)", line)
        if not directive:
            if not any(hidden):
                yield line
            continue
        word, condition = directive.groups()
        if word in ("elif", "else", "endif"):
            hidden.pop()
        if word != "endif":
            name = re.sub(r"defined|[()\s]", "", condition)
            hidden.append(word != "ifndef" and name in ABSENT)


def split_items(text: str) -> list[str]:
    """Cuts C at each top-level semicolon, function body and line that only calls a macro."""
    items, start, depth, is_body = [], 0, 0, False
    for mark in re.finditer(r"[{}();]", text):
        if mark[0] == "{" and depth == 0:
            is_body = text[start:mark.start()].rstrip().endswith(")")
        depth += (mark[0] in "{(") - (mark[0] in "})")
        if depth > 0:
            continue
        item = text[start:mark.end()].strip()
        is_call = text.startswith(")\n", mark.start()) and MACRO_CALL.match(item)
        if mark[0] == ";" or (mark[0] == "}" and is_body) or is_call:
            items.append(item)
            start = mark.end()
    return items


def read(path: Path) -> Source:
    text = COMMENT_OR_TEXT.sub(lambda m: " " if m[0][0] == "/" else m[0], path.read_text())
    source, code = Source(path), []
    for line in live_lines(text.replace("\\\n", " ")):
        if include := INCLUDE.match(line):
            source.includes.append(include[1] or include[2])
            continue
        line = ATTRIBUTE.sub("", COMMENT_OR_TEXT.sub('""', line))
        if macro := re.match(r"#\s*define\s+(.*)", line):
            source.macros.append(macro[1])
        elif not line.startswith("#") and not re.fullmatch(r"KARAT_(BEGIN|END)_DECLS", line):
            code.append(line)
    is_assembly = path.suffix == ".S" or any(line.startswith(".macro") for line in code)
    source.items = code if is_assembly else split_items("\n".join(code) + "\n")
    return source


@dataclass
class Definition:
    name: str
    is_static: bool
    is_inline: bool
    words: set[str]


def definition(item: str) -> Definition | None:
    """The function or the initialized object that an item defines."""
    if call := MACRO_CALL.match(item):  # such as KARAT_MAP_KERNEL(symbol, ...)
        return Definition(call[1], False, False, set(WORD.findall(item)))
    head = re.match(r"([^(\[={]*?)(\w+)\s*[(\[=]", item)
    if not head or "typedef" in head[1] or not (item.endswith("}") or "=" in item):
        return None
    before = set(WORD.findall(head[1]))
    return Definition(head[2], bool(before & STATIC), bool(before & INLINE),
                      set(WORD.findall(item)))


def assembly_symbols(source: Source) -> tuple[set[str], set[str]]:
    """The symbols that it defines, and those that it branches to or takes the address of."""
    defined: set[str] = set()
    used: set[str] = set()
    for line in source.items:
        is_use = re.match(r"\s*(\w+:\s*)?(b|bl|b\.w|ldr|adr|movw|movt|\.word)\s", line)
        (used if is_use else defined).update(re.findall(r"\bkarat_\w+", line))
    return defined, used
