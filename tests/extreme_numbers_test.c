// Gives each numeric field huge, tiny, zero and negative values. A build ends with a finding, or with finite numbers.
// The fields come from the key tables, set in the manual's models and the fuzzers' seeds.
// A seeded share is run; KILN_SWEEP=1 runs them all.
#include <stdio.h>
#include <stdlib.h>

#include "base/files.h"
#include "notation/model.h"
#include "support/random_model.h"
#include "support/support.h"

enum { ONE_CASE_IN = 48, RANDOM_MODELS = 12 };

typedef struct Sweep {
    const char *project;
    const Node *document;
    LIST(const Key *) seen;
    uint32_t cases, failures;
} Sweep;

// One field of one map, written anew; or without a key, one value.
typedef struct Change {
    const Node *node;
    const char *key, *text;
} Change;

static void print_node(Buffer *out, const Node *node, Change change)
{
    if (node == change.node && !change.key) {
        buffer_print(out, "%s", change.text);
        return;
    }
    if (node->kind == NODE_NULL || node->kind == NODE_SCALAR) {
        bool is_quoted = node->kind == NODE_SCALAR && (node->quoted || strpbrk(node->text, ",:[]{}"));
        const char *text = node->kind == NODE_NULL ? "null" : node->text;
        buffer_print(out, is_quoted ? "'%s'" : "%s", str_replace(test_arena, text, "'", is_quoted ? "''" : "'"));
        return;
    }
    buffer_print(out, node->kind == NODE_MAP ? "{" : "[");
    if (node == change.node) buffer_print(out, "%s: %s, ", change.key, change.text);
    for (const NodeEntry *entry = node->entries; entry < node->entries + node->count; entry++) {
        if (node == change.node && str_equal(entry->key, change.key)) continue;
        if (entry->key) buffer_print(out, "%s: ", entry->key);
        print_node(out, entry->value, change);
        buffer_print(out, ", ");
    }
    buffer_print(out, node->kind == NODE_MAP ? "}" : "]");
}

static bool floats_are_finite(Bytes file)
{
    enum { JSON_START = 20, CHUNK_HEADER = 8, GLTF_FLOAT = 5126 };
    uint32_t json_size;
    memcpy(&json_size, file.data + JSON_START - CHUNK_HEADER, sizeof json_size);
    const json_t *root = glb_json(file), *accessors = json_object_get(root, "accessors");
    for (size_t i = 0; i < json_array_size(accessors); i++) {
        const json_t *accessor = json_array_get(accessors, i);
        if (json_integer_value(json_object_get(accessor, "componentType")) != GLTF_FLOAT) continue;
        const json_t *view = json_array_get(json_object_get(root, "bufferViews"),
                                            (size_t)json_integer_value(json_object_get(accessor, "bufferView")));
        if (json_object_get(view, "byteStride")) continue; // it may hold other types too
        const uint8_t *data =
            file.data + JSON_START + json_size + CHUNK_HEADER + json_integer_value(json_object_get(view, "byteOffset"));
        for (json_int_t at = 0; at < json_integer_value(json_object_get(view, "byteLength")); at += sizeof(float)) {
            float number;
            memcpy(&number, data + at, sizeof number);
            if (!isfinite(number)) return false;
        }
    }
    return true;
}

static void try_change(Sweep *sweep, Change change)
{
    if (random_hash(sweep->cases++) % ONE_CASE_IN && !getenv("KILN_SWEEP")) return;
    Buffer text = {.arena = test_arena};
    print_node(&text, sweep->document, change);
    put_model(sweep->project, "m", buffer_text(&text));
    Run run = run_in(sweep->project, "rm -rf build; " CONFINED "kiln build m 2>&1");
    bool ok = run.status == 0 || (run.status == 1 && strstr(run.out, "error E"));
    ok &= !strstr(run.out, " nan") && !strstr(run.out, "-nan") && !strstr(run.out, " inf ");
    if (ok && has_file(sweep->project, "build/models/m.glb"))
        ok = floats_are_finite(get_file(sweep->project, "build/models/m.glb"));
    if (ok) return;
    sweep->failures++;
    fprintf(stderr, "%s gives status %d in\n%s\n%s\n", change.text, run.status, text.data, run.out);
}

// For a field with a form of its own: the numbers at both ends of each list and map in it.
static void try_numbers_in(Sweep *sweep, const Node *node)
{
    static const char *const EXTREMES[] = {"1000000", "-1000000", "1e-30", "0"};
    bool is_number = node->kind == NODE_SCALAR && !node->quoted && strspn(node->text, "-.0123456789");
    for (int i = 0; is_number && i < COUNT_OF(EXTREMES); i++)
        try_change(sweep, (Change){node, .text = EXTREMES[i]});
    if (node->count > 0) try_numbers_in(sweep, node->entries[0].value);
    if (node->count > 1) try_numbers_in(sweep, node->entries[node->count - 1].value);
}

