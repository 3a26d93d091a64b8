/* A parsed JSON or YAML document. Both syntaxes give this tree, so one decoder serves both. */
#ifndef CLI_FORMAT_NODE_H
#define CLI_FORMAT_NODE_H

#include "util/pool.h"
#include "util/problem.h"

/* Where a document came from. */
typedef struct origin {
    const char *name;   /* a file, or the argument that held the text; NULL says nothing */
    const char *folder; /* what its paths are relative to; NULL for an argument */
} origin;

/* For text that was typed, where a message needs no place. */
extern const origin command_line;

typedef enum node_kind {
    NODE_WORD,   /* a scalar without quotes */
    NODE_STRING, /* a scalar in quotes */
    NODE_LIST,   /* kept as text, to be read with list.h: there is no node per element */
    NODE_MAP,
} node_kind;

typedef struct node node;

typedef struct map_entry {
    const node *key;
    const node *value;
} map_entry;

struct node {
    node_kind kind;
    const origin *origin;
    size_t line;
    const node *parent;
    const char *label; /* its key in the parent, or its coordinates in a list */
    const char *text;  /* ends in a 0 byte if it is a scalar, unless that lies in a list */
    size_t length;
    map_entry *entries;
    size_t count;
};

/* Puts the node's file, line and place before the problem. */
void node_locate(const node *at, problem *why);

#define LOCATE(at, why) (node_locate(at, why), false)
#define FAIL_IN(at, why, ...) (problem_set(why, __VA_ARGS__), LOCATE(at, why))

/* Sets the problem "expected WANTED, found ...". */
void node_reject(const node *at, const char *wanted, problem *why);

#define EXPECTED(at, wanted, why) (node_reject(at, wanted, why), false)

/* How many bytes of a scalar a message should show. */
int node_shown_length(const node *scalar);

bool node_is_scalar(const node *at);
bool node_is_null(const node *at);

/* Whether a scalar is this lower-case word, in any letter case. */
bool node_spells(const node *scalar, const char *word);

/* A scalar's text. */
bool node_text(const node *at, const char *wanted, const char **text, problem *why);

/* The entry with exactly this key, or NULL. */
map_entry *map_find(const node *map, const char *key);

/* Refuses a key that the map has already. */
bool map_add(node *map, const node *key, const node *value, pool *memory, problem *why);

/*
 * Sets values[i] to the value of keys[i], or to NULL if that is absent or null, and refuses every
 * other key as an unknown `what`. `keys` is NULL-terminated.
 */
bool map_unpack(const node *map, const char *what, const char *const *keys, const node **values,
                problem *why);

#endif
