// The part of EGL that a headless context needs. The library is loaded at run
// time, so that neither it nor its headers are needed to build or to start.
#include <stdint.h>

// Returns 0 if there is no EGL with the device platform.
int bvhcheck_egl_load(void);
// Fills devices, and returns how many there are.
int bvhcheck_egl_devices(uintptr_t *devices, int room);
int bvhcheck_egl_is_software(uintptr_t device);
// Makes an OpenGL 4.3 context current, and returns 0 or EGL's error.
int bvhcheck_egl_create(uintptr_t device);
// Destroys the current context.
void bvhcheck_egl_destroy(void);
void *bvhcheck_egl_function(const char *name);
// Returns the thread's EGL or GLX context, or 0.
uintptr_t bvhcheck_current_context(void);
