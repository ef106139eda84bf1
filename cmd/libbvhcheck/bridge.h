/* What the Go side of the library needs beyond the public header. */
#ifndef BVHCHECK_BRIDGE_H
#define BVHCHECK_BRIDGE_H

#include <stdlib.h>

#include "include/bvhcheck.h"

/* Go has no const. With these names, the compiler holds each export to its public prototype. */
typedef const char const_char;
typedef const float const_float;
typedef const double const_double;
typedef const bvhcheck_scene const_scene;
typedef const bvhcheck_options const_options;
typedef const bvhcheck_summary const_summary;
typedef const bvhcheck_finding const_finding;

enum { BVHCHECK_BRIDGE_ERROR_SIZE = 2048 };

/* Returns the room for this thread's last error, or NULL. */
char *bvhcheck_bridge_error(void);

void bvhcheck_bridge_call(bvhcheck_callback *callback, const bvhcheck_finding *finding, uintptr_t user);

#endif
