/* A library from which a program takes only a weak function. */
int optional_answer(void) __attribute__((weak));
