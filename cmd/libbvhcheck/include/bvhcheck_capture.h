/*
 * bvhcheck_capture.h: saves a BVH and its inputs as a capture for "bvhcheck check".
 * MIT licence. C99 or C++; there is nothing to link and no macro to define.
 *
 *     bvhcap_writer w;
 *     bvhcap_geometry mesh = bvhcap_new_geometry("triangles");
 *     bvhcap_structure tree = bvhcap_new_structure("terrain", "tinybvh");
 *
 *     bvhcap_begin(&w, "terrain-capture", 0);
 *     mesh.vertices = bvhcap_view(bvhcap_store(&w, vertices, 16 * vertex_count), "float32x3", vertex_count, 16);
 *     tree.nodes = bvhcap_store(&w, nodes, 32 * node_count);
 *     tree.primitives = bvhcap_view(bvhcap_store(&w, order, 4 * order_count), "uint32", order_count, 0);
 *     tree.geometries = &mesh;
 *     tree.geometry_count = 1;
 *     bvhcap_add(&w, &tree);
 *     if (!bvhcap_end(&w)) fprintf(stderr, "%s\n", w.error);
 *
 * No pointer is kept after a call returns, so a GPU buffer can be mapped, stored
 * and unmapped. After a failure the calls do nothing, and bvhcap_end reports it.
 * A writer, and a folder, serve one thread at a time.
 *
 * Bytes are saved as they are, and must be little-endian. Strings are UTF-8. Fields
 * and names are those of the manifest (docs/captures.md); bvhcheck, not this
 * header, objects to a misspelt one.
 */
#ifndef BVHCHECK_CAPTURE_H
#define BVHCHECK_CAPTURE_H

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#ifdef _WIN32
#include <direct.h>
#else
#include <sys/stat.h>
#endif

/* Stored bytes. Any number of structures may share them. Zeroed, it is absent. */
typedef struct bvhcap_buffer {
    uint64_t offset, size;
    int present;
} bvhcap_buffer;

/* A buffer seen as elements. Zeroed, it is absent. */
typedef struct bvhcap_array {
    bvhcap_buffer buffer;
    const char *format; /* such as "float32x3" or "uint16"; NULL for the array's default */
    uint64_t count;
    uint64_t stride;            /* bytes; 0 for tightly packed elements */
    bvhcap_buffer stored_count; /* optional: starts with a uint32 that lowers count */
} bvhcap_array;

/* One input of a build. Leave the fields of other types alone. */
typedef struct bvhcap_geometry {
    const char *type;               /* "triangles", "quads", "aabbs", "instances" or "null" */
    bvhcap_array vertices, indices; /* triangles and quads; indices are optional */
    uint32_t first_vertex;          /* added to each index */
    const float *transform;         /* three rows of four, or NULL */
    bvhcap_array boxes, maxima;     /* aabbs; with the optional maxima, boxes holds only the minima */
    bvhcap_array instances;
    const char *const *targets; /* names of the structures that instances without an address choose from */
    size_t target_count;
    int opaque, mask; /* compared with the leaves, unless negative */
} bvhcap_geometry;

typedef struct bvhcap_named_buffer {
    const char *name;
    bvhcap_buffer buffer;
} bvhcap_named_buffer;

typedef struct bvhcap_param {
    const char *name;
    int64_t value;
} bvhcap_param;

/* A tree and the inputs of its build. Each pointer may be NULL if its count is 0. */
typedef struct bvhcap_structure {
    const char *name;   /* unique in the capture */
    const char *layout; /* a built-in name, the JSON text of a description, or NULL without nodes */
    const char *api;    /* "vulkan", "dxr", "level-zero", "none", or NULL for the layout's own */
    uint64_t address;   /* of the nodes on the device, if instances link by address */
    bvhcap_buffer nodes;
    bvhcap_array primitives;
    const bvhcap_named_buffer *buffers; /* further buffers that a description names */
    size_t buffer_count;
    const bvhcap_param *params; /* values that a description leaves to each structure */
    size_t param_count;
    const uint64_t *roots; /* ascending byte offsets of several trees over one geometry */
    size_t root_count;
    int splits, allow_update;
    uint32_t hit_groups;
    const bvhcap_geometry *geometries; /* NULL if the inputs are unknown: only the tree is checked */
    size_t geometry_count;
} bvhcap_structure;

/* A capture being written. Read only error. */
typedef struct bvhcap_writer {
    char error[256]; /* the first failure, or "" */
    char folder[2048];
    FILE *manifest, *data;
    uint64_t data_size;
    const char *separator;
} bvhcap_writer;

