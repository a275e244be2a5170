/* Only function bodies use what this header declares. */
#include <stdint.h>
