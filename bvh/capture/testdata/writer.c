/* Writes the scene of everyField into the folder argv[1], then fails to replace it in several ways. */
#include "bvhcheck_capture.h"

#include <float.h>
#include <locale.h>
#include <math.h>

static bvhcap_buffer part(bvhcap_buffer whole, uint64_t from, uint64_t to) {
    whole.offset += from;
    whole.size = to - from;
    return whole;
}

static int write_every_field(const char *folder) {
    static const uint16_t indices[] = {0, 1, 2, 3};
    static const float transform[12] = {0.1f, -INFINITY, 1e-45f, FLT_MAX};
    static const uint64_t roots[] = {0, 32};
    static const char *const targets[] = {"CON"};
    static const bvhcap_param root = {"root", -1};
    unsigned char hundred[100], i;
    bvhcap_writer w;
    bvhcap_buffer all;
    bvhcap_named_buffer buffers[2];
    bvhcap_geometry g[5];
    bvhcap_structure s = bvhcap_new_structure("../a \"b\"\n", "tinybvh");

    for (i = 0; i < 100; i++) hundred[i] = i;
    bvhcap_begin(&w, folder, BVHCAP_PARTIAL);
    all = bvhcap_store(&w, hundred, sizeof hundred);

    g[0] = bvhcap_new_geometry("quads");
    g[0].vertices = bvhcap_view(part(all, 0, 8), "snorm8x2", 1000, 0);
    g[0].indices = bvhcap_view(bvhcap_store(&w, indices, sizeof indices), "uint16", 4, 0);
    g[0].first_vertex = 2;
    g[0].transform = transform;
    g[0].opaque = g[0].mask = 0;
    g[1] = bvhcap_new_geometry("aabbs");
    g[1].boxes = bvhcap_view(all, NULL, 3, 32);
    g[2] = bvhcap_new_geometry("instances");
    g[2].instances = bvhcap_view(bvhcap_store(&w, NULL, 0), "tinybvh", 0, 0);
    g[2].targets = targets;
    g[2].target_count = 1;
    g[3] = bvhcap_new_geometry("null");
    g[4] = bvhcap_new_geometry("aabbs");
    g[4].boxes = bvhcap_view(part(all, 0, 24), "float32x3", 2, 0);
    g[4].maxima = bvhcap_view(part(all, 24, 48), "float32x3", 2, 0);

    buffers[0].name = "links";
    buffers[0].buffer = part(all, 60, 100);
    buffers[1].name = "none";
    buffers[1].buffer = part(all, 0, 0);
    s.nodes = part(all, 0, 64);
    s.address = UINT64_MAX;
    s.primitives = bvhcap_view(part(all, 8, 40), "described", 2, 16);
    s.primitives.stored_count = part(all, 4, 8);
    s.buffers = buffers;
    s.buffer_count = 2;
    s.params = &root;
    s.param_count = 1;
    s.roots = roots;
    s.root_count = 2;
    s.splits = s.allow_update = 1;
    s.hit_groups = 3;
    s.api = "dxr";
    s.geometries = g;
    s.geometry_count = 5;
    bvhcap_add(&w, &s);

    s = bvhcap_new_structure("CON", NULL);
    s.geometries = g;
    bvhcap_add(&w, &s);
    s = bvhcap_new_structure("con", NULL);
    bvhcap_add(&w, &s);
    return bvhcap_end(&w);
}

static void print_failure(const char *folder, const bvhcap_structure *s) {
    bvhcap_writer w;
    bvhcap_begin(&w, folder, 0);
    bvhcap_store(&w, "new", 3);
    bvhcap_add(&w, s);
    puts(bvhcap_end(&w) ? "no failure" : w.error);
}

int main(int argc, char **argv) {
    bvhcap_structure s = bvhcap_new_structure(NULL, NULL);
    setlocale(LC_ALL, "");
    if (argc != 2 || !write_every_field(argv[1]) || !write_every_field(argv[1])) return 1;

    print_failure(argv[1], NULL);
    print_failure(argv[1], &s);
    s.name = "s";
    print_failure("", &s);
    print_failure("no/such/parent", &s);
    s.root_count = 1;
    print_failure(argv[1], &s);
    s.nodes.present = 1;
    s.nodes.size = 65;
    print_failure(argv[1], &s);
    return 0;
}
