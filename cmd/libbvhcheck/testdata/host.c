/* Uses the library on host memory, rightly and wrongly. It is C99 and C++, for Linux and Windows.
 * Its argument is a folder for a capture. It prints one report as JSON. */
#include "fixture.h"

static bvhcheck_checker checker;
static bvhcheck_layout layout;
static fixture f;

static bvhcheck_status check(void) { return bvhcheck_check(checker, &f.scene, &f.options, NULL); }

/* Returns the code of the only finding. */
static uint32_t only_code(void) {
    bvhcheck_report report;
    EXPECT(bvhcheck_check(checker, &f.scene, &f.options, &report) <= BVHCHECK_INVALID);
    if (bvhcheck_report_summary(report)->finding_count != 1) puts(bvhcheck_report_text(report));
    EXPECT(bvhcheck_report_summary(report)->finding_count == 1);
    uint32_t code = bvhcheck_report_finding(report, 0)->error.code;
    OK(bvhcheck_destroy_report(report));
    return code;
}

static void findings(void) {
    int calls = 0;
    f.options.on_finding = count_finding;
    f.options.user = &calls;
    f.options.when = BVHCHECK_AFTER_UPDATE;
    f.options.flags = BVHCHECK_WITNESS;
    OK(check());
    damage(&f);
    bvhcheck_report report;
    INVALID(bvhcheck_check(checker, &f.scene, &f.options, &report));
    EXPECT(calls == 1);

    const bvhcheck_summary *summary = bvhcheck_report_summary(report);
    EXPECT(!summary->valid && !summary->on_gpu && summary->errors == 1 && summary->warnings == 0 && summary->finding_count == 1);
    const bvhcheck_finding *finding = bvhcheck_report_finding(report, 0);
    EXPECT(finding->error.code == BVHCHECK_GEOMETRY_OUTSIDE_BOX && finding->error.when == BVHCHECK_AFTER_UPDATE);
    EXPECT(finding->error.position == 64 && finding->error.primitive == 1 && finding->severity == BVHCHECK_ERROR);
    EXPECT(finding->offset == 64 && finding->has_node && finding->node == 2 && !strcmp(finding->structure, "sails"));
    EXPECT(finding->witness && finding->witness->origin[1] + finding->witness->t * finding->witness->direction[1] > 1);
    EXPECT(finding->witness->geometry == 0 && finding->witness->primitive == 1 && finding->witness->mask == UINT32_MAX);
    EXPECT(finding->witness->instance == BVHCHECK_NONE && !*finding->witness->structure);
    EXPECT(!strcmp(finding->code_name, "geometry.outside-box") && !strcmp(finding->code_name, bvhcheck_code_name(finding->error.code)));
    EXPECT(strstr(finding->line, finding->message) && strstr(bvhcheck_report_text(report), finding->line));
    EXPECT(strstr(bvhcheck_explain(finding->error.code), finding->code_name));
    EXPECT(!bvhcheck_report_finding(report, 1) && strstr(bvhcheck_last_error(), "no finding 1"));
    puts(bvhcheck_report_json(report));
    OK(bvhcheck_destroy_report(report));
    EXPECT(!bvhcheck_report_text(report));
    MISUSE("destroyed", bvhcheck_destroy_report(report));
}

static void check_again(const bvhcheck_finding *finding, void *user) {
    EXPECT(finding && (uintptr_t)user == 7);
    INVALID(bvhcheck_check(checker, &f.scene, NULL, NULL));
}

static void callback_that_calls_back(void) {
    damage(&f);
    f.options.on_finding = check_again;
    f.options.user = (void *)(uintptr_t)7;
    INVALID(check());
}

static void policy(void) {
    bvhcheck_override lenient = {BVHCHECK_GEOMETRY_OUTSIDE_BOX, BVHCHECK_WARNING};
    damage(&f);
    f.options.overrides = &lenient;
    f.options.override_count = 1;
    OK(check());
    f.options.flags = BVHCHECK_WARNINGS_AS_ERRORS;
    INVALID(check());
    lenient.severity = BVHCHECK_OFF;
    OK(check());
    lenient.severity = 9;
    MISUSE("no severity 9", check());
    lenient.code = 255;
    MISUSE("no code 255", check());

    f.options = bvhcheck_default_options();
    f.vertices[7] = 1.5f;
    f.options.cap = 1;
    EXPECT(only_code() == BVHCHECK_GEOMETRY_OUTSIDE_BOX);
}

