#include "bridge.h"

char *bvhcheck_bridge_error(void) {
    static _Thread_local char text[BVHCHECK_BRIDGE_ERROR_SIZE];
    return text;
}

void bvhcheck_bridge_call(bvhcheck_callback *callback, const bvhcheck_finding *finding, uintptr_t user) {
    callback(finding, (void *)user);
}