/* A flag: structures are left out on purpose, so a link to none is not a fault. */
#define BVHCAP_PARTIAL 1u

/* Starts a capture in folder, a path as fopen takes it. The folder is made if its
 * parent exists. Always call bvhcap_end afterwards. */
static inline void bvhcap_begin(bvhcap_writer *w, const char *folder, unsigned flags);

/* Writes size bytes. The data may be NULL if size is 0. */
static inline bvhcap_buffer bvhcap_store(bvhcap_writer *w, const void *data, size_t size);

/* Returns count elements that start at the first byte of buffer. */
static inline bvhcap_array bvhcap_view(bvhcap_buffer buffer, const char *format, uint64_t count, uint64_t stride);

/* These return a value with every other field at its default. */
static inline bvhcap_geometry bvhcap_new_geometry(const char *type);
static inline bvhcap_structure bvhcap_new_structure(const char *name, const char *layout);

/* Adds a structure whose buffers come from this writer. */
static inline void bvhcap_add(bvhcap_writer *w, const bvhcap_structure *s);

/* Finishes the capture. Returns 1, or 0 with the cause in w->error. The folder's
 * capture.json and capture.bin are replaced only once the new ones are complete. */
static inline int bvhcap_end(bvhcap_writer *w);

/* What follows is the implementation. Names that end in _ are private. */

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996) /* fopen and strerror */
#endif

typedef struct bvhcap_path_ {
    char text[2048 + 32];
} bvhcap_path_;

static inline bvhcap_path_ bvhcap_join_(const bvhcap_writer *w, const char *name) {
    bvhcap_path_ path;
    snprintf(path.text, sizeof path.text, "%.2047s/%.30s", w->folder, name);
    return path;
}

/* Records the first failure. Returns whether all is still well. */
static inline int bvhcap_require_(bvhcap_writer *w, int condition, const char *cause) {
    if (!condition && !w->error[0]) snprintf(w->error, sizeof w->error, "%.200s", cause);
    return !w->error[0];
}

static inline int bvhcap_system_(bvhcap_writer *w, int succeeded, const char *action) {
    if (!succeeded && !w->error[0])
        snprintf(w->error, sizeof w->error, "cannot %.30s in %.120s: %.80s", action, w->folder, strerror(errno));
    return !w->error[0];
}

static inline int bvhcap_open_(bvhcap_writer *w) {
    return w && bvhcap_require_(w, w->manifest && w->data, "the writer is not between bvhcap_begin and bvhcap_end");
}

static inline void bvhcap_string_(bvhcap_writer *w, const char *text) {
    if (!bvhcap_require_(w, text != NULL, "a name, a type or a target is NULL")) return;
    fputc('"', w->manifest);
    for (; *text; text++) {
        int c = *text & 0xff;
        if (c < 0x20) fprintf(w->manifest, "\\u00%d%c", c >> 4, "0123456789abcdef"[c & 15]);
        else if (c == '"' || c == '\\') fprintf(w->manifest, "\\%c", c);
        else fputc(c, w->manifest);
    }
    fputc('"', w->manifest);
}

static inline void bvhcap_key_(bvhcap_writer *w, const char *key) { fprintf(w->manifest, ", \"%s\": ", key); }

static inline void bvhcap_text_(bvhcap_writer *w, const char *key, const char *text) {
    if (!text) return;
    bvhcap_key_(w, key);
    bvhcap_string_(w, text);
}

static inline void bvhcap_number_(bvhcap_writer *w, const char *key, uint64_t value) {
    if (value) fprintf(w->manifest, ", \"%s\": %" PRIu64, key, value);
}

/* Goes by the bits, which fast-math options cannot hide, and undoes the locale's decimal comma. */
static inline void bvhcap_float_(bvhcap_writer *w, const float *value) {
    char text[48];
    size_t digits;
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    if ((bits & 0x7f800000u) == 0x7f800000u) {
        bvhcap_string_(w, bits & 0x7fffffu ? "NaN" : bits >> 31 ? "-Infinity" : "Infinity");
        return;
    }
    snprintf(text, sizeof text, "%.9g", *value);
    digits = strspn(text, "0123456789+-e");
    fwrite(text, 1, digits, w->manifest);
    if (text[digits]) fprintf(w->manifest, ".%s", text + digits + strcspn(text + digits, "0123456789"));
}

/* Leaves the object open for an array's keys. */
static inline void bvhcap_place_(bvhcap_writer *w, bvhcap_buffer b) {
    bvhcap_require_(w, b.present && b.offset <= w->data_size && b.size <= w->data_size - b.offset,
                    "a buffer does not come from this writer's bvhcap_store");
    fprintf(w->manifest, "{\"file\": \"capture.bin\", \"offset\": %" PRIu64 ", \"size\": %" PRIu64, b.offset, b.size);
}