static void stack_limit(void) {
    static node chain[13];
    static float vertices[7][9];
    for (uint32_t i = 0; i < 13; i++) {
        node n = {{0, 0, 0}, i % 2 || i == 12 ? i / 2 : i + 1, {1, 1, 1}, i % 2 || i == 12};
        chain[i] = n;
        memcpy(vertices[i / 2], f.vertices, sizeof vertices[0]);
    }
    f.tree.nodes = bvhcheck_memory(chain, sizeof chain);
    f.mesh.vertices = bvhcheck_view(bvhcheck_memory(vertices, sizeof vertices), BVHCHECK_FORMAT_FLOAT32X3, 21, 12);
    f.options.stack_limit = 16;
    OK(check());
    f.options.stack_limit = 2;
    EXPECT(only_code() == BVHCHECK_TOPOLOGY_STACK_OVERFLOW);
}

static void transforms_and_indices(void) {
    uint16_t indices[6] = {0, 1, 2, 3, 4, 5};
    float transform[12] = {1, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 1, 0};
    damage(&f);
    f.mesh.transform = transform;
    f.mesh.indices = bvhcheck_view(bvhcheck_memory(indices, sizeof indices), BVHCHECK_FORMAT_UINT16, 6, 0);
    OK(check());
    f.tree.nodes.place = BVHCHECK_ABSENT;
    f.tree.nodes.size = 0;
    f.mesh.first_vertex = 1;
    EXPECT(only_code() == BVHCHECK_INPUTS_INDEX_OUT_OF_RANGE);
}

static void updates(void) {
    bvhcheck_report built, plain;
    f.tree.api = BVHCHECK_API_VULKAN;
    OK(bvhcheck_check(checker, &f.scene, NULL, &plain));
    f.options.flags = BVHCHECK_FINGERPRINT;
    OK(bvhcheck_check(checker, &f.scene, &f.options, &built));
    f.options.previous = built;
    f.vertices[16] = 0.5f;
    EXPECT(only_code() == BVHCHECK_UPDATE_NOT_ALLOWED);
    OK(bvhcheck_destroy_report(built));
    MISUSE("previous: the report has been destroyed", check());
    f.options.previous = plain;
    MISUSE("BVHCHECK_FINGERPRINT", check());
    OK(bvhcheck_destroy_report(plain));

    f.tree.flags = BVHCHECK_ALLOW_UPDATE;
    f.options.previous.generation = 0;
    OK(bvhcheck_check(checker, &f.scene, &f.options, &built));
    f.options.previous = built;
    f.vertices[16] = 1;
    OK(check());
    OK(bvhcheck_destroy_report(built));
}

static void description(void) {
    uint32_t parents[3] = {0, 0, 0};
    bvhcheck_named_buffer buffers[2] = {{"parents", bvhcheck_memory(parents, sizeof parents)}, {"parents", bvhcheck_memory(NULL, 0)}};
    bvhcheck_param gap = {"gap", 1};
    OK(bvhcheck_create_layout(
        "{\"version\": 1, \"params\": [\"gap\"], \"node\": {\"stride\": 32, \"fields\": {"
        "\"lo\": {\"type\": \"float32x3\"}, \"first\": {\"offset\": 12, \"type\": \"uint32\"},"
        "\"hi\": {\"offset\": 16, \"type\": \"float32x3\"}, \"n\": {\"offset\": 28, \"type\": \"uint32\"},"
        "\"up\": {\"buffer\": \"parents\", \"stride\": 4, \"type\": \"int32\"}},"
        "\"box\": {\"min\": \"lo\", \"max\": \"hi\"}, \"leaf\": {\"if\": \"n > 0\", \"first\": \"first\", \"count\": \"n\"},"
        "\"parent\": \"up\", \"children\": {\"link\": [\"first\", \"first + gap\"]}}}",
        &f.tree.layout));
    f.tree.buffers = buffers;
    f.tree.params = &gap;
    f.tree.buffer_count = f.tree.param_count = 1;
    OK(check());
    parents[2] = 1;
    EXPECT(only_code() == BVHCHECK_TOPOLOGY_PARENT_LINK);
    f.tree.buffer_count = 2;
    MISUSE("twice", check());
    OK(bvhcheck_destroy_layout(f.tree.layout));
    MISUSE("structures[0]: the layout has been destroyed", check());

    REFUSED(BVHCHECK_FAILED, "did you mean \"stride\"", bvhcheck_create_layout("{\"version\": 1, \"node\": {\"strde\": 4}}", &f.tree.layout));
    REFUSED(BVHCHECK_FAILED, "tinybvh", bvhcheck_create_layout("tinybhv", &f.tree.layout));
    EXPECT(f.tree.layout.generation == 0);
}

