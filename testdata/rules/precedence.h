/* Of two rules that disagree, the later wins, whether it matches by name or by pattern. */
#include <stdint.h>

#define ORDER_TWICE(v) ((v) * 2)
#define ORDER_THRICE(v) ((v) * 3)
#define ORDER_DOUBLE ORDER_TWICE
