#include "base.h"
struct top_job { base_pool_h pool; struct base_range range; };
static inline base_status_t top_check(const struct base_range *r) { return r->low <= r->high ? BASE_OK : BASE_FAILED; }
