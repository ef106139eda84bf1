/*
 * bvhcheck.h: checks a ray-tracing BVH in your own process.
 * MIT licence. C99 or C++, 64-bit. Link with -lbvhcheck; there is no macro to define.
 *
 *     bvhcheck_geometry mesh = bvhcheck_default_geometry();
 *     bvhcheck_structure tree = bvhcheck_default_structure();
 *     bvhcheck_scene scene = bvhcheck_scene_of(&tree, 1);
 *     bvhcheck_checker checker;
 *     bvhcheck_report report;
 *
 *     bvhcheck_create_checker(BVHCHECK_CPU, &checker);
 *     bvhcheck_create_layout("tinybvh", &tree.layout);
 *     mesh.vertices = bvhcheck_view(bvhcheck_memory(vertices, 16 * vertex_count), BVHCHECK_FORMAT_FLOAT32X3, vertex_count, 16);
 *     tree.name = "terrain";
 *     tree.nodes = bvhcheck_memory(nodes, 32 * node_count);
 *     tree.primitives = bvhcheck_view(bvhcheck_memory(order, 4 * order_count), BVHCHECK_FORMAT_UINT32, order_count, 0);
 *     tree.geometries = &mesh;
 *     tree.geometry_count = 1;
 *
 *     switch (bvhcheck_check(checker, &scene, NULL, &report)) {
 *     case BVHCHECK_OK: break;
 *     case BVHCHECK_INVALID: fputs(bvhcheck_report_text(report), stderr); break;
 *     default: fprintf(stderr, "not checked: %s\n", bvhcheck_last_error());
 *     }
 *     bvhcheck_destroy_report(report);
 *
 * Memory. Your buffers are read in place and never written. Their bytes may be anything:
 * damage is a finding. Pointers and sizes must be true. None is kept after a call returns,
 * except as bvhcheck_submit says. Data is little-endian, and strings are UTF-8.
 *
 * Threads. Any thread may call. A checker with its pending checks, and a recorder, each
 * serve one thread at a time; a second gets BVHCHECK_MISUSE. Layouts and reports may be shared.
 *
 * The process. The library holds the Go runtime, which starts threads and handles SIGSEGV,
 * SIGBUS, SIGFPE, SIGPIPE and SIGURG. Your own handlers need SA_ONSTACK. Never unload the
 * library, and do not call it in the child of a fork.
 *
 * Stability. Names and values never change. A struct that has a stamp, and one that the
 * library owns, may gain fields at its end. A program runs with any later library.
 */
#ifndef BVHCHECK_H
#define BVHCHECK_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Results ---- */

/* The first four are the exit statuses of the command. */
typedef int32_t bvhcheck_status;
enum {
    BVHCHECK_OK = 0,          /* done; of a check: no error was found */
    BVHCHECK_INVALID = 1,     /* the check was made, and found errors */
    BVHCHECK_MISUSE = 2,      /* a bad handle, pointer, struct or value */
    BVHCHECK_FAILED = 3,      /* a refused scene, an unreadable file or no usable device */
    BVHCHECK_NOT_READY = 4,   /* from bvhcheck_poll: the GPU is still at work */
    BVHCHECK_DEVICE_LOST = 5, /* the GPU was reset: destroy the checker, and create another */
    BVHCHECK_INTERNAL = 6     /* a bug in the library: destroy the checker, and please report it */
};

/* Returns the cause of this thread's latest failure, or "". The next failure overwrites it.
 * BVHCHECK_INVALID and BVHCHECK_NOT_READY are not failures. */
const char *bvhcheck_last_error(void);

/* Returns the release and its backends, such as "v1.2.0 (cpu, gpu)". The string lasts for ever. */
const char *bvhcheck_version(void);

/* Generated from the Go declarations by "go generate ./cmd/libbvhcheck/...". */

