/* Checks GL buffers in a context of its own. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "fixture.h"

static int spoken;

static void listen(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *message, const void *user) {
    (void)type, (void)severity, (void)length, (void)user;
    spoken += source == GL_DEBUG_SOURCE_THIRD_PARTY && id == BVHCHECK_GEOMETRY_OUTSIDE_BOX && strstr(message, "sails at 0x40");
}

int main(void) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    EXPECT(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    EXPECT(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    glDebugMessageCallback(listen, NULL);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);

    bvhcheck_checker checker;
    bvhcheck_layout layout;
    fixture f;
    GLuint name;
    OK(bvhcheck_create_checker(BVHCHECK_CURRENT_GL, &checker));
    OK(bvhcheck_create_layout("tinybvh", &layout));
    set_up(&f, layout);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, 512, NULL, GL_DYNAMIC_DRAW);
    glBufferSubData(GL_ARRAY_BUFFER, 256, sizeof f.nodes, f.nodes);
    f.tree.nodes = bvhcheck_gl_buffer(name, 256, sizeof f.nodes);
    f.mesh.vertices.buffer = bvhcheck_gl_buffer(name, 0, sizeof f.vertices);

    /* Three frames are in flight, and only the second is damaged. */
    bvhcheck_pending frames[3];
    int calls = 0;
    f.options.on_finding = count_finding;
    f.options.user = &calls;
    for (uint32_t frame = 0; frame < 3; frame++) {
        f.vertices[16] = frame == 1 ? 1.5f : 1;
        glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof f.vertices, f.vertices);
        f.options.when = 100 + frame;
        OK(bvhcheck_submit(checker, &f.scene, &f.options, &frames[frame]));
    }
    bvhcheck_report report;
    bvhcheck_status status;
    OK(bvhcheck_wait(frames[0], NULL));
    while ((status = bvhcheck_poll(frames[1], &report)) == BVHCHECK_NOT_READY) glFinish();
    INVALID(status);
    EXPECT(bvhcheck_report_summary(report)->on_gpu && calls == 1);
    EXPECT(bvhcheck_report_finding(report, 0)->error.when == 101 && bvhcheck_report_finding(report, 0)->node == 2);
    OK(bvhcheck_destroy_report(report));
    OK(bvhcheck_wait(frames[2], NULL));
    EXPECT(spoken == 1);

    f.tree.nodes.size = 4096;
    EXPECT(bvhcheck_check(checker, &f.scene, NULL, NULL) == BVHCHECK_FAILED);

    EXPECT(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
    REFUSED(BVHCHECK_FAILED, "current", bvhcheck_destroy_checker(checker));
    EXPECT(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    OK(bvhcheck_destroy_checker(checker));
    EXPECT(glGetError() == GL_NO_ERROR);

    /* A context of the library's own leaves ours current. */
    set_up(&f, layout);
    OK(bvhcheck_create_checker(BVHCHECK_GPU, &checker));
    OK(bvhcheck_check(checker, &f.scene, NULL, &report));
    EXPECT(bvhcheck_report_summary(report)->on_gpu);
    OK(bvhcheck_destroy_checker(checker));
    EXPECT(eglGetCurrentContext() == context && glIsBuffer(name));
    return 0;
}
