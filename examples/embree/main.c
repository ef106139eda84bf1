/* Builds a BVH with Embree's rtcBuildBVH into a node struct of its own, describes the struct
 * to bvhcheck, and checks the tree. Then it moves a vertex without a refit, and checks again. */
#include <bvhcheck.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include RTCORE

enum { SIDE = 100, TRIANGLES = 2 * SIDE * SIDE };

typedef struct Node {
    float box[2][2][3]; /* child, corner, axis */
    uint32_t link[2];   /* inner: the children. Leaf: link[0] is the first entry of order[] */
    uint32_t count;     /* triangles in a leaf; 0 in an inner node */
} Node;

static const char description[] =
    "{\"version\": 1, \"params\": [\"start\"], \"root\": \"start\","
    " \"node\": {\"stride\": 60,"
    "  \"fields\": {"
    "   \"lo\":    {\"offset\": \"24*slot\",      \"type\": \"float32x3\"},"
    "   \"hi\":    {\"offset\": \"24*slot + 12\", \"type\": \"float32x3\"},"
    "   \"link\":  {\"offset\": \"48 + 4*slot\",  \"type\": \"uint32\"},"
    "   \"first\": {\"offset\": 48, \"type\": \"uint32\"},"
    "   \"count\": {\"offset\": 56, \"type\": \"uint32\"}},"
    "  \"leaf\": {\"if\": \"count > 0\", \"first\": \"first\", \"count\": \"count\"},"
    "  \"children\": {\"link\": \"link\", \"box\": {\"min\": \"lo\", \"max\": \"hi\"}}}}";

static float vertices[TRIANGLES][3][3];
static Node nodes[2 * TRIANGLES];
static uint32_t order[TRIANGLES];
static atomic_uint node_count, order_count; /* Embree builds on several threads */

static void *create_node(RTCThreadLocalAllocator allocator, unsigned children, void *user) {
    return &nodes[atomic_fetch_add(&node_count, 1)];
}

static void set_children(void *node, void **children, unsigned count, void *user) {
    for (unsigned i = 0; i < count; i++) ((Node *)node)->link[i] = (uint32_t)((Node *)children[i] - nodes);
}

static void set_bounds(void *node, const struct RTCBounds **bounds, unsigned count, void *user) {
    for (unsigned i = 0; i < count; i++) {
        const struct RTCBounds *b = bounds[i];
        const float box[2][3] = {{b->lower_x, b->lower_y, b->lower_z}, {b->upper_x, b->upper_y, b->upper_z}};
        memcpy(((Node *)node)->box[i], box, sizeof box);
    }
}

static void *create_leaf(RTCThreadLocalAllocator allocator, const struct RTCBuildPrimitive *primitives, size_t count, void *user) {
    Node *leaf = create_node(allocator, 0, user);
    leaf->count = (uint32_t)count;
    leaf->link[0] = atomic_fetch_add(&order_count, leaf->count);
    for (size_t i = 0; i < count; i++) order[leaf->link[0] + i] = primitives[i].primID;
    return leaf;
}

static void make_hills(void) {
    static const int corners[2][3][2] = {{{0, 0}, {1, 0}, {0, 1}}, {{1, 1}, {0, 1}, {1, 0}}};
    for (int t = 0; t < TRIANGLES; t++) {
        for (int c = 0; c < 3; c++) {
            float *v = vertices[t][c];
            v[0] = (float)(t / 2 % SIDE + corners[t % 2][c][0]);
            v[2] = (float)(t / 2 / SIDE + corners[t % 2][c][1]);
            v[1] = 4 * sinf(v[0] / 7) * cosf(v[2] / 5);
        }
    }
}

static float lowest(float v[3][3], int axis) { return fminf(v[0][axis], fminf(v[1][axis], v[2][axis])); }
static float highest(float v[3][3], int axis) { return fmaxf(v[0][axis], fmaxf(v[1][axis], v[2][axis])); }

/* Returns the root, or NULL. */
static Node *build(void) {
    static struct RTCBuildPrimitive primitives[TRIANGLES];
    for (unsigned t = 0; t < TRIANGLES; t++) {
        float(*v)[3] = vertices[t];
        primitives[t] = (struct RTCBuildPrimitive){lowest(v, 0), lowest(v, 1), lowest(v, 2), 0, highest(v, 0), highest(v, 1), highest(v, 2), t};
    }
    RTCDevice device = rtcNewDevice(NULL);
    struct RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.bvh = rtcNewBVH(device);
    arguments.maxLeafSize = 4;
    arguments.primitives = primitives;
    arguments.primitiveCount = arguments.primitiveArrayCapacity = TRIANGLES;
    arguments.createNode = create_node;
    arguments.setNodeChildren = set_children;
    arguments.setNodeBounds = set_bounds;
    arguments.createLeaf = create_leaf;
    Node *root = rtcBuildBVH(&arguments);
    rtcReleaseBVH(arguments.bvh);
    rtcReleaseDevice(device);
    return root;
}

static void print_finding(const bvhcheck_finding *finding, void *user) { puts(finding->line); }

static bvhcheck_status must(bvhcheck_status status) {
    if (status != BVHCHECK_OK && status != BVHCHECK_INVALID) {
        fprintf(stderr, "bvhcheck: %s\n", bvhcheck_last_error());
        exit(EXIT_FAILURE);
    }
    return status;
}

int main(void) {
    make_hills();
    Node *root = build();
    if (!root) {
        fputs("Embree built no tree\n", stderr);
        return EXIT_FAILURE;
    }

    bvhcheck_geometry mesh = bvhcheck_default_geometry();
    mesh.vertices = bvhcheck_view(bvhcheck_memory(vertices, sizeof vertices), BVHCHECK_FORMAT_FLOAT32X3, 3 * TRIANGLES, 0);

    bvhcheck_param start = {"start", root - nodes};
    bvhcheck_structure tree = bvhcheck_default_structure();
    must(bvhcheck_create_layout(description, &tree.layout));
    tree.name = "hills";
    tree.nodes = bvhcheck_memory(nodes, node_count * sizeof *nodes);
    tree.primitives = bvhcheck_view(bvhcheck_memory(order, sizeof order), BVHCHECK_FORMAT_UINT32, order_count, 0);
    tree.params = &start;
    tree.param_count = 1;
    tree.geometries = &mesh;
    tree.geometry_count = 1;
    bvhcheck_scene scene = bvhcheck_scene_of(&tree, 1);

    bvhcheck_checker checker;
    must(bvhcheck_create_checker(BVHCHECK_CPU, &checker));
    bvhcheck_options options = bvhcheck_default_options();
    options.on_finding = print_finding;
    options.when = BVHCHECK_AFTER_BUILD;
    printf("as built: %s\n", must(bvhcheck_check(checker, &scene, &options, NULL)) == BVHCHECK_OK ? "valid" : "invalid");

    vertices[1234][0][1] += 10;
    options.when = BVHCHECK_AFTER_UPDATE;
    printf("without a refit: %s\n", must(bvhcheck_check(checker, &scene, &options, NULL)) == BVHCHECK_OK ? "valid" : "invalid");

    must(bvhcheck_destroy_checker(checker));
    must(bvhcheck_destroy_layout(tree.layout));
    return EXIT_SUCCESS;
}
