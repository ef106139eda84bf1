#include "egl_linux.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

enum {
	EGL_SUCCESS = 0x3000,
	EGL_BAD_DISPLAY = 0x3008,
	EGL_NONE = 0x3038,
	EGL_EXTENSIONS = 0x3055,
	EGL_CONTEXT_MAJOR_VERSION = 0x3098,
	EGL_OPENGL_API = 0x30a2,
	EGL_CONTEXT_MINOR_VERSION = 0x30fb,
	EGL_PLATFORM_DEVICE_EXT = 0x313f,
	EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY = 0x31bd,
	EGL_LOSE_CONTEXT_ON_RESET = 0x31bf,
};

static void *(*eglGetProcAddress)(const char *);
static int32_t (*eglGetError)(void);
static unsigned (*eglQueryDevicesEXT)(int32_t, void **, int32_t *);
static const char *(*eglQueryDeviceStringEXT)(void *, int32_t);
static void *(*eglGetPlatformDisplayEXT)(unsigned, void *, const int32_t *);
static unsigned (*eglInitialize)(void *, int32_t *, int32_t *);
static unsigned (*eglBindAPI)(unsigned);
static void *(*eglCreateContext)(void *, void *, void *, const int32_t *);
static unsigned (*eglMakeCurrent)(void *, void *, void *, void *);
static void *(*eglGetCurrentDisplay)(void);
static void *(*eglGetCurrentContext)(void);
static unsigned (*eglDestroyContext)(void *, void *);
static unsigned (*eglReleaseThread)(void);
static void *(*glXGetCurrentContext)(void);

#define CORE(name) (name = dlsym(egl, #name))
#define EXTENSION(name) (name = eglGetProcAddress(#name))

int bvhcheck_egl_load(void) {
	void *glx = dlopen("libGL.so.1", RTLD_LAZY);
	glXGetCurrentContext = glx ? dlsym(glx, "glXGetCurrentContext") : NULL;
	void *egl = dlopen("libEGL.so.1", RTLD_LAZY);
	return egl && CORE(eglGetCurrentContext) && CORE(eglGetProcAddress) && CORE(eglGetError) && CORE(eglInitialize) &&
		CORE(eglBindAPI) && CORE(eglCreateContext) && CORE(eglMakeCurrent) && CORE(eglGetCurrentDisplay) &&
		CORE(eglDestroyContext) && CORE(eglReleaseThread) &&
		EXTENSION(eglQueryDevicesEXT) && EXTENSION(eglQueryDeviceStringEXT) && EXTENSION(eglGetPlatformDisplayEXT);
}

int bvhcheck_egl_devices(uintptr_t *devices, int room) {
	int32_t count = 0;
	return eglQueryDevicesEXT(room, (void **)devices, &count) ? count : 0;
}

int bvhcheck_egl_is_software(uintptr_t device) {
	const char *extensions = eglQueryDeviceStringEXT((void *)device, EGL_EXTENSIONS);
	return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static int failure(void) {
	int32_t code = eglGetError();
	return code == EGL_SUCCESS ? EGL_BAD_DISPLAY : code;
}

int bvhcheck_egl_create(uintptr_t device) {
	// The display is never terminated: the whole process shares it, the host included.
	void *display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, (void *)device, NULL);
	if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
		return failure();
	}
	int32_t attributes[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3,
		EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE,
	};
	void *context = eglCreateContext(display, NULL, NULL, attributes);
	if (!context) {
		attributes[4] = EGL_NONE; // not every driver can tell of a reset
		context = eglCreateContext(display, NULL, NULL, attributes);
	}
	if (!context) {
		return failure();
	}
	if (!eglMakeCurrent(display, NULL, NULL, context)) {
		int code = failure();
		eglDestroyContext(display, context);
		return code;
	}
	return 0;
}

void bvhcheck_egl_destroy(void) {
	void *display = eglGetCurrentDisplay(), *context = eglGetCurrentContext();
	eglMakeCurrent(display, NULL, NULL, NULL);
	eglDestroyContext(display, context);
	eglReleaseThread();
}

void *bvhcheck_egl_function(const char *name) { return eglGetProcAddress(name); }

uintptr_t bvhcheck_current_context(void) {
	void *context = eglGetCurrentContext ? eglGetCurrentContext() : NULL;
	return (uintptr_t)(context || !glXGetCurrentContext ? context : glXGetCurrentContext());
}
