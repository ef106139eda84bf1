#include "bridge.h"

#ifdef _WIN32
char *bvhcheck_bridge_error(void) {
    static _Thread_local char text[BVHCHECK_BRIDGE_ERROR_SIZE];
    return text;
}
#else
#include <pthread.h>

/* Go's libraries use static TLS, of which dlopen has too little to spare for this text. */
static pthread_key_t key;
static int has_key;

static void make_key(void) { has_key = pthread_key_create(&key, free) == 0; }

char *bvhcheck_bridge_error(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    if (!has_key) return NULL;
    char *text = pthread_getspecific(key);
    if (!text && (text = calloc(1, BVHCHECK_BRIDGE_ERROR_SIZE)) && pthread_setspecific(key, text) != 0) {
        free(text);
        return NULL;
    }
    return text;
}
#endif

void bvhcheck_bridge_call(bvhcheck_callback *callback, const bvhcheck_finding *finding, uintptr_t user) {
    callback(finding, (void *)user);
}
