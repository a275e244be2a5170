/* A type that a parameter list defines has no name after it, and another may take its tag. */
#ifndef __clang__
#pragma GCC system_header /* gcc has no option for this warning */
#else
#pragma clang diagnostic ignored "-Wvisibility"
#endif
static inline int turn(enum side { LEFT, RIGHT } side) { return side == RIGHT ? 90 : -90; }
static inline int area(struct box { int width, height; } *box) { return box->width * box->height; }
static inline int length(struct span { int from, to; } span) { return span.to - span.from; }

struct box { char lid; };
enum { RIGHT = 5 };
