/* A member whose enum depends on the call that the record is passed to. */
#include <stdint.h>

enum port_field { PORT_FIELD_FLAGS = 1 << 0 };
enum port_send_flags { PORT_SEND_EAGER = 1 << 0, PORT_SEND_REPLY = 1 << 1 };
enum __attribute__((packed)) port_close_mode { PORT_CLOSE_FLUSH, PORT_CLOSE_FORCE };

struct port_params {
	uint32_t field_mask;
	uint32_t flags;
	unsigned before : 3, mode : 2, after : 3;
};

static inline uint32_t port_flags(const struct port_params *params) {
	return params->field_mask & PORT_FIELD_FLAGS ? params->flags : 99;
}
