/* How large an input may be. docs/formats.md states the same figures. */
#ifndef CLI_FORMAT_INPUT_LIMITS_H
#define CLI_FORMAT_INPUT_LIMITS_H

enum {
    MAX_TEXT_BYTES = 512 << 20, /* a JSON or YAML file */
    MAX_ALIAS_BYTES = 16 << 20, /* what the aliases in one document's lists expand to */
    MAX_NPY_HEADER_BYTES = 1 << 20,
    MAX_NESTING = 32,
    MAX_KEYS = 256,     /* in one mapping; also the directives before a document */
    MAX_NODES = 100000, /* keys, values and anchors in one document; a list counts as one */
    MAX_NAME_BYTES = 4096,
};

#endif