static void pointers(void) {
    const double low[3] = {0, 0, 0}, high[3] = {3, 1, 1};
    bvhcheck_recorder recorder;
    int is_new = 0;
    OK(bvhcheck_create_recorder(&recorder));
    f.tree.recorder = recorder;
    MISUSE("stay unset", check());
    memset(&f.tree.layout, 0, sizeof f.tree.layout);
    memset(&f.tree.nodes, 0, sizeof f.tree.nodes);
    f.tree.recorded_root = 100;

    OK(bvhcheck_record_node_double(recorder, 100, low, high, &is_new));
    EXPECT(is_new);
    OK(bvhcheck_record_child(recorder, 100, 200));
    EXPECT(check() == BVHCHECK_FAILED);
    OK(bvhcheck_record_node(recorder, 200, f.nodes[0].low, f.nodes[0].high, NULL));
    OK(bvhcheck_record_primitive(recorder, 200, 0, 0));
    EXPECT(only_code() == BVHCHECK_GEOMETRY_LOST);
    OK(bvhcheck_record_primitive(recorder, 200, 0, 1));
    OK(check());
    OK(bvhcheck_record_node_double(recorder, 100, low, high, &is_new));
    EXPECT(!is_new);
    OK(bvhcheck_record_child(recorder, 200, 100));
    EXPECT(only_code() == BVHCHECK_TOPOLOGY_CYCLE);

    OK(bvhcheck_reset_recorder(recorder));
    OK(bvhcheck_record_node_double(recorder, 100, low, high, &is_new));
    EXPECT(is_new);
    MISUSE("NULL", bvhcheck_record_node(recorder, 1, NULL, NULL, &is_new));
    EXPECT(!is_new);
    OK(bvhcheck_destroy_recorder(recorder));
    MISUSE("destroyed", bvhcheck_record_child(recorder, 1, 2));
}

static const char *folder;

static void captures(void) {
    OK(bvhcheck_save_capture(&f.scene, folder));
    OK(bvhcheck_check_path(checker, folder, NULL, NULL));
    damage(&f);
    OK(bvhcheck_save_capture(&f.scene, folder));
    bvhcheck_report report;
    INVALID(bvhcheck_check_path(checker, folder, NULL, &report));
    EXPECT(strstr(bvhcheck_report_text(report), "sails at 0x40"));
    OK(bvhcheck_destroy_report(report));
    REFUSED(BVHCHECK_FAILED, "no-such-capture", bvhcheck_check_path(checker, "no-such-capture", NULL, &report));
    EXPECT(report.generation == 0);
    MISUSE("NULL", bvhcheck_check_path(checker, NULL, NULL, NULL));
    MISUSE("NULL", bvhcheck_save_capture(&f.scene, NULL));
}

static void pending_checks(void) {
    bvhcheck_checker other;
    bvhcheck_pending first, second, third;
    OK(bvhcheck_create_checker(BVHCHECK_AUTO, &other));
    OK(bvhcheck_submit(other, &f.scene, NULL, &first));
    OK(bvhcheck_wait(first, NULL));
    MISUSE("destroyed", bvhcheck_poll(first, NULL));
    damage(&f);
    OK(bvhcheck_submit(other, &f.scene, NULL, &first));
    OK(bvhcheck_submit(other, &f.scene, NULL, &second));
    OK(bvhcheck_submit(other, &f.scene, NULL, &third));
    INVALID(bvhcheck_poll(first, NULL));
    OK(bvhcheck_cancel(second));
    MISUSE("destroyed", bvhcheck_wait(second, NULL));
    OK(bvhcheck_destroy_checker(other));
    MISUSE("destroyed", bvhcheck_wait(third, NULL));
    MISUSE("destroyed", bvhcheck_check(other, &f.scene, NULL, NULL));
    MISUSE("destroyed", bvhcheck_destroy_checker(other));
}

