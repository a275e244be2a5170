/* What is bound, and under which names. */
#include <stdio.h>
#include <stdlib.h>
#include "selection_bodies.h"

struct db_cursor_rec { long row; };
struct db_cache { long hits; char spare[5]; };
struct db_private { int secret; };
struct db_table { struct db_cursor_rec cursor; struct db_cache cache; struct db_private extra; int rowid; struct { int low; } range; };
typedef void *db_token;

#define DB_MAX_ROWID 99
#define DB_INTERNAL_SEED 4
#define OTHER_LIMIT 5

static inline long db_touch(struct db_table *table) { table->extra.secret++; return ++table->cache.hits; }
static inline db_token db_begin(void) { return (db_token)1; }
static inline int db_finish(void *job) { return job == (void *)2; }
static inline int db_describe(FILE *stream) { return fileno(stream); }
static inline int db_internal_check(void) { return DB_INTERNAL_SEED; }
static inline int db_version(void) { int version = DB_BODY_VERSION; return version; }
