// A pool of trampolines gives every Go callback a C address of its own, so a
// callback needs no user data. Each trampoline notes its slot in a thread-local
// variable and jumps, with the arguments untouched, to the dispatcher for that
// slot's signature. They are in assembly so that one pool serves all signatures.

#define UCXGEN_SLOTS 4096
#define UCXGEN_TEXT(x) #x
#define UCXGEN_REPEAT(n) ".rept " UCXGEN_TEXT(n) "\n"

__attribute__((used, visibility("hidden"), tls_model("initial-exec"))) __thread unsigned ucxgen_package_slot;
__attribute__((used, visibility("hidden"))) unsigned long ucxgen_package_dispatchers[UCXGEN_SLOTS];

__asm__(
	".pushsection .text\n"
	".balign 16\n"
	".globl ucxgen_package_trampolines\n"
	".type ucxgen_package_trampolines, %function\n"
	"ucxgen_package_trampolines:\n"
	".set .Lucxgen_slot, 0\n"
	UCXGEN_REPEAT(UCXGEN_SLOTS)
#if defined(__x86_64__)
	"	endbr64\n"
	"	movl $.Lucxgen_slot, %r11d\n"
	"	.byte 0xe9\n" // jmp, in its long form so that every trampoline is 16 bytes
	"	.long .Lucxgen_dispatch - . - 4\n"
	"	int3\n"
#else
	"	hint #34\n" // bti c
	"	mov w9, #.Lucxgen_slot\n"
	"	b .Lucxgen_dispatch\n"
	"	nop\n"
#endif
	".set .Lucxgen_slot, .Lucxgen_slot + 1\n"
	".endr\n"
	".Lucxgen_dispatch:\n"
#if defined(__x86_64__)
	"	movq ucxgen_package_slot@gottpoff(%rip), %r10\n"
	"	movl %r11d, %fs:(%r10)\n"
	"	leaq ucxgen_package_dispatchers(%rip), %r10\n"
	"	jmp *(%r10,%r11,8)\n"
#else
	"	mrs x10, tpidr_el0\n"
	"	adrp x11, :gottprel:ucxgen_package_slot\n"
	"	ldr x11, [x11, #:gottprel_lo12:ucxgen_package_slot]\n"
	"	str w9, [x10, x11]\n"
	"	adrp x16, ucxgen_package_dispatchers\n"
	"	add x16, x16, :lo12:ucxgen_package_dispatchers\n"
	"	ldr x16, [x16, x9, lsl #3]\n"
	"	br x16\n"
#endif
	".size ucxgen_package_trampolines, . - ucxgen_package_trampolines\n"
	".popsection\n");