/* The error struct, as the kernels write it. Its first 16 bytes are laid out as ERROR_INFO of Intel's GRL. */
typedef struct bvhcheck_error {
    uint32_t code;          /* what is wrong */
    uint32_t position;      /* low half of the byte offset in the structure's nodes */
    uint32_t when;          /* the caller's stamp */
    uint32_t marker;        /* always 0xaaaccaaa */
    uint32_t position_high; /* high half of the offset; all ones when there is no offset */
    uint32_t structure;     /* index in the scene */
    uint32_t slot;          /* child slot of the record at the offset; all ones for none */
    uint32_t geometry;      /* geometry index; all ones for none */
    uint32_t primitive;     /* index within the geometry; all ones for none */
    uint32_t vertex;        /* index within the geometry's vertices; all ones for none */
    uint32_t detail;        /* which field, axis or face */
    uint32_t found;         /* the value found: an integer, or the bits of a float */
    uint32_t expected;      /* the value expected, or the limit */
    uint32_t count;         /* how many things the fault affects */
    uint32_t related;       /* low half of a second offset, or of an address */
    uint32_t related_high;  /* high half of it */
} bvhcheck_error;
#define BVHCHECK_NONE 0xffffffffu
#define BVHCHECK_MARKER 0xaaaccaaau