static bool is_first_sight(Sweep *sweep, const Key *key)
{
    for (int i = 0; i < sweep->seen.count; i++)
        if (sweep->seen.items[i] == key) return false;
    LIST_PUSH(test_arena, sweep->seen, key);
    return true;
}

static void try_key(Sweep *sweep, const Node *map, const Key *key)
{
    if (key->type == KEY_CUSTOM || key->type == KEY_COUNTS || key->type == KEY_POINTS2 || key->type == KEY_POINTS3) {
        if (node_get(map, key->name) && is_first_sight(sweep, key)) try_numbers_in(sweep, node_get(map, key->name));
        return;
    }
    if (!is_first_sight(sweep, key)) return;
    bool is_free = key->limits.least == 0 && key->limits.most == 0;
    double least = is_free ? -LARGEST_NUMBER : key->limits.least, most = is_free ? LARGEST_NUMBER : key->limits.most;
    double values[] = {most, least, 1e-30, 0};
    for (int i = 0; i < (least < 0 ? 4 : least == 0 ? 3 : 2); i++) {
        const char *number = format("%.10g", values[i]);
        if (key->type == KEY_COUNT || key->type == KEY_NUMBER || key->type == KEY_SCALE)
            try_change(sweep, (Change){map, key->name, number});
        if (key->type != KEY_VEC2 && key->type != KEY_VEC3) continue;
        const char *others[] = {number, "1"};
        for (int k = 0; k < COUNT_OF(others); k++) {
            const char *third = key->type == KEY_VEC3 ? others[k] : "";
            try_change(sweep, (Change){map, key->name, format("[%s, %s, %s]", number, others[k], third)});
        }
    }
}

static void walk(Sweep *sweep, const Node *node, const Schema *schema)
{
    for (int i = 0; node->kind == NODE_LIST && i < node->count; i++)
        walk(sweep, node->entries[i].value, schema);
    if (node->kind != NODE_MAP || node_get(node, "repeat")) return;
    for (const Key *key = schema->keys; key && key->name; key++) {
        try_key(sweep, node, key);
        const Node *value = node_get(node, key->name);
        if (!value || !key->schema) continue;
        if (key->type != KEY_TABLE) walk(sweep, value, key->schema);
        for (int i = 0; key->type == KEY_TABLE && i < value->count; i++)
            walk(sweep, value->entries[i].value, key->schema);
    }
}

static void sweep_model(Sweep *sweep, const char *text)
{
    Findings findings = {.arena = test_arena};
    char name[64];
    if (sscanf(text, "# models/%63[^.]", name) == 1) put_model(sweep->project, name, text); // later ones may need it
    put_model(sweep->project, "m", text);
    if (run_in(sweep->project, "kiln lint --fast m").status != 0) return; // it needs other files
    sweep->document = document_parse(test_arena, &findings, RULE_E001, "m.kiln.yaml", str_bytes(text));
    walk(sweep, sweep->document, &MODEL_SCHEMA);
}

TEST(no_number_hangs_crashes_or_gives_a_nan)
{
    Sweep sweep = {.project = new_project("sweep")};
    sweep_model(&sweep, "parts: [{ color: red, sphere: { radius: 0.1 }, noise: { amount: 0.01 } }]");
    StrList pages = folder_list(test_arena, KILN_SOURCE "/docs", ".md");
    for (int i = 0; i < pages.count; i++) {
        const char *block = (const char *)get_file(KILN_SOURCE "/docs", format("%s.md", pages.items[i])).data;
        while ((block = strstr(block, "```yaml\n"))) {
            block += strlen("```yaml\n");
            sweep_model(&sweep, str_slice(test_arena, block, (size_t)(strstr(block, "```") - block)));
        }
    }
    StrList seeds = folder_walk(test_arena, KILN_SOURCE "/tests/fuzz/seeds");
    for (int i = 0; i < seeds.count; i++)
        if (str_ends_with(seeds.items[i], ".yaml"))
            sweep_model(&sweep, (const char *)get_file(KILN_SOURCE "/tests/fuzz/seeds", seeds.items[i]).data);
    for (uint32_t seed = 0; seed < RANDOM_MODELS; seed++)
        sweep_model(&sweep, random_sculpted_text(test_arena, seed));
    print_message("%u cases\n", sweep.cases);
    assert_true(sweep.cases > 500);
    assert_int_equal(sweep.failures, 0);
    folder_remove(sweep.project);
}

RUN_TESTS(CASE(no_number_hangs_crashes_or_gives_a_nan))
