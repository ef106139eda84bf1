/* Threads that share a checker, threads that do not, a freed buffer, and 100,000 checks that must leak nothing.
 * It needs glibc, and prints by how many bytes C's heap and the resident memory grew. */
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fixture.h"

static bvhcheck_layout layout;
static bvhcheck_checker shared;

static void *work(void *unused) {
    fixture f;
    bvhcheck_checker own;
    set_up(&f, layout);
    damage(&f);
    OK(bvhcheck_create_checker(BVHCHECK_CPU, &own));
    EXPECT(!*bvhcheck_last_error()); /* the main thread's failure is not ours */
    for (int i = 0; i < 500; i++) {
        INVALID(bvhcheck_check(own, &f.scene, NULL, NULL));
        bvhcheck_status status = bvhcheck_check(shared, &f.scene, NULL, NULL);
        EXPECT(status == BVHCHECK_INVALID || (status == BVHCHECK_MISUSE && strstr(bvhcheck_last_error(), "another thread")));
    }
    OK(bvhcheck_destroy_checker(own));
    return unused;
}

/* Every other check finds a fault, and each kind of result is taken. */
static void check_often(int times) {
    for (int i = 0; i < times; i++) {
        fixture f;
        bvhcheck_pending pending;
        bvhcheck_report report;
        int calls = 0, damaged = i % 2;
        set_up(&f, layout);
        f.options.on_finding = count_finding;
        f.options.user = &calls;
        if (damaged) damage(&f);
        OK(bvhcheck_submit(shared, &f.scene, &f.options, &pending));
        EXPECT(bvhcheck_wait(pending, &report) == damaged && calls == damaged);
        EXPECT(bvhcheck_report_summary(report) && bvhcheck_report_text(report) && bvhcheck_report_json(report));
        EXPECT(!damaged || bvhcheck_report_finding(report, 0));
        OK(bvhcheck_destroy_report(report));
    }
}

static long resident_bytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    EXPECT(file && fscanf(file, "%*d %ld", &pages) == 1 && !fclose(file));
    return pages * sysconf(_SC_PAGESIZE);
}

int main(void) {
    pthread_t threads[4];
    MISUSE("NULL", bvhcheck_create_layout(NULL, &layout));
    OK(bvhcheck_create_layout("tinybvh", &layout));
    OK(bvhcheck_create_checker(BVHCHECK_CPU, &shared));
    for (int i = 0; i < 4; i++) EXPECT(!pthread_create(&threads[i], NULL, work, NULL));
    for (int i = 0; i < 4; i++) EXPECT(!pthread_join(threads[i], NULL));

    fixture unmapped;
    set_up(&unmapped, layout);
    unmapped.tree.nodes.data = mmap(NULL, sizeof unmapped.nodes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REFUSED(BVHCHECK_FAILED, "freed", bvhcheck_check(shared, &unmapped.scene, NULL, NULL));

    check_often(10000); /* until Go's heap has its working size */
    long allocated = (long)mallinfo2().uordblks, resident = resident_bytes();
    check_often(100000);
    printf("%ld %ld\n", (long)mallinfo2().uordblks - allocated, resident_bytes() - resident);
    return 0;
}
