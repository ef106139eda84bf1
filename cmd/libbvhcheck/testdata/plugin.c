/* Loads the library at run time, as a plug-in host does, under a signal handler of its own.
 * Its argument is the library's path. */
#include <assert.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void on_fault(int number) { _exit(number == SIGSEGV ? 0 : 1); }

int main(int argc, char **argv) {
    struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK};
    assert(argc == 2 && sigaction(SIGSEGV, &action, NULL) == 0);

    void *library = dlopen(argv[1], RTLD_NOW);
    if (!library) return puts(dlerror()), 1;
    const char *(*version)(void);
    *(void **)&version = dlsym(library, "bvhcheck_version");
    assert(dlclose(library) == 0 && strstr(version(), "cpu"));

    puts("loaded");
    fflush(stdout);
    *(int *volatile)dlsym(RTLD_DEFAULT, "no such symbol") = 1; /* the host's fault must reach the host's handler */
    return 1;
}
