/* Types that two packages share. */
#pragma once
typedef enum { BASE_OK, BASE_FAILED = -1 } base_status_t;
typedef struct base_pool *base_pool_h;
struct base_range { int low, high; };
