// A call of a library's function from this file would make every program need that
// function, and the version of the library that has it. So each name below is here
// that of a jump to an address, which only the Go functions that need it supply.
// The address starts as that from dlsym, in case an inline function has come to make
// other calls since this file was generated.
extern void *ucxgen_dlsym(void *, const char *) __asm__("dlsym") __attribute__((weak));

#if defined(__x86_64__)
#define UCXGEN_JUMP(at) "endbr64; jmp *" at "(%rip)"
#else
#define UCXGEN_JUMP(at) "hint #34; adrp x16, " at "; ldr x16, [x16, #:lo12:" at "]; br x16"
#endif

#define UCXGEN_FORWARD(name, at) \
	__attribute__((used, visibility("hidden"))) void *at; \
	__attribute__((constructor)) static void at##_start(void) { if (ucxgen_dlsym) at = ucxgen_dlsym(0, name); } \
	__asm__(".pushsection .text; .balign 16; .type " name ", %function; " name ": " UCXGEN_JUMP(#at) "; .popsection")
