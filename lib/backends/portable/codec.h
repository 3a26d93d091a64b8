/* Between stored elements and float32: the two ends of every op's real form. */
#ifndef KARAT_PORTABLE_CODEC_H
#define KARAT_PORTABLE_CODEC_H

#include <karat/plan.h>

/* All that decoding and encoding need of a tensor. Small enough to lie in a plan. */
typedef struct karat_codec {
    karat_dtype dtype;
    karat_isa isa;
    karat_quantization quantization;
    size_t count;
    size_t channels;       /* per channel: the size of the axis, */
    size_t channel_stride; /* and the elements from one of its indices to the next */
} karat_codec;

/* For a valid tensor and an ISA from karat_isa_select. */
karat_codec karat_codec_for(const karat_tensor *tensor, karat_isa isa);

/* Elements first, first + step, ... of the tensor at `data`, n of them. */
void karat_decode(const karat_codec *codec, const void *data, size_t first, size_t step,
                  float *real, size_t n);

/* Elements first to first + n - 1. Threads must not share a byte of a bit tensor. */
void karat_encode(const karat_codec *codec, const float *real, void *data, size_t first, size_t n);

/* The quantization of elements that share one. */
typedef struct karat_affine {
    float scale;
    int32_t zero_point;
} karat_affine;

/* How many of the n elements from `first` on share the quantization of that one. */
size_t karat_channel_run(const karat_codec *codec, size_t first, size_t n, karat_affine *affine);

/* For n neighbouring elements of a 16-bit float dtype, or an integer one of up to 16 bits. */
typedef void karat_decode_loop(karat_dtype dtype, karat_affine affine, const void *stored,
                               float *real, size_t n);
typedef void karat_encode_loop(karat_dtype dtype, karat_affine affine, const float *real,
                               void *stored, size_t n);

#endif
