// What every test uses: cmocka, throwaway projects, and the real program.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "build/compile.h"
#include "formats/json.h"

// Lives as long as the test program.
extern Arena *const test_arena;

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(...)                                    \
    int main(void)                                        \
    {                                                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }
#define CASE cmocka_unit_test

#define assert_near(value, expected, tolerance)                                                                      \
    do {                                                                                                             \
        double value_ = (value), expected_ = (expected);                                                             \
        if (!(fabs(value_ - expected_) <= (tolerance))) fail_msg("%s is %.9g, not %.9g", #value, value_, expected_); \
    } while (0)

#define assert_contains(text, part)                                                               \
    do {                                                                                          \
        const char *text_ = (text);                                                               \
        if (!strstr(text_, part)) fail_msg("\"%s\" is not in:\n%s", (const char *)(part), text_); \
    } while (0)

void assert_vec3_near(Vec3 value, Vec3 expected, float tolerance);

const char *format(const char *pattern, ...) PRINTF_LIKE(1);

// An empty folder of this test program's own. Every .glb that a build leaves there is validated after the tests.
const char *new_folder(const char *name);

// The same after `kiln init`.
const char *new_project(const char *name);

// A copy of a folder, such as KILN_SOURCE "/examples", that can be written to.
const char *copy_project(const char *name, const char *from);

// The examples with a coarser dragon, for tests that build them several times.
const char *copy_examples(const char *name);

// A path in the optional ../shared folder. Skips the test, and says so, when it is not there.
const char *shared_path(const char *relative);

void put_file(const char *folder, const char *relative, const char *text);
void put_model(const char *project, const char *name, const char *text);
Bytes get_file(const char *folder, const char *relative); // followed by a NUL
bool has_file(const char *folder, const char *relative);
bool same_bytes(Bytes a, Bytes b);

typedef struct Run {
    int status;
    const char *out, *err;
} Run;

// Runs a shell command in a folder, with `kiln` on the path.
Run run_in(const char *folder, const char *command, ...) PRINTF_LIKE(2);

// The same, and fails the test unless it exits with 0.
Run run_ok(const char *folder, const char *command, ...) PRINTF_LIKE(2);

// These JSON values are freed when the program ends.
json_t *parse_json(const char *text);
json_t *glb_json(Bytes file);
json_t *json_at(const json_t *root, const char *path);          // "models.crate.size.0"; fails the test when absent
const char *json_printed(const json_t *root, const char *path); // compact, with sorted keys
Vec3 json_vec3(const json_t *root, const char *path);

typedef struct Built {
    const Model *model;
    const Asset *asset;
    Findings findings;
} Built;

// Compiles model text in process, in a project with the `main` palette. try_model allows errors.
Built try_model(const char *text);
Built build_model(const char *text);
const char *shared_project(void);                    // the project that those two use
const char *finding_codes(const Findings *findings); // "E002 W101"

// Goes before a command, to give it 2 GB of address space and 20 s of CPU. A sanitizer needs more of both.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CONFINED "ulimit -t 200; KILN_JOBS=1 "
#else
#define CONFINED "ulimit -v 2000000; ulimit -t 20; KILN_JOBS=1 "
#endif
