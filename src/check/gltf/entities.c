// A content pack's entities: a `mesh_variant` that matches no tag would silently draw the bare airframe.
#include <ctype.h>
#include <errno.h>

#include "base/files.h"
#include "check/gltf/subject.h"
#include "formats/toml.h"

enum { LARGEST_ENTITY = 16 << 20 };

static const char *find_mesh(Arena *arena, const char *pack, const char *name)
{
    static const char *const EXTENSIONS[] = {"glb", "gltf"};
    for (int i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        const char *path = str_format(arena, "%s/aircraft/%s.%s", pack, name, EXTENSIONS[i]);
        if (file_exists(path)) return path;
    }
    return NULL;
}

static void check_tag(Findings *findings, const char *path, const char *mesh, const Node *variant)
{
    Arena *arena = findings->arena, scratch = {0};
    GltfFile file;
    NameTable tags = {0};
    if (gltf_open(&scratch, path, &file))
        for (int n = 0; n < gltf_count(&file, "nodes"); n++)
            add_variant_tags(arena, gltf_entry(&file, "nodes", n), &tags);
    if (file.error) {
        findings_report(findings, RULE_E231, variant->at, "run `kiln validate` on it", "cannot read the mesh '%s': %s",
                        mesh, file.error);
    } else if (name_table_find(&tags, variant->text) < 0) {
        if (tags.names.count) str_list_sort(tags.names);
        const char *fix = tags.names.count ? str_format(arena, "its tags are: %s", str_join(arena, tags.names, ", "))
                                           : "it has no tags: put fl_variant in the extras of the variant's nodes";
        findings_report(findings, RULE_E230, variant->at, fix, "mesh_variant '%s' matches no tag in the mesh '%s'",
                        variant->text, mesh);
    }
    gltf_close(&file);
    arena_release(&scratch);
}

static void check_entity(Findings *findings, const char *pack, const Node *entity)
{
    Arena *arena = findings->arena;
    const Node *variant = node_get(entity, "mesh_variant"), *mesh = node_get(entity, "mesh");
    if (!variant || (variant->quoted && !*variant->text)) return;
    if (!variant->quoted) {
        findings_report(findings, RULE_E230, variant->at, "write one tag, in quotes", "mesh_variant is not a string");
        return;
    }
    if (!mesh || !mesh->quoted || !*mesh->text) {
        findings_report(findings, RULE_E231, variant->at, "add mesh = \"ID/ID\"",
                        "mesh_variant is set, but the entity has no mesh");
        return;
    }
    char *name = str_copy(arena, mesh->text);
    for (char *c = name; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    const char *path = find_mesh(arena, pack, name);
    if (path) {
        check_tag(findings, path, name, variant);
        return;
    }
    const char *meant = str_format(arena, "%s/%s", path_name(name), path_name(name));
    const char *fix = find_mesh(arena, pack, meant) ? str_format(arena, "did you mean '%s'?", meant)
                                                    : "write its path from the aircraft folder, without .glb";
    findings_report(findings, RULE_E231, mesh->at, fix, "the pack has no mesh '%s'", mesh->text);
}

int validate_entities(Findings *findings, const char *pack)
{
    Arena *arena = findings->arena;
    StrList names = folder_list(arena, path_join(arena, pack, "entities"), ".toml");
    for (int i = 0; i < names.count; i++) {
        const char *path = str_format(arena, "%s/entities/%s.toml", pack, names.items[i]);
        Bytes text;
        if (!file_read(arena, path, LARGEST_ENTITY, &text)) {
            findings_report(findings, RULE_E001, (Location){.path = path}, "check the file and its permissions",
                            "cannot read the file: %s", strerror(errno));
            continue;
        }
        ParseError error;
        const Node *document = toml_read(arena, path, text, &error);
        if (document)
            check_entity(findings, pack, node_get(document, "entity"));
        else
            findings_report(findings, RULE_E001, error.at, error.fix, "%s", error.cause);
    }
    return names.count;
}