/* Codes. */
enum {
    BVHCHECK_INPUTS_BUFFER_OVERRUN = 1,
    BVHCHECK_INPUTS_BAD_STRIDE = 2,
    BVHCHECK_INPUTS_PARTIAL_PRIMITIVE = 3,
    BVHCHECK_INPUTS_INDEX_OUT_OF_RANGE = 4,
    BVHCHECK_INPUTS_INDICES_TOO_NARROW = 5,
    BVHCHECK_INPUTS_NAN = 6,
    BVHCHECK_INPUTS_HUGE = 7,
    BVHCHECK_INPUTS_INVERTED_BOX = 8,
    BVHCHECK_INPUTS_DROPPED = 9,
    BVHCHECK_INPUTS_NON_FINITE_TRANSFORM = 10,
    BVHCHECK_INPUTS_SINGULAR_TRANSFORM = 11,
    BVHCHECK_INPUTS_ILL_CONDITIONED_TRANSFORM = 12,
    BVHCHECK_INPUTS_MIXED_GEOMETRY = 13,
    BVHCHECK_INPUTS_CONFLICTING_FLAGS = 14,
    BVHCHECK_INPUTS_HIT_GROUP_OUT_OF_RANGE = 15,
    BVHCHECK_INPUTS_UNKNOWN_TARGET = 16,
    BVHCHECK_INPUTS_TOO_MANY = 17,
    BVHCHECK_TOPOLOGY_BAD_HEADER = 32,
    BVHCHECK_TOPOLOGY_TRUNCATED = 33,
    BVHCHECK_TOPOLOGY_CHILD_OUT_OF_RANGE = 34,
    BVHCHECK_TOPOLOGY_CHILD_MISALIGNED = 35,
    BVHCHECK_TOPOLOGY_BAD_FIELD = 36,
    BVHCHECK_TOPOLOGY_CYCLE = 37,
    BVHCHECK_TOPOLOGY_SHARED = 38,
    BVHCHECK_TOPOLOGY_LEAF_OUT_OF_RANGE = 39,
    BVHCHECK_TOPOLOGY_LEAVES_OVERLAP = 40,
    BVHCHECK_TOPOLOGY_NODE_MASK = 41,
    BVHCHECK_TOPOLOGY_PARENT_LINK = 42,
    BVHCHECK_TOPOLOGY_SKIP_LINK = 43,
    BVHCHECK_TOPOLOGY_UNREACHABLE = 44,
    BVHCHECK_TOPOLOGY_INEXACT_INDEX = 45,
    BVHCHECK_TOPOLOGY_FLAT_BOX = 46,
    BVHCHECK_TOPOLOGY_STACK_OVERFLOW = 47,
    BVHCHECK_TOPOLOGY_VERY_DEEP = 48,
    BVHCHECK_REFIT_COUNTER = 64,
    BVHCHECK_REFIT_CHILD_COUNT = 65,
    BVHCHECK_REFIT_REGION = 66,
    BVHCHECK_REFIT_TABLE_COUNT = 67,
    BVHCHECK_REFIT_NODE_OUT_OF_RANGE = 68,
    BVHCHECK_REFIT_WRONG_NODE = 69,
    BVHCHECK_REFIT_ENTRY_DIFFERS = 70,
    BVHCHECK_REFIT_COVERAGE = 71,
    BVHCHECK_REFIT_RECORD_DIFFERS = 72,
    BVHCHECK_REFIT_STORED_ERROR = 73,
    BVHCHECK_INSTANCES_DANGLING_LINK = 80,
    BVHCHECK_INSTANCES_MISAIMED_LINK = 81,
    BVHCHECK_INSTANCES_INCONSISTENT_LINK = 82,
    BVHCHECK_INSTANCES_WRONG_TARGET = 83,
    BVHCHECK_INSTANCES_NESTED = 84,
    BVHCHECK_INSTANCES_CYCLE = 85,
    BVHCHECK_INSTANCES_BAD_INVERSE = 86,
    BVHCHECK_INSTANCES_DIFFERS = 87,
    BVHCHECK_INSTANCES_TRANSFORM_DIFFERS = 88,
    BVHCHECK_INSTANCES_OUTSIDE_BOX = 89,
    BVHCHECK_INSTANCES_OPENED_WRONGLY = 90,
    BVHCHECK_GEOMETRY_UNKNOWN_GEOMETRY = 112,
    BVHCHECK_GEOMETRY_UNKNOWN_PRIMITIVE = 113,
    BVHCHECK_GEOMETRY_WRONG_LEAF_KIND = 114,
    BVHCHECK_GEOMETRY_LEAF_DIFFERS = 115,
    BVHCHECK_GEOMETRY_VERTEX_DIFFERS = 116,
    BVHCHECK_GEOMETRY_OUTSIDE_BOX = 117,
    BVHCHECK_GEOMETRY_NAN_SPREAD = 118,
    BVHCHECK_GEOMETRY_LOST = 119,
    BVHCHECK_GEOMETRY_REPEATED = 120,
    BVHCHECK_GEOMETRY_SPLIT_GAP = 121,
    BVHCHECK_GEOMETRY_LEAF_INDEX_OUT_OF_RANGE = 122,
    BVHCHECK_SCENE_ADDRESS_OVERLAP = 144,
    BVHCHECK_UPDATE_NOT_ALLOWED = 160,
    BVHCHECK_UPDATE_DESCRIPTOR_CHANGED = 161,
    BVHCHECK_UPDATE_COUNT_CHANGED = 162,
    BVHCHECK_UPDATE_INDEX_CHANGED = 163,
    BVHCHECK_UPDATE_ACTIVITY_CHANGED = 164,
    BVHCHECK_QUALITY_DEGRADED = 176,
    BVHCHECK_QUALITY_OUTLIER = 177,
    BVHCHECK_QUALITY_STACKED_INSTANCES = 178,
    BVHCHECK_QUALITY_MOSTLY_DEGENERATE = 179,
    BVHCHECK_REPLAY_TREE_AT_FAULT = 192,
    BVHCHECK_REPLAY_TRAVERSAL_AT_FAULT = 193,
    BVHCHECK_REPLAY_ILLEGAL_RAY = 194,
    BVHCHECK_REPLAY_ILLEGAL_FLAGS = 195,
    BVHCHECK_REPLAY_LOG_OVERFLOW = 196,
    BVHCHECK_REPLAY_UNWRITTEN_RECORDS = 197,
    BVHCHECK_RGP_MISSING_BARRIER = 208,
    BVHCHECK_RGP_UNBALANCED_MARKERS = 209,
    BVHCHECK_RGP_STAGE_MAPPING = 210,
    BVHCHECK_RGP_LDS_TOO_LARGE = 211
};

