#include "compile/writers.h"
#include <string.h>

FILE *blank(folder *made, const char *name) {
    text_stream *text = (text_stream *)name_map_get(&made->blanks, name);
    if (!text) {
        text = pool_alloc(made->memory, 1, sizeof *text);
        name_map_put(&made->blanks, name, text, made->memory);
        text_begin(text);
    }
    return text->stream;
}

void fill_blanks(folder *made, size_t count) {
    pool *memory = made->memory;
    const string_list names = name_map_names(&made->blanks, memory);
    name_map texts = {0};
    for (size_t i = 0; i < names.count; i++) {
        text_stream *text = (text_stream *)name_map_get(&made->blanks, names.items[i]);
        name_map_put(&texts, names.items[i], text_end(text, memory), memory);
    }
    for (size_t i = 0; i < count; i++) {
        string_list pieces = {0};
        for (char *rest = pool_string(memory, made->files[i].text); rest;) {
            const char *piece = strsep(&rest, "@");
            piece = pieces.count % 2 == 0 ? piece : name_map_get(&texts, piece);
            list_append(&pieces, memory, piece ? piece : "");
        }
        made->files[i].text = list_join(&pieces, "", memory);
    }
}
