#ifndef _AARCH64_NEON_H_
#define _AARCH64_NEON_H_
/* The vector types. The intrinsics are left out: only function bodies call them. */
#include <stdint.h>

typedef __fp16 float16_t;
typedef float float32_t;
typedef double float64_t;
typedef uint8_t poly8_t;
typedef uint16_t poly16_t;
typedef uint64_t poly64_t;

#define __NEON_TYPES(element, lanes)                                                        \
    typedef element##_t element##x##lanes##_t                                               \
        __attribute__((vector_size(lanes * sizeof(element##_t))));                          \
    typedef struct element##x##lanes##x2_t { element##x##lanes##_t val[2]; } element##x##lanes##x2_t; \
    typedef struct element##x##lanes##x3_t { element##x##lanes##_t val[3]; } element##x##lanes##x3_t; \
    typedef struct element##x##lanes##x4_t { element##x##lanes##_t val[4]; } element##x##lanes##x4_t;

__NEON_TYPES(int8, 8) __NEON_TYPES(int8, 16)
__NEON_TYPES(int16, 4) __NEON_TYPES(int16, 8)
__NEON_TYPES(int32, 2) __NEON_TYPES(int32, 4)
__NEON_TYPES(int64, 1) __NEON_TYPES(int64, 2)
__NEON_TYPES(uint8, 8) __NEON_TYPES(uint8, 16)
__NEON_TYPES(uint16, 4) __NEON_TYPES(uint16, 8)
__NEON_TYPES(uint32, 2) __NEON_TYPES(uint32, 4)
__NEON_TYPES(uint64, 1) __NEON_TYPES(uint64, 2)
__NEON_TYPES(float16, 4) __NEON_TYPES(float16, 8)
__NEON_TYPES(float32, 2) __NEON_TYPES(float32, 4)
__NEON_TYPES(float64, 1) __NEON_TYPES(float64, 2)
__NEON_TYPES(poly8, 8) __NEON_TYPES(poly8, 16)
__NEON_TYPES(poly16, 4) __NEON_TYPES(poly16, 8)
__NEON_TYPES(poly64, 1) __NEON_TYPES(poly64, 2)
#undef __NEON_TYPES
#endif
