/* Two triangles under a tree of three nodes, and the assertions of the C tests. */
#include <bvhcheck.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) \
    ((condition) ? (void)0 : (printf("%s:%d: not %s; last error: %s\n", __FILE__, __LINE__, #condition, bvhcheck_last_error()), exit(1)))
#define OK(call) EXPECT((call) == BVHCHECK_OK)
#define INVALID(call) EXPECT((call) == BVHCHECK_INVALID)
#define REFUSED(status, cause, call) EXPECT((call) == (status) && strstr(bvhcheck_last_error(), cause))
#define MISUSE(cause, call) REFUSED(BVHCHECK_MISUSE, cause, call)

typedef struct node {
    float low[3];
    uint32_t first;
    float high[3];
    uint32_t count;
} node;

typedef struct fixture {
    node nodes[3];
    float vertices[18];
    bvhcheck_geometry mesh;
    bvhcheck_structure tree;
    bvhcheck_scene scene;
    bvhcheck_options options;
} fixture;

static inline void set_up(fixture *f, bvhcheck_layout layout) {
    static const node nodes[3] = {{{0, 0, 0}, 1, {3, 2, 1}, 0}, {{0, 0, 0}, 0, {1, 1, 1}, 1}, {{2, 0, 0}, 1, {3, 1, 1}, 1}};
    static const float vertices[18] = {0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 0, 0, 3, 0, 0, 2, 1, 1};
    memcpy(f->nodes, nodes, sizeof nodes);
    memcpy(f->vertices, vertices, sizeof vertices);
    f->mesh = bvhcheck_default_geometry();
    f->mesh.vertices = bvhcheck_view(bvhcheck_memory(f->vertices, sizeof vertices), BVHCHECK_FORMAT_FLOAT32X3, 6, 0);
    f->tree = bvhcheck_default_structure();
    f->tree.name = "sails";
    f->tree.layout = layout;
    f->tree.nodes = bvhcheck_memory(f->nodes, sizeof nodes);
    f->tree.geometries = &f->mesh;
    f->tree.geometry_count = 1;
    f->scene = bvhcheck_scene_of(&f->tree, 1);
    f->options = bvhcheck_default_options();
}

/* Moves the tip of the second triangle out of its leaf, which is node 2. */
static inline void damage(fixture *f) { f->vertices[16] = 1.5f; }

static inline void count_finding(const bvhcheck_finding *finding, void *counter) {
    EXPECT(finding->error.marker == BVHCHECK_MARKER);
    ++*(int *)counter;
}
