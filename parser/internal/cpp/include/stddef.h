/* The C library asks for single types by defining __need_size_t and the like. */
#if !defined __need_size_t && !defined __need_ptrdiff_t && !defined __need_wchar_t && \
    !defined __need_wint_t && !defined __need_NULL && !defined _STDDEF_H
#define _STDDEF_H
#define __need_size_t
#define __need_ptrdiff_t
#define __need_wchar_t
#define __need_NULL
#define offsetof(type, member) __builtin_offsetof(type, member)
typedef struct {
    long long __max_align_ll;
    long double __max_align_ld;
} max_align_t;
#if __STDC_VERSION__ > 201710L
typedef __typeof__(nullptr) nullptr_t;
#endif
#endif

#if defined __need_ptrdiff_t && !defined _PTRDIFF_T
#define _PTRDIFF_T
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif

#if defined __need_size_t && !defined _SIZE_T
#define _SIZE_T
#define _SIZE_T_DEFINED
#define __size_t
typedef __SIZE_TYPE__ size_t;
#endif

#if defined __need_wchar_t && !defined _WCHAR_T
#define _WCHAR_T
#define _WCHAR_T_DEFINED
typedef __WCHAR_TYPE__ wchar_t;
#endif

#if defined __need_wint_t && !defined _WINT_T
#define _WINT_T
typedef __WINT_TYPE__ wint_t;
#endif

#ifdef __need_NULL
#undef NULL
#define NULL ((void *)0)
#endif

#undef __need_ptrdiff_t
#undef __need_size_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
