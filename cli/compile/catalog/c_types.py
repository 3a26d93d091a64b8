"""Describes the library's structs as the c_type of catalog.h, for the host's compiler."""

import re
from pathlib import Path

from c_source import WORD, Source, split_items

SCALARS = {
    "bool": "BOOL", "float": "FLOAT", "double": "FLOAT", "int": "SIGNED", "unsigned": "UNSIGNED",
    "size_t": "UNSIGNED", "ptrdiff_t": "SIGNED",
    **{f"int{bits}_t": "SIGNED" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": "UNSIGNED" for bits in (8, 16, 32, 64)},
}
WORDS = ("size_t", "ptrdiff_t")
STRUCT = re.compile(r"typedef\s+struct\s*\w*\s*\{(.*)\}\s*(\w+);", re.DOTALL)


def c_type(kind: str, members: str) -> str:
    return f"&(const c_type){{TYPE_{kind}, {members}}}"


class Types:
    def __init__(self, headers: list[Source]) -> None:
        self.bodies: dict[str, str] = {}
        self.header: dict[str, Path] = {}
        self.aliases = {"void": "uint8_t", "unsigned char": "uint8_t", "char": "uint8_t"}
        for header in headers:
            for item in header.items:
                if struct := STRUCT.fullmatch(item):
                    self.bodies[struct[2]] = struct[1]
                    self.header[struct[2]] = header.path
                elif alias := re.fullmatch(r"typedef\s+(\w+)\s+(\w+);", item):
                    self.aliases[alias[2]] = alias[1]

    def describe(self, name: str) -> str:
        name = self.aliases.get(name, name)
        members = f'"{name}", sizeof({name}), .is_word = {int(name in WORDS)}'
        if name in SCALARS:
            return c_type(SCALARS[name], members)
        if name not in self.bodies:
            raise SystemExit(f"a kernel's constants hold `{name}`: see lib/core/planner.h")
        fields = []
        for item in split_items(self.bodies[name]):
            plain = re.sub(r"\b(const|struct|restrict)\b|(?<=\[)[^\]]*", " ", item[:-1])
            first, *others = plain.strip().split(",")
            base = " ".join(WORD.findall(first)[:-1])
            fields += [self.field(name, base, one) for one in (first.removeprefix(base), *others)]
        listed = f".fields = (const c_field[]){{{', '.join(fields)}}}, .field_count = {len(fields)}"
        return c_type("STRUCT", f"{members}, {listed}")

    def field(self, struct: str, base: str, declarator: str) -> str:
        """Its type is the base type, then its pointer, then its arrays."""
        made, name = self.describe(base), WORD.findall(declarator)[0]
        if "*" in declarator:
            made = c_type("POINTER", f".bytes = sizeof(void *), .is_word = 1, .element = {made}")
        for level in reversed(range(declarator.count("["))):
            size = f"sizeof((({struct} *)0)->{name}{'[0]' * level})"
            made = c_type("ARRAY", f".bytes = {size}, .element = {made}")
        return f'{{"{name}", offsetof({struct}, {name}), {made}}}'