/* Severities. */
enum {
    BVHCHECK_OFF = 0,
    BVHCHECK_WARNING = 1,
    BVHCHECK_ERROR = 2
};

/* The usual values of when. */
enum {
    BVHCHECK_AFTER_BUILD = 3,
    BVHCHECK_AFTER_UPDATE = 4,
    BVHCHECK_BEFORE_UPDATE = 5,
    BVHCHECK_AFTER_COPY = 6
};

/* Formats of vertices, indices and records (docs/captures.md). */
enum {
    BVHCHECK_FORMAT_FLOAT32X3 = 1,
    BVHCHECK_FORMAT_FLOAT32X2 = 2,
    BVHCHECK_FORMAT_FLOAT16X4 = 3,
    BVHCHECK_FORMAT_FLOAT16X2 = 4,
    BVHCHECK_FORMAT_SNORM16X4 = 5,
    BVHCHECK_FORMAT_SNORM16X2 = 6,
    BVHCHECK_FORMAT_UNORM16X4 = 7,
    BVHCHECK_FORMAT_UNORM16X2 = 8,
    BVHCHECK_FORMAT_SNORM8X4 = 9,
    BVHCHECK_FORMAT_SNORM8X2 = 10,
    BVHCHECK_FORMAT_UNORM8X4 = 11,
    BVHCHECK_FORMAT_UNORM8X2 = 12,
    BVHCHECK_FORMAT_UNORM10X3 = 13,
    BVHCHECK_FORMAT_UINT16 = 32,
    BVHCHECK_FORMAT_UINT32 = 33,
    BVHCHECK_FORMAT_UINT64 = 34,
    BVHCHECK_FORMAT_AABB = 48,
    BVHCHECK_FORMAT_VULKAN = 49,
    BVHCHECK_FORMAT_TINYBVH = 50,
    BVHCHECK_FORMAT_DESCRIBED = 51
};

/* Types of geometry. */
enum {
    BVHCHECK_TYPE_TRIANGLES = 0,
    BVHCHECK_TYPE_QUADS = 1,
    BVHCHECK_TYPE_AABBS = 2,
    BVHCHECK_TYPE_INSTANCES = 3,
    BVHCHECK_TYPE_NULL = 4
};

/* Whose rules the inputs follow. 0 is the layout's own. */
enum {
    BVHCHECK_API_DEFAULT = 0,
    BVHCHECK_API_VULKAN = 1,
    BVHCHECK_API_DXR = 2,
    BVHCHECK_API_LEVEL_ZERO = 3,
    BVHCHECK_API_NONE = 4
};

/* End of the generated part. */

/* These return a code's name, such as "topology.cycle", and some paragraphs on its cause
 * and cure. The strings last for ever. An unknown code gives NULL. */
const char *bvhcheck_code_name(uint32_t code);
const char *bvhcheck_explain(uint32_t code);

/* ---- Handles ---- */

/* A zeroed handle is null. Each object has a generation of its own, so a handle that is null,
 * destroyed or of another kind gives BVHCHECK_MISUSE. Destroying a null handle does nothing.
 * A call that fails sets the handle that it would have returned to null. */
typedef struct bvhcheck_checker { uint64_t generation; } bvhcheck_checker;
typedef struct bvhcheck_layout { uint64_t generation; } bvhcheck_layout;
typedef struct bvhcheck_recorder { uint64_t generation; } bvhcheck_recorder;
typedef struct bvhcheck_pending { uint64_t generation; } bvhcheck_pending;
typedef struct bvhcheck_report { uint64_t generation; } bvhcheck_report;

/* ---- Layouts ---- */