static inline void bvhcap_buffer_(bvhcap_writer *w, const char *key, bvhcap_buffer b) {
    if (!b.present) return;
    bvhcap_key_(w, key);
    bvhcap_place_(w, b);
    fputc('}', w->manifest);
}

static inline void bvhcap_array_(bvhcap_writer *w, const char *key, const bvhcap_array *a) {
    if (!a->buffer.present) return;
    bvhcap_key_(w, key);
    bvhcap_place_(w, a->buffer);
    fprintf(w->manifest, ", \"count\": %" PRIu64, a->count);
    bvhcap_number_(w, "stride", a->stride);
    bvhcap_text_(w, "format", a->format);
    bvhcap_buffer_(w, "stored_count", a->stored_count);
    fputc('}', w->manifest);
}

/* Writes what comes before item i of a list, or after its last. Returns whether there is an item i. */
static inline int bvhcap_item_(bvhcap_writer *w, const char *key, const char *brackets, const void *items, size_t count, size_t i) {
    if (!count || !bvhcap_require_(w, items != NULL, "a list is NULL, but its count is not 0")) return 0;
    if (i == 0) fprintf(w->manifest, ", \"%s\": %c", key, brackets[0]);
    else if (i < count) fputs(", ", w->manifest);
    else fputc(brackets[1], w->manifest);
    return i < count;
}

static inline void bvhcap_geometry_(bvhcap_writer *w, const bvhcap_geometry *g) {
    size_t i;
    fputs("\n    {\"type\": ", w->manifest);
    bvhcap_string_(w, g->type);
    bvhcap_array_(w, "vertices", &g->vertices);
    bvhcap_array_(w, "indices", &g->indices);
    bvhcap_number_(w, "first_vertex", g->first_vertex);
    for (i = 0; g->transform && bvhcap_item_(w, "transform", "[]", g->transform, 12, i); i++) bvhcap_float_(w, &g->transform[i]);
    bvhcap_array_(w, "boxes", &g->boxes);
    bvhcap_array_(w, "maxima", &g->maxima);
    bvhcap_array_(w, "instances", &g->instances);
    for (i = 0; bvhcap_item_(w, "targets", "[]", g->targets, g->target_count, i); i++) bvhcap_string_(w, g->targets[i]);
    if (g->opaque >= 0) fprintf(w->manifest, ", \"opaque\": %s", g->opaque ? "true" : "false");
    if (g->mask >= 0) fprintf(w->manifest, ", \"mask\": %d", g->mask);
    fputc('}', w->manifest);
}

static inline void bvhcap_begin(bvhcap_writer *w, const char *folder, unsigned flags) {
    int made;
    if (!w) return;
    memset(w, 0, sizeof *w);
    if (!folder || !*folder || strlen(folder) >= sizeof w->folder) {
        bvhcap_require_(w, 0, "the folder's path is NULL, empty or too long");
        return;
    }
    memcpy(w->folder, folder, strlen(folder));
#ifdef _WIN32
    made = _mkdir(folder);
#else
    made = mkdir(folder, 0777);
#endif
    (void)made; /* it may exist, and otherwise fopen tells what is wrong */
    w->data = fopen(bvhcap_join_(w, "capture.bin.part").text, "wb");
    if (!bvhcap_system_(w, w->data != NULL, "create capture.bin")) return;
    w->manifest = fopen(bvhcap_join_(w, "capture.json.part").text, "wb");
    if (!bvhcap_system_(w, w->manifest != NULL, "create capture.json")) return;
    fprintf(w->manifest, "{\"version\": 1, %s\"structures\": [", flags & BVHCAP_PARTIAL ? "\"partial\": true, " : "");
    w->separator = "";
}

static inline bvhcap_buffer bvhcap_store(bvhcap_writer *w, const void *data, size_t size) {
    static const char padding[64] = {0}; /* keeps every record aligned when the file is mapped */
    const size_t gap = (sizeof padding - size % sizeof padding) % sizeof padding;
    bvhcap_buffer b = {0, 0, 0};
    if (!bvhcap_open_(w) || !bvhcap_require_(w, data || !size, "the data is NULL, but its size is not 0")) return b;
    if (data && !bvhcap_system_(w, fwrite(data, 1, size, w->data) == size && fwrite(padding, 1, gap, w->data) == gap, "write capture.bin"))
        return b;
    b.offset = w->data_size;
    b.size = size;
    b.present = 1;
    w->data_size += b.size + gap;
    return b;
}

