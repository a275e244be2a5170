/* Only function bodies use this, so the config has generation ignore it. */
#define DB_BODY_VERSION 6
