#include "karat_description.h"
#include "karat_fence.h"

typedef struct reader {
    const uint32_t *next;
    size_t left;
    int broken; /* it ended early, or held a number that cannot be */
} reader;

/* 0 past the end. */
static uint32_t read_word(reader *from) {
    if (from->left == 0) {
        from->broken = 1;
        return 0;
    }
    from->left--;
    return *from->next++;
}

/* NULL for an empty list. */
static const void *read_list(reader *from, size_t *count) {
    const uint32_t length = read_word(from);
    const uint32_t *const entries = from->next;
    from->broken |= length > from->left;
    *count = from->broken ? 0 : (size_t)length;
    from->next += *count;
    from->left -= *count;
    return *count > 0 ? entries : NULL;
}

static void read_field(reader *from, void *field) {
    const uint32_t word = read_word(from);
    karat_move(field, &word, sizeof word);
}

static void read_params(reader *from, karat_params *params) {
    const size_t words = offsetof(karat_params, multiplier) / sizeof(uint32_t);
    size_t count;
    const uint32_t *const pairs = read_list(from, &count);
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

/* Stops at a size that no memory holds, and that a little more cannot overflow. */
static size_t product(size_t a, uint32_t b) {
    const size_t huge = SIZE_MAX / 2;
    return b != 0 && a > huge / b ? huge : a * (size_t)b;
}

static void read_operand(reader *from, karat_operand *operand) {
    const uint32_t dtype = read_word(from);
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

int karat_describe_job(const uint32_t *words, size_t count, karat_operand *inputs, karat_job *job) {
    reader from = {words, count, 0};
    (void)read_word(&from); /* the op */
    job->inputs = inputs;
    job->input_count = (size_t)read_word(&from);
    read_params(&from, &job->params);
    for (size_t i = 0; i < job->input_count; i++) {
        read_operand(&from, &inputs[i]);
    }
    read_operand(&from, &job->output);
    job->named = from.next;
    job->named_words = from.left;
    job->state_count = (size_t)karat_integer(job, "states");
    return !from.broken && job->state_count <= KARAT_STATES &&
           (job->state_count == 0 || job->state_count < job->input_count);
}

/* These count as the adapter's work, so they call nothing in karat_fence.c, which is not traced. */
const void *karat_list(const karat_job *job, const char *name, size_t *count) {
    uint32_t wanted = KARAT_HASH_START;
    for (; *name != '\0'; name++) {
        wanted = karat_hash_byte(wanted, (unsigned char)*name);
    }
    const void *list = NULL;
    size_t length = 0;
    for (reader from = {job->named, job->named_words, 0}; !list && from.left > 0;) {
        const uint32_t key = read_word(&from);
        const void *const entries = read_list(&from, &length);
        list = key == wanted ? entries : NULL;
    }
    if (count) {
        *count = list ? length : 0;
    }
    return list;
}

int32_t karat_integer(const karat_job *job, const char *name) {
    const int32_t *const list = karat_list(job, name, NULL);
    return list ? *list : 0;
}

float karat_real(const karat_job *job, const char *name) {
    const union {
        int32_t bits;
        float real;
    } value = {karat_integer(job, name)};
    return value.real;
}
