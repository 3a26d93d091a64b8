#include "format/file_kind.h"
#include "util/file.h"
#include <ctype.h>
#include <string.h>

/* A row fits if its extension does and its mark does; the first that fits counts. */
static const struct {
    const char *extension;
    size_t offset;
    const char *mark;
    const char *kind;
} kinds[] = {
    {".xlsx", 0, "PK", "an Excel workbook: save the sheet as .csv"},
    {".pt", 0, "", "a PyTorch file: save the tensor with numpy.save"},
    {".pth", 0, "", "a PyTorch file: save the tensor with numpy.save"},
    {".npz", 0, "PK", "a NumPy archive (.npz): unzip it, which gives a .npy for each array"},
    {".safetensors", 0, "", "a safetensors file: save the tensor with numpy.save"},
    {".onnx", 0, "", "an ONNX model"},
    {".pb", 0, "", "a protocol buffer: save the tensor with numpy.save"},
    {NULL, 0, "PK\3\4", "a ZIP archive, as a .npz is: unzip it"},
    {NULL, 0, "\x93NUMPY", "a NumPy array: name it .npy"},
    {NULL, 4, "TFL3", "a TFLite model"},
    {NULL, 0, "\x89HDF", "an HDF5 file"},
    {NULL, 0, "MATLAB 5", "a MATLAB file: save the array as .csv"},
    {NULL, 0, "\x89PNG", "a PNG image"},
    {NULL, 0, "\xff\xd8\xff", "a JPEG image"},
    {NULL, 8, "WAVE", "a WAV sound"},
    {NULL, 0, "\x1f\x8b", "compressed with gzip"},
    {NULL, 0, "\x80", "a Python pickle, or other binary data"},
    {NULL, 0, "\xff\xfe", "not UTF-8 text but UTF-16: save it as UTF-8"},
    {NULL, 0, "\xfe\xff", "not UTF-8 text but UTF-16: save it as UTF-8"},
};

const char *foreign_kind(const char *path, const char *start, size_t length) {
    const bool binary = memchr(start, 0, length) != NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const size_t size = strlen(kinds[i].mark);
        /* Text may happen to have a mark's letters in their place. */
        const bool may_be = kinds[i].extension
                                ? path_has_extension(path, kinds[i].extension)
                                : binary || !isalpha((unsigned char)kinds[i].mark[0]);
        if (may_be && kinds[i].offset + size <= length &&
            memcmp(start + kinds[i].offset, kinds[i].mark, size) == 0) {
            return kinds[i].kind;
        }
    }
    return binary ? "not UTF-8 text: it is binary, or saved as UTF-16" : NULL;
}