/* Makes a layout from a built-in name, such as "tinybvh" or "xe-rtas", or from the JSON text of
 * a description (docs/describing.md). The text may come from a stranger. Keep the layout between
 * checks: a GPU compiles kernels for it. It may be destroyed while a check is pending. */
bvhcheck_status bvhcheck_create_layout(const char *name_or_json, bvhcheck_layout *layout);
bvhcheck_status bvhcheck_destroy_layout(bvhcheck_layout layout);

/* ---- Trees of pointers ---- */

/* A recorder takes down a tree of any shape as you walk it. You name each node with an id, such
 * as its address, and findings repeat the id as their node. The calls may come in any order. */
bvhcheck_status bvhcheck_create_recorder(bvhcheck_recorder *recorder);
bvhcheck_status bvhcheck_destroy_recorder(bvhcheck_recorder recorder);

/* Forgets the tree, and keeps the memory for the next. */
bvhcheck_status bvhcheck_reset_recorder(bvhcheck_recorder recorder);

/* These record a node and its box, from two corners of three values each. Doubles are rounded
 * outwards. A node without a box has infinite bounds. *is_new becomes 0 if the id was recorded
 * before, or the call fails: do not walk below that node. is_new may be NULL. */
bvhcheck_status bvhcheck_record_node(bvhcheck_recorder recorder, uint64_t id, const float *low, const float *high, int *is_new);
bvhcheck_status bvhcheck_record_node_double(bvhcheck_recorder recorder, uint64_t id, const double *low, const double *high, int *is_new);

/* Records a link. A parent's links take its slots in the order of the calls. */
bvhcheck_status bvhcheck_record_child(bvhcheck_recorder recorder, uint64_t parent, uint64_t child);

/* Records that a node holds a primitive, or an instance, of one of the structure's geometries. */
bvhcheck_status bvhcheck_record_primitive(bvhcheck_recorder recorder, uint64_t node, uint32_t geometry, uint32_t index);

/* ---- Scenes ---- */

/* Opens each struct that must come from a defaults function. Leave it alone. */
typedef struct bvhcheck_stamp {
    uint32_t tag, size;
} bvhcheck_stamp;
enum {
    BVHCHECK_GEOMETRY_TAG = 0x62766801,
    BVHCHECK_STRUCTURE_TAG = 0x62766802,
    BVHCHECK_SCENE_TAG = 0x62766803,
    BVHCHECK_OPTIONS_TAG = 0x62766804
};

/* Bytes, from bvhcheck_memory or bvhcheck_gl_buffer. Zeroed, it is absent, which is not empty. */
typedef struct bvhcheck_buffer {
    uint32_t place, gl_name;
    const void *data;
    uint64_t gl_offset, size;
} bvhcheck_buffer;
enum { BVHCHECK_ABSENT = 0, BVHCHECK_IN_MEMORY = 1, BVHCHECK_IN_GL = 2 };

/* A buffer seen as elements, from bvhcheck_view. A count that overruns it is a finding. */
typedef struct bvhcheck_array {
    bvhcheck_buffer buffer;
    bvhcheck_buffer stored_count; /* optional: starts with a uint32 that lowers count */
    uint64_t count;
    uint32_t format; /* such as BVHCHECK_FORMAT_FLOAT32X3 */
    uint32_t stride; /* bytes; 0 for tightly packed elements */
} bvhcheck_array;

/* One input of a build. Leave the fields of other types alone. */
typedef struct bvhcheck_geometry {
    bvhcheck_stamp stamp;
    uint32_t type;                    /* BVHCHECK_TYPE_TRIANGLES by default */
    uint32_t first_vertex;            /* added to each index */
    bvhcheck_array vertices, indices; /* triangles and quads; indices are optional, and counted singly */
    const float *transform;           /* three rows of four, applied to the vertices; or NULL */
    bvhcheck_array boxes, maxima;     /* aabbs; with the optional maxima, boxes holds only the minima */
    bvhcheck_array instances;
    const char *const *targets; /* names of the structures that instances without an address choose from */
    size_t target_count;
    uint32_t flags; /* what to compare with leaves that store it */
    uint32_t mask;  /* 0 to 255, with BVHCHECK_HAS_MASK */
} bvhcheck_geometry;
enum { BVHCHECK_OPAQUE = 1, BVHCHECK_NOT_OPAQUE = 2, BVHCHECK_HAS_MASK = 4 };

