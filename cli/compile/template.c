#include "compile/c_text.h"
#include "compile/writers.h"
#include <string.h>

void print_template(const folder *made, FILE *out, const char *text) {
    const char *const words[][2] = {{"$name", made->name},
                                    {"$NAME", c_upper(made->name, made->memory)},
                                    {"$origin", c_string(made->origin, made->memory)},
                                    {"$target", made->target.name}};
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(words) && strncmp(text, words[i][0], strlen(words[i][0])) != 0) {
            i++;
        }
        if (i < COUNT_OF(words)) {
            fputs(words[i][1], out);
            text += strlen(words[i][0]);
        } else {
            fputc(*text++, out);
        }
    }
}
