int archived_next(int n) { return n + 1; }
