"""Describes the library's structs as the c_type tables of catalog.h, for the host's compiler."""

import re

from c_source import WORD, Source, split_commas, split_items

SCALARS = {
    "bool": "BOOL", "float": "FLOAT", "double": "FLOAT", "int": "SIGNED", "unsigned": "UNSIGNED",
    "size_t": "UNSIGNED", "ptrdiff_t": "SIGNED",
    **{f"int{bits}_t": "SIGNED" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": "UNSIGNED" for bits in (8, 16, 32, 64)},
}
WORDS = ("size_t", "ptrdiff_t")
AGGREGATE = re.compile(r"(?:const\s+)?(struct|union)\s*(\w*)\s*\{(.*)\}(.*);", re.DOTALL)


class Types:
    def __init__(self, headers: list[Source]) -> None:
        self.aggregates: dict[str, tuple[str, str]] = {}
        self.aliases = {"void": "uint8_t", "unsigned char": "uint8_t", "char": "uint8_t"}
        self.header: dict[str, Source] = {}
        self.symbols: dict[str, str] = {}
        self.lines: list[str] = []
        self.count = 0
        for header in headers:
            for item in header.items:
                self.learn(item, header)

    def learn(self, item: str, header: Source) -> None:
        if aggregate := AGGREGATE.fullmatch(item.removeprefix("typedef").strip()):
            name = aggregate[4].strip() if item.startswith("typedef") else aggregate[2]
            self.aggregates[name] = (aggregate[1], aggregate[3])
            self.header[name] = header
        elif alias := re.fullmatch(r"typedef\s+(\w+)\s+(\w+);", item):
            self.aliases[alias[2]] = alias[1]

    def new_symbol(self) -> str:
        self.count += 1
        self.lines.append(f"static const c_type type_{self.count};")
        return f"type_{self.count}"

    def define(self, kind: str, members: str, symbol: str | None = None) -> str:
        symbol = symbol or self.new_symbol()
        self.lines.append(f"static const c_type {symbol} = {{.kind = TYPE_{kind}, {members}}};")
        return symbol

    def named(self, name: str) -> str:
        """The C symbol of a type's description."""
        name = self.aliases.get(name, name)
        if name in self.symbols:
            return self.symbols[name]
        symbol = self.symbols[name] = self.new_symbol()
        label = f'.name = "{name}"'
        if name in SCALARS:
            members = f"{label}, .bytes = sizeof({name}), .is_word = {int(name in WORDS)}"
            return self.define(SCALARS[name], members, symbol)
        if name not in self.aggregates:
            return self.define("UNKNOWN", f"{label}, .bytes = 1", symbol)
        kind, body = self.aggregates[name]
        fields, _ = self.fields(body, name, "", "0")
        return self.define(kind.upper(), f"{label}, .bytes = sizeof({name}), {fields}", symbol)

    def fields(self, body: str, outer: str, path: str, base: str | None) -> tuple[str, str]:
        """The members that list the fields, and their start. `path` leads to them in `outer`."""
        rows: list[tuple[str, str, str]] = []
        for item in split_items(body):
            nested = AGGREGATE.fullmatch(item)
            if nested and not nested[4].strip():
                inner, start = self.fields(nested[3], outer, path, None)
                rows.append(("NULL", start, self.define(nested[1].upper(), inner)))
                continue
            plain = re.sub(r"\b(const|struct|union|restrict)\b", " ", item[:-1])
            first, *others = split_commas(nested[4] if nested else plain)
            type_name = "" if nested else " ".join(WORD.findall(re.split(r"[\[(:]", first)[0])[:-1])
            for declarator in [first.strip().removeprefix(type_name), *others]:
                name = WORD.findall(declarator)[0]
                made = self.declared(nested or type_name, declarator, outer, path + name)
                rows.append((f'"{name}"', f"offsetof({outer}, {path}{name})", made))
        base = base or rows[0][1]
        listed = ", ".join(f"{{{name}, {start} - {base}, &{made}}}" for name, start, made in rows)
        return f".fields = (const c_field[]){{{listed}}}, .field_count = {len(rows)}", base

    def declared(self, base: re.Match[str] | str, declarator: str, outer: str, path: str) -> str:
        """The type of one field: its base type, then its pointers, then its arrays."""
        def size(depth: int) -> str:
            return f".bytes = sizeof((({outer} *)0)->{path}{'[0]' * depth})"

        depth = declarator.count("[")
        if isinstance(base, str):
            made = self.named(base)
        else:
            element = path + "[0]" * depth
            inner, _ = self.fields(base[3], outer, element + ".", f"offsetof({outer}, {element})")
            made = self.define(base[1].upper(), f"{size(depth)}, {inner}")
        for _ in range(declarator.split("[")[0].count("*")):
            members = f".bytes = sizeof(void *), .is_word = 1, .element = &{made}"
            made = self.define("POINTER", members)
        for level in reversed(range(depth)):
            made = self.define("ARRAY", f"{size(level)}, .element = &{made}")
        return made
