#include "karat_description.h"
#include "karat_fence.h"

uint32_t karat_describe_word(karat_description *from) {
    if (from->left == 0) {
        from->broken = 1;
        return 0;
    }
    from->left--;
    return *from->next++;
}

/* NULL for an empty list. */
static const void *read_list(karat_description *from, size_t *count) {
    const uint32_t length = karat_describe_word(from);
    const uint32_t *const entries = from->next;
    from->broken |= length > from->left;
    *count = from->broken ? 0 : (size_t)length;
    from->next += *count;
    from->left -= *count;
    return *count > 0 ? entries : NULL;
}

static void read_field(karat_description *from, void *field) {
    const uint32_t word = karat_describe_word(from);
    karat_move(field, &word, sizeof word);
}

void karat_describe_params(karat_description *from, karat_params *params) {
    const size_t words = offsetof(karat_params, multiplier) / sizeof(uint32_t);
    size_t count;
    const uint32_t *const pairs = read_list(from, &count);
    karat_fill(params, 0, sizeof *params);
    for (size_t i = 0; i + 1 < count; i += 2) {
        from->broken |= pairs[i] >= words;
        karat_move((unsigned char *)params + pairs[i] % words * sizeof *pairs, &pairs[i + 1],
                   sizeof *pairs);
    }
    params->multiplier = read_list(from, &count);
    params->shift = read_list(from, &count);
    params->weight_offset = read_list(from, &count);
    params->factor = read_list(from, &count);
}

static const unsigned char element_bits[] = {32, 16, 16, 8, 8, 16, 32, 64, 8, 1, 4};

size_t karat_element_bytes(const karat_operand *operand) {
    return (element_bits[operand->dtype] + 7U) / 8;
}

const void *karat_describe_named(karat_description *from, const char *name, size_t *count) {
    uint32_t wanted = KARAT_HASH_START;
    for (; *name != '\0'; name++) {
        wanted = karat_hash(wanted, name, 1);
    }
    while (from->left > 0) {
        const uint32_t key = karat_describe_word(from);
        const void *const list = read_list(from, count);
        if (key == wanted) {
            return list;
        }
    }
    *count = 0;
    return NULL;
}

/* Stops at a size that no memory holds, and that a little more cannot overflow. */
static size_t product(size_t a, uint32_t b) {
    const size_t huge = SIZE_MAX / 2;
    return b != 0 && a > huge / b ? huge : a * (size_t)b;
}

void karat_describe_operand(karat_description *from, karat_operand *operand) {
    karat_fill(operand, 0, sizeof *operand);
    const uint32_t dtype = karat_describe_word(from);
    read_field(from, &operand->scale);
    read_field(from, &operand->zero_point);
    read_field(from, &operand->axis);
    size_t rank;
    size_t channels;
    const uint32_t *const sizes = read_list(from, &rank);
    operand->scales = read_list(from, &channels);
    operand->zero_points = read_list(from, &channels);
    from->broken |= dtype >= sizeof element_bits || rank > KARAT_AXES;
    if (from->broken) {
        return;
    }
    operand->dtype = (int32_t)dtype;
    operand->rank = (int32_t)rank;
    operand->count = 1;
    for (size_t axis = 0; axis < rank; axis++) {
        operand->shape[axis] = (int32_t)sizes[axis];
        operand->count = product(operand->count, sizes[axis]);
    }
    const unsigned bits = element_bits[dtype];
    operand->bytes =
        bits < 8 ? (operand->count + 8 / bits - 1) / (8 / bits) : product(operand->count, bits / 8);
}