typedef struct bvhcheck_named_buffer {
    const char *name;
    bvhcheck_buffer buffer;
} bvhcheck_named_buffer;

typedef struct bvhcheck_param {
    const char *name;
    int64_t value;
} bvhcheck_param;

/* A tree and the inputs of its build. Each pointer may be NULL if its count is 0. */
typedef struct bvhcheck_structure {
    bvhcheck_stamp stamp;
    const char *name;       /* unique in the scene */
    bvhcheck_layout layout; /* how to read nodes */
    bvhcheck_buffer nodes;  /* if absent, and there is no recorder, only the inputs are checked */
    bvhcheck_array primitives; /* indices or triangles that lie apart from the nodes; optional */
    const bvhcheck_named_buffer *buffers; /* further buffers that a description names */
    size_t buffer_count;
    const bvhcheck_param *params; /* values that a description leaves to each structure */
    size_t param_count;
    const uint64_t *roots; /* ascending byte offsets of several trees over one geometry */
    size_t root_count;
    bvhcheck_recorder recorder; /* in place of all from layout to roots */
    uint64_t recorded_root;     /* the id of its root */
    const bvhcheck_geometry *geometries; /* NULL if the inputs are unknown: only the tree is checked */
    size_t geometry_count;
    uint64_t address;    /* of the nodes on the device, if instances link by address */
    uint64_t flags;      /* see below */
    uint32_t hit_groups; /* entries in the shader table that instances index; 0 if unknown */
    uint32_t api;        /* whose rules the inputs follow, such as BVHCHECK_API_DXR */
} bvhcheck_structure;
enum {
    BVHCHECK_SPLITS = 1,      /* the builder may put parts of a primitive in several leaves */
    BVHCHECK_ALLOW_UPDATE = 2 /* the build allowed refits */
};

/* Structures whose instances may link to one another. */
typedef struct bvhcheck_scene {
    bvhcheck_stamp stamp;
    const bvhcheck_structure *structures;
    size_t structure_count;
    uint64_t flags;
} bvhcheck_scene;
enum { BVHCHECK_PARTIAL = 1 }; /* structures are left out on purpose, so a link to none is not a fault */

/* Saves a scene in host memory as a capture for "bvhcheck check", whole or not at all.
 * The folder may be new, be empty or hold a capture, which is replaced. */
bvhcheck_status bvhcheck_save_capture(const bvhcheck_scene *scene, const char *folder);

/* ---- Findings ---- */

/* A ray that hits a primitive at t, and that the tree loses. It is in the space of its finding's
 * structure, runs from 0 without an end, and has no flags. */
typedef struct bvhcheck_witness {
    float origin[3], direction[3];
    double t;
    uint32_t mask;                /* the ray's; all ones, unless only some masks show the fault */
    uint32_t geometry, primitive; /* what it hits, which need not be what the finding names */
    uint32_t instance;            /* the one that it passes through, or BVHCHECK_NONE */
    const char *structure;        /* with an instance, the name of what holds the primitive; or "" */
} bvhcheck_witness;

