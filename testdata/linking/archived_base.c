int archived_base = 7;
