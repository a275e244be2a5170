#ifndef _GCC_WRAP_STDINT_H
#define _GCC_WRAP_STDINT_H
#include_next <stdint.h>
#endif
