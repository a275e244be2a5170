int optional_answer(void) { return 42; }
