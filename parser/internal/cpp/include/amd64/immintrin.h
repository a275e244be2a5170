#ifndef _IMMINTRIN_H_INCLUDED
#define _IMMINTRIN_H_INCLUDED
/* The vector types of every *intrin.h. The intrinsics are left out: only function bodies call them. */
#include <stdlib.h>

typedef int __m64 __attribute__((vector_size(8)));
typedef float __m128 __attribute__((vector_size(16)));
typedef double __m128d __attribute__((vector_size(16)));
typedef long long __m128i __attribute__((vector_size(16)));
typedef _Float16 __m128h __attribute__((vector_size(16)));
typedef short __m128bh __attribute__((vector_size(16)));
typedef float __m128_u __attribute__((vector_size(16), aligned(1)));
typedef double __m128d_u __attribute__((vector_size(16), aligned(1)));
typedef long long __m128i_u __attribute__((vector_size(16), aligned(1)));
typedef float __m256 __attribute__((vector_size(32)));
typedef double __m256d __attribute__((vector_size(32)));
typedef long long __m256i __attribute__((vector_size(32)));
typedef _Float16 __m256h __attribute__((vector_size(32)));
typedef short __m256bh __attribute__((vector_size(32)));
typedef float __m256_u __attribute__((vector_size(32), aligned(1)));
typedef double __m256d_u __attribute__((vector_size(32), aligned(1)));
typedef long long __m256i_u __attribute__((vector_size(32), aligned(1)));
typedef float __m512 __attribute__((vector_size(64)));
typedef double __m512d __attribute__((vector_size(64)));
typedef long long __m512i __attribute__((vector_size(64)));
typedef _Float16 __m512h __attribute__((vector_size(64)));
typedef short __m512bh __attribute__((vector_size(64)));
typedef float __m512_u __attribute__((vector_size(64), aligned(1)));
typedef double __m512d_u __attribute__((vector_size(64), aligned(1)));
typedef long long __m512i_u __attribute__((vector_size(64), aligned(1)));
typedef unsigned char __mmask8;
typedef unsigned short __mmask16;
typedef unsigned int __mmask32;
typedef unsigned long long __mmask64;
#endif