/* One fault. The library owns it. No string is NULL. */
typedef struct bvhcheck_finding {
    bvhcheck_error error;  /* the code, the place and the values at fault */
    const char *code_name; /* such as "topology.cycle" */
    const char *structure; /* its name */
    const char *message;   /* what was found, and what was expected */
    const char *line;      /* place, severity, message and code, as a compiler would print them */
    const char *vuid;      /* the Vulkan rule, or "" */
    const bvhcheck_witness *witness; /* NULL unless one was asked for and found */
    int64_t offset;    /* bytes into the structure's nodes, or -1 */
    uint64_t node;     /* with has_node: the node's index, or your id for it */
    uint32_t has_node;
    uint32_t severity; /* BVHCHECK_WARNING or BVHCHECK_ERROR */
} bvhcheck_finding;

/* Called once for each finding, in order, on your thread, before the call that gives the verdict
 * returns. The finding lasts until it returns. It may call the library. It must not throw or longjmp. */
typedef void bvhcheck_callback(const bvhcheck_finding *finding, void *user);

/* The verdict of a report. The library owns it. */
typedef struct bvhcheck_summary {
    uint32_t valid;            /* 1 if there is no error; there may be warnings */
    uint32_t on_gpu;           /* 1 if the GPU made the check */
    uint64_t errors, warnings; /* true totals, even past the cap */
    size_t finding_count;      /* those that were kept */
    double seconds;            /* the check alone, without start-up or upload */
    const char *device;
} bvhcheck_summary;

/* What these return lasts until the report is destroyed. On a failure it is NULL. The text is safe
 * for a terminal, and the JSON is that of "bvhcheck check". Both also tell what was not checked. */
const bvhcheck_summary *bvhcheck_report_summary(bvhcheck_report report);
const bvhcheck_finding *bvhcheck_report_finding(bvhcheck_report report, size_t index);
const char *bvhcheck_report_text(bvhcheck_report report);
const char *bvhcheck_report_json(bvhcheck_report report);

bvhcheck_status bvhcheck_destroy_report(bvhcheck_report report);

/* ---- Checks ---- */

/* Gives a code another severity. BVHCHECK_OFF ignores it. */
typedef struct bvhcheck_override {
    uint32_t code, severity;
} bvhcheck_override;

typedef struct bvhcheck_options {
    bvhcheck_stamp stamp;
    uint32_t when;        /* copied into each finding: BVHCHECK_AFTER_BUILD and so on, or your own */
    uint32_t stack_limit; /* entries in your traversal stack; 0 if unknown */
    uint32_t threads;     /* of the CPU; 0 for all cores */
    uint32_t cap;         /* findings kept for each code; 0 for 100 */
    uint64_t flags;       /* see below */
    const bvhcheck_override *overrides;
    size_t override_count;
    bvhcheck_report previous; /* to check a refit: the build's report, made with BVHCHECK_FINGERPRINT */
    bvhcheck_callback *on_finding; /* or NULL */
    void *user;                    /* passed to it */
} bvhcheck_options;
enum {
    BVHCHECK_WARNINGS_AS_ERRORS = 1,
    BVHCHECK_WITNESS = 2,    /* search for a ray that proves each finding that can lose geometry */
    BVHCHECK_QUALITY = 4,    /* warn of slow trees, and put statistics in the JSON */
    BVHCHECK_FINGERPRINT = 8 /* let the report serve as previous */
};

/* Where a checker works. The last two fail in the CPU-only library. */
enum {
    BVHCHECK_CPU = 0,
    BVHCHECK_AUTO = 1, /* the CPU or a GPU, whichever will finish first */
    BVHCHECK_GPU = 2,  /* any OpenGL 4.3 device, in a context of the checker's own */
    /* The EGL, GLX or WGL context that is current. Only this reads GL buffers; host memory goes
     * where it is faster. The context must be current at each later call, up to the checker's
     * destruction. Its state is left as it was, and findings also go to its debug output. */
    BVHCHECK_CURRENT_GL = 3
};

/* A checker keeps its memory and its kernels between checks. Destroying it cancels those that are pending. */
bvhcheck_status bvhcheck_create_checker(uint32_t backend, bvhcheck_checker *checker);
bvhcheck_status bvhcheck_destroy_checker(bvhcheck_checker checker);

