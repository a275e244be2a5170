/* Pointers in a union, before a flexible array or in an over-aligned struct must survive the
   collector, even when what they pointed to has since been freed. */
struct event { int kind; union { void *pointer; unsigned long number; struct { char *text; } boxed; }; };
struct message { char *name; int count; char *parts[]; };
struct __attribute__((aligned(64))) slot { char *name; };
