#include "export/cases.h"
#include "device/describe.h"
#include "device/harness/karat_fence.h"
#include <inttypes.h>
#include <string.h>

/* C99 promises strings of only 4095 characters, and a name only labels the log. */
enum { LINE_COLUMNS = 80, LONGEST_NAME = 200 };

cases_file cases_begin(FILE *stream) {
    fputs("/* Written by `karat export`. Floats are given by their bits. */\n"
          "#include \"karat_harness.h\"\n",
          stream);
    return (cases_file){.stream = stream};
}

/* Its escapes rule out trigraphs, and it can neither end a line of the log nor pose as a frame. */
static void write_name(FILE *stream, const char *name) {
    fputc('"', stream);
    for (size_t i = 0; name[i] && i < LONGEST_NAME; i++) {
        const unsigned char byte = (unsigned char)name[i];
        if (byte < ' ' || byte == '@') {
            fputc('_', stream);
        } else if (byte > '~' || strchr("\"\\?", byte)) {
            fprintf(stream, "\\%03o", byte);
        } else {
            fputc(byte, stream);
        }
    }
    fputc('"', stream);
}

/* One line of ASCII, with a space inside any trigraph and any mark that delimits a comment. */
static void write_comment(FILE *stream, const char *text) {
    fputs("/* ", stream);
    for (const char *at = text; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        fputc(byte < ' ' ? ' ' : byte > '~' ? '_' : byte, stream);
        if (strncmp(at, "*/", 2) == 0 || strncmp(at, "/*", 2) == 0 || strncmp(at, "??", 2) == 0) {
            fputc(' ', stream);
        }
    }
    fputs(" */\n", stream);
}

static void write_array(cases_file *file, const char *name, const void *data, size_t bytes,
                        size_t width, bool is_signed) {
    FILE *const stream = file->stream;
    fprintf(stream, "static const %sint%zu_t case%zu_%s[] = {", is_signed ? "" : "u", 8 * width,
            file->count, name);
    const unsigned spare_bits = 64 - 8 * (unsigned)width;
    int column = LINE_COLUMNS;
    for (size_t at = 0; at < bytes; at += width) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)data + at, width);
        if (column >= LINE_COLUMNS) {
            fputs("\n    ", stream);
            column = 0;
        }
        column += is_signed
                      ? fprintf(stream, "%" PRId64 ",", (int64_t)(bits << spare_bits) >> spare_bits)
                      : fprintf(stream, bits < 256 ? "%" PRIu64 "," : "0x%" PRIx64 ",", bits);
    }
    fputs(bytes > 0 ? "\n};\n" : "0};\n", stream);
    file->bytes += bytes;
}

static void write_inputs(cases_file *file, const op_call *call, pool *memory) {
    for (size_t i = 0; i < call->input_count; i++) {
        const karat_tensor *const input = &call->inputs[i];

        /* int64 goes by its bits too, as C has no literal for the lowest. */
        const karat_dtype dtype = input->dtype;
        const bool is_signed = dtype == KARAT_INT8 || dtype == KARAT_INT16 || dtype == KARAT_INT32;
        write_comment(file->stream, tensor_type_text(input, memory));
        write_array(file, call_input_name(call, i, memory), input->data, karat_tensor_bytes(input),
                    (karat_dtype_bits(dtype) + 7) / 8, is_signed);
    }
    fprintf(file->stream, "static const void *const case%zu_inputs[] = {", file->count);
    for (size_t i = 0; i < call->input_count; i++) {
        fprintf(file->stream, "%scase%zu_%s", i > 0 ? ", " : "", file->count,
                call_input_name(call, i, memory));
    }
    fputs("};\n", file->stream);
}

void cases_add(cases_file *file, const test_case *subject, pool *memory) {
    FILE *const stream = file->stream;
    const description described = describe_for_adapter(&subject->call, memory);
    const uint64_t id = case_id(&subject->call, &described);
    fputc('\n', stream);
    write_comment(stream, pool_format(memory, "%s: %s", subject->call.op->name, subject->name));
    if (subject->note) {
        write_comment(stream, subject->note);
    }
    write_inputs(file, &subject->call, memory);
    write_array(file, "description", described.words, described.word_count * sizeof(uint32_t),
                sizeof(uint32_t), false);

    fprintf(stream, "static const karat_stored_case case%zu = {\n    ", file->count);
    write_name(stream, subject->name);
    fprintf(stream,
            ",\n    {0x%08" PRIx32 ", 0x%08" PRIx32 "}, case%zu_description, %zu, case%zu_inputs,\n"
            "};\n",
            (uint32_t)id, (uint32_t)(id >> 32), file->count, described.word_count, file->count);
    const uint64_t so_far[] = {file->id, id};
    file->id = karat_hash(KARAT_HASH_START, so_far, sizeof so_far);
    file->count++;
}

void cases_end(const cases_file *file) {
    fputs("\nstatic const karat_stored_case *const cases[] = {\n", file->stream);
    for (size_t i = 0; i < file->count; i++) {
        fprintf(file->stream, "    &case%zu,\n", i);
    }
    fprintf(file->stream,
            "};\n\nconst karat_stored_suite karat_cases = {0x%08" PRIx32 ", cases, %zu};\n",
            file->id, file->count);
}