static void structs_of_other_releases(void) {
    struct { bvhcheck_structure known; uint64_t added; } newer[2] = {{f.tree, 0}, {f.tree, 0}};
    newer[0].known.stamp.size = newer[1].known.stamp.size = sizeof newer[0];
    newer[1].known.name = "second";
    f.scene = bvhcheck_scene_of(&newer[0].known, 2);
    OK(check());
    newer[1].added = 1;
    MISUSE("structures[1]: it sets a field that only a later release", check());

    f.scene = bvhcheck_scene_of(&f.tree, 1);
    f.options.flags = ~(uint64_t)0;
    MISUSE("unknown bits", check());
    f.options.stamp.size = offsetof(bvhcheck_options, flags);
    OK(check());
}

#define SPOILT(cause, change) (set_up(&f, layout), (void)(change), MISUSE(cause, check()))
#define UNCHECKABLE(change) (set_up(&f, layout), (void)(change), EXPECT(check() == BVHCHECK_FAILED))

static void misuse(void) {
    bvhcheck_checker null = {0}, wrong = {layout.generation};
    MISUSE("the checker is null", bvhcheck_check(null, &f.scene, NULL, NULL));
    MISUSE("never was one", bvhcheck_check(wrong, &f.scene, NULL, NULL));
    MISUSE("the scene is NULL", bvhcheck_check(checker, NULL, NULL, NULL));
    MISUSE("no backend 9", bvhcheck_create_checker(9, &wrong));
    MISUSE("NULL", bvhcheck_create_checker(BVHCHECK_CPU, NULL));
    MISUSE("NULL", bvhcheck_submit(checker, &f.scene, NULL, NULL));
    OK(bvhcheck_destroy_checker(null));
    EXPECT(!bvhcheck_code_name(0) && !bvhcheck_explain(1000));
    EXPECT(bvhcheck_create_checker(BVHCHECK_CURRENT_GL, &wrong) == BVHCHECK_FAILED);

    SPOILT("bvhcheck_default_options", memset(&f.options, 0, sizeof f.options));
    SPOILT("bvhcheck_scene_of", memset(&f.scene, 0xcd, sizeof f.scene));
    SPOILT("bvhcheck_default_structure", f.tree.stamp.size = 3);
    SPOILT("geometries[0]: it does not come from bvhcheck_default_geometry", f.mesh.stamp = f.tree.stamp);
    SPOILT("structures is NULL", f.scene.structures = NULL);
    SPOILT("limit", f.scene.structure_count = ~(size_t)0);
    SPOILT("name is NULL", f.tree.name = NULL);
    SPOILT("nodes is NULL", f.tree.nodes.data = NULL);
    SPOILT("nodes has", f.tree.nodes.size = ~(uint64_t)0);
    SPOILT("bvhcheck_memory", f.tree.nodes.place = BVHCHECK_ABSENT);
    SPOILT("roots is NULL", f.tree.root_count = 1);
    SPOILT("both", f.mesh.flags = BVHCHECK_OPAQUE | BVHCHECK_NOT_OPAQUE);
    SPOILT("BVHCHECK_HAS_MASK", f.mesh.mask = 1);
    UNCHECKABLE(f.mesh.vertices.format = 1000);
    UNCHECKABLE(f.mesh.type = 1000);
    UNCHECKABLE(f.tree.api = 1000);
    UNCHECKABLE(f.tree.layout.generation = 0);
    UNCHECKABLE(f.tree.nodes = bvhcheck_gl_buffer(1, 0, 96));
}

int main(int argc, char **argv) {
    void (*tests[])(void) = {
        findings, callback_that_calls_back, policy, stack_limit, transforms_and_indices, updates,
        description, pointers, captures, pending_checks, structs_of_other_releases, misuse,
    };
    EXPECT(argc == 2 && strstr(bvhcheck_version(), "(cpu") && !*bvhcheck_last_error());
    folder = argv[1];
    OK(bvhcheck_create_checker(BVHCHECK_CPU, &checker));
    OK(bvhcheck_create_layout("tinybvh", &layout));
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        set_up(&f, layout);
        tests[i]();
    }
    OK(bvhcheck_destroy_layout(layout));
    OK(bvhcheck_destroy_checker(checker));
    return 0;
}