static inline bvhcap_array bvhcap_view(bvhcap_buffer buffer, const char *format, uint64_t count, uint64_t stride) {
    bvhcap_array a;
    memset(&a, 0, sizeof a);
    a.buffer = buffer;
    a.format = format;
    a.count = count;
    a.stride = stride;
    return a;
}

static inline bvhcap_geometry bvhcap_new_geometry(const char *type) {
    bvhcap_geometry g;
    memset(&g, 0, sizeof g);
    g.type = type;
    g.opaque = g.mask = -1;
    return g;
}

static inline bvhcap_structure bvhcap_new_structure(const char *name, const char *layout) {
    bvhcap_structure s;
    memset(&s, 0, sizeof s);
    s.name = name;
    s.layout = layout;
    return s;
}

static inline void bvhcap_add(bvhcap_writer *w, const bvhcap_structure *s) {
    size_t i;
    if (!bvhcap_open_(w)) return;
    if (!s) {
        bvhcap_require_(w, 0, "the structure is NULL");
        return;
    }
    fprintf(w->manifest, "%s\n  {\"name\": ", w->separator);
    w->separator = ",";
    bvhcap_string_(w, s->name);
    if (s->layout && strchr(s->layout, '{')) fprintf(w->manifest, ", \"layout\": %s\n", s->layout);
    else bvhcap_text_(w, "layout", s->layout);
    bvhcap_text_(w, "api", s->api);
    if (s->address) fprintf(w->manifest, ", \"address\": \"0x%" PRIx64 "\"", s->address);
    bvhcap_buffer_(w, "nodes", s->nodes);
    bvhcap_array_(w, "primitives", &s->primitives);
    for (i = 0; bvhcap_item_(w, "buffers", "{}", s->buffers, s->buffer_count, i); i++) {
        bvhcap_string_(w, s->buffers[i].name);
        fputs(": ", w->manifest);
        bvhcap_place_(w, s->buffers[i].buffer);
        fputc('}', w->manifest);
    }
    for (i = 0; bvhcap_item_(w, "params", "{}", s->params, s->param_count, i); i++) {
        bvhcap_string_(w, s->params[i].name);
        fprintf(w->manifest, ": %" PRId64, s->params[i].value);
    }
    for (i = 0; bvhcap_item_(w, "roots", "[]", s->roots, s->root_count, i); i++) fprintf(w->manifest, "%" PRIu64, s->roots[i]);
    if (s->splits) fputs(", \"splits\": true", w->manifest);
    if (s->allow_update) fputs(", \"allow_update\": true", w->manifest);
    bvhcap_number_(w, "hit_groups", s->hit_groups);
    if (s->geometries && !s->geometry_count) fputs(", \"geometries\": []", w->manifest);
    for (i = 0; bvhcap_item_(w, "geometries", "[]", s->geometries, s->geometry_count, i); i++) bvhcap_geometry_(w, &s->geometries[i]);
    fputc('}', w->manifest);
}

static inline void bvhcap_close_(bvhcap_writer *w, FILE **file, const char *action) {
    if (!*file) return;
    bvhcap_system_(w, !ferror(*file), action);
    bvhcap_system_(w, fclose(*file) == 0, action);
    *file = NULL;
}

static inline void bvhcap_publish_(bvhcap_writer *w, const char *draft, const char *name) {
    if (!w->error[0]) bvhcap_system_(w, rename(bvhcap_join_(w, draft).text, bvhcap_join_(w, name).text) == 0, "replace the capture");
    if (w->error[0]) remove(bvhcap_join_(w, draft).text);
}

static inline int bvhcap_end(bvhcap_writer *w) {
    if (bvhcap_open_(w)) fputs("\n]}\n", w->manifest);
    if (!w || !w->data) return 0;
    bvhcap_close_(w, &w->data, "write capture.bin");
    bvhcap_close_(w, &w->manifest, "write capture.json");
    /* The manifest goes first and comes last, so it never names another capture's bytes. */
    if (!w->error[0]) bvhcap_system_(w, remove(bvhcap_join_(w, "capture.json").text) == 0 || errno == ENOENT, "replace capture.json");
    if (!w->error[0]) remove(bvhcap_join_(w, "capture.bin").text); /* Windows does not rename onto a file */
    bvhcap_publish_(w, "capture.bin.part", "capture.bin");
    bvhcap_publish_(w, "capture.json.part", "capture.json");
    return !w->error[0];
}

#ifdef _MSC_VER
#pragma warning(pop)
#endif

#endif