/* Checks a scene, and waits for the verdict: BVHCHECK_OK or BVHCHECK_INVALID. With either,
 * *report is yours to destroy. options and report may be NULL, here and below. */
bvhcheck_status bvhcheck_check(bvhcheck_checker checker, const bvhcheck_scene *scene, const bvhcheck_options *options, bvhcheck_report *report);

/* Checks a capture, or a file or dump that "bvhcheck check" knows by its content. It may come from a stranger. */
bvhcheck_status bvhcheck_check_path(bvhcheck_checker checker, const char *path, const bvhcheck_options *options, bvhcheck_report *report);

/* Starts a check on the GPU, and returns at once. Several may be in flight. One that goes to the CPU
 * is made before the call returns. Structs and GL buffers may change at once: the report is about
 * them as they were. Buffers in host memory, and options->user, must last until the check ends. */
bvhcheck_status bvhcheck_submit(bvhcheck_checker checker, const bvhcheck_scene *scene, const bvhcheck_options *options, bvhcheck_pending *pending);

/* These end a pending check and its handle, unless they return BVHCHECK_NOT_READY or BVHCHECK_MISUSE.
 * The first two give the verdict as bvhcheck_check does. */
bvhcheck_status bvhcheck_poll(bvhcheck_pending pending, bvhcheck_report *report);
bvhcheck_status bvhcheck_wait(bvhcheck_pending pending, bvhcheck_report *report);
bvhcheck_status bvhcheck_cancel(bvhcheck_pending pending);

/* ---- Defaults ---- */

/* They are inline, so that each stamp has the size that your program was compiled with. */

/* size bytes of host memory, aligned or not. data may be NULL if size is 0. */
static inline bvhcheck_buffer bvhcheck_memory(const void *data, size_t size) {
    bvhcheck_buffer b = {BVHCHECK_IN_MEMORY, 0, data, 0, size};
    return b;
}

/* size bytes of a buffer object, from an offset. Nodes at a multiple of 16, and inputs at one of 4, are read in place. */
static inline bvhcheck_buffer bvhcheck_gl_buffer(uint32_t name, uint64_t offset, uint64_t size) {
    bvhcheck_buffer b = {BVHCHECK_IN_GL, name, NULL, offset, size};
    return b;
}

/* count elements that start at the first byte of a buffer. */
static inline bvhcheck_array bvhcheck_view(bvhcheck_buffer buffer, uint32_t format, uint64_t count, uint32_t stride) {
    bvhcheck_array a = {buffer, {BVHCHECK_ABSENT, 0, NULL, 0, 0}, count, format, stride};
    return a;
}

static inline bvhcheck_geometry bvhcheck_default_geometry(void) {
    bvhcheck_geometry g;
    memset(&g, 0, sizeof g);
    g.stamp.tag = BVHCHECK_GEOMETRY_TAG;
    g.stamp.size = sizeof g;
    return g;
}

static inline bvhcheck_structure bvhcheck_default_structure(void) {
    bvhcheck_structure s;
    memset(&s, 0, sizeof s);
    s.stamp.tag = BVHCHECK_STRUCTURE_TAG;
    s.stamp.size = sizeof s;
    return s;
}

static inline bvhcheck_scene bvhcheck_scene_of(const bvhcheck_structure *structures, size_t count) {
    bvhcheck_scene s;
    memset(&s, 0, sizeof s);
    s.stamp.tag = BVHCHECK_SCENE_TAG;
    s.stamp.size = sizeof s;
    s.structures = structures;
    s.structure_count = count;
    return s;
}

static inline bvhcheck_options bvhcheck_default_options(void) {
    bvhcheck_options o;
    memset(&o, 0, sizeof o);
    o.stamp.tag = BVHCHECK_OPTIONS_TAG;
    o.stamp.size = sizeof o;
    return o;
}

#ifdef __cplusplus
}
#endif

#endif
