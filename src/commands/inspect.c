// Describes a file by its content, whatever its name. The text for people is the JSON, laid out.
#include <errno.h>

#include "asset/kmdl.h"
#include "asset/texture.h"
#include "base/files.h"
#include "base/mapping.h"
#include "commands/command.h"
#include "content/vault.h"
#include "formats/gltf_scene.h"

static void set_count(Call *call, const char *key, int64_t count)
{
    call_set(call, key, json_integer(count));
}

static void add_item(Call *call, const char *key, const char *text)
{
    json_push(json_array_at(call->data, key), json_text(text));
}

static void set_size(Call *call, Box bounds)
{
    if (!box_is_empty(bounds)) call_set(call, "size", json_rounded_vec3(box_size(bounds), 4));
}

static void describe_asset(Call *call, const Asset *asset)
{
    static const char *const SKINS[] = {[ASSET_STATIC] = "none", [ASSET_RIGID] = "rigid", [ASSET_SOFT] = "soft"};
    Arena *arena = call->arena;
    call_set(call, "name", json_text(asset->name));
    set_count(call, "triangles", asset->levels.count ? asset->levels.items[0].triangle_count : 0);
    for (int i = 1; i < asset->levels.count; i++)
        json_push(json_array_at(call->data, "lods"), json_integer(asset->levels.items[i].triangle_count));
    set_size(call, asset->bounds);
    call_set(call, "skin", json_text(SKINS[asset->skin]));
    for (int i = 0; i < asset->materials.count; i++)
        add_item(call, "materials",
                 str_format(arena, "%s %s", asset->materials.items[i].preset,
                            color_hex(arena, asset->materials.items[i].color)));
    for (int i = 0; i < asset->bones.count; i++)
        add_item(call, "bones", asset->bones.items[i].name);
    for (int i = 0; i < asset->sockets.count; i++)
        add_item(call, "sockets", asset->sockets.items[i].name);
    for (int i = 0; i < asset->clips.count; i++)
        add_item(call, "clips", asset->clips.items[i].name);
    for (int i = 0; i < asset->variants.count; i++)
        add_item(call, "variants", asset->variants.items[i].name);
    if (asset->terrain)
        call_set(call, "terrain_grid", json_pack("[ii]", asset->terrain->columns, asset->terrain->rows));
    for (int i = 0; asset->scatter && i < asset->scatter->groups.count; i++)
        add_item(
            call, "scatters",
            str_format(arena, "%d %s", asset->scatter->groups.items[i].count, asset->scatter->groups.items[i].model));
    if (asset->effect) set_count(call, "particles", asset->effect->particles.count);
}

static const char *describe_content(Call *call, const Container *container)
{
    const char *fault = NULL;
    if (str_equal(container->kind, MODEL_KIND.tag)) {
        Asset asset;
        fault = kmdl_read(call->arena, container, &asset);
        if (!fault) describe_asset(call, &asset);
    } else if (str_equal(container->kind, TEXTURE_KIND.tag)) {
        Texture texture;
        fault = ktex_read(call->arena, container, &texture);
        if (fault) return fault;
        set_count(call, "width", texture.levels.items[0].width);
        set_count(call, "height", texture.levels.items[0].height);
        set_count(call, "channels", texture.levels.items[0].channels);
        set_count(call, "levels", texture.levels.count);
        call_set(call, "srgb", json_boolean(texture.is_color));
    }
    return fault;
}

static const char *describe_container(Call *call, Bytes file)
{
    Container container;
    const char *fault = container_open(call->arena, file, &container);
    if (fault) return fault;
    const Provenance *provenance = &container.provenance;
    call_set(call, "kind",
             json_text(str_equal(container.kind, MODEL_KIND.tag)     ? "kmdl"
                       : str_equal(container.kind, TEXTURE_KIND.tag) ? "ktex"
                                                                     : container.kind));
    set_count(call, "version", container.version);
    call_set(call, "generator", json_text(provenance->generator));
    call_set(call, "source_hash", json_text(digest_hex(call->arena, container.source_digest)));
    for (int i = 0; i < provenance->sources.count; i++)
        add_item(call, "sources", provenance->sources.items[i].path);
    for (int i = 0; i < provenance->references.count; i++)
        add_item(call, "references", provenance->references.items[i]);
    EACH_ITEM (block, container.blocks)
        add_item(call, "blocks", str_format(call->arena, "%s (%zu bytes)", block->tag, block->bytes.size));
    return describe_content(call, &container);
}

static const char *describe_vault(Call *call, Bytes file)
{
    Vault vault;
    const char *fault = vault_open(file, &vault);
    if (fault) return fault;
    uint64_t unpacked = 0;
    int compressed = 0;
    for (int i = 0; i < vault.count; i++) {
        unpacked += vault.entries[i].size;
        compressed += vault.entries[i].compression != VAULT_STORED;
    }
    call_set(call, "kind", json_string("vault"));
    set_count(call, "version", VAULT_VERSION);
    set_count(call, "files", vault.count);
    set_count(call, "compressed_files", compressed);
    set_count(call, "unpacked_bytes", (int64_t)unpacked);
    return NULL;
}

static void describe_scene(Call *call, GltfFile *file, const GltfScene *scene, GltfSurfaces surfaces)
{
    int64_t triangles = 0, vertices = 0;
    Box bounds = box_empty();
    EACH_ITEM (surface, surfaces) {
        triangles += surface->triangle_count;
        vertices += surface->vertex_count;
        for (int i = 0; i < 3 * surface->triangle_count; i++)
            bounds = box_include(bounds, surface->positions[surface->indices[i]]);
    }
    call_set(call, "kind", json_string(file->is_binary ? "glb" : "gltf"));
    call_set(call, "generator", json_text(json_string_value(json_object_get(gltf_member(file, "asset"), "generator"))));
    set_count(call, "triangles", triangles);
    set_count(call, "vertices", vertices);
    set_size(call, bounds);
    set_count(call, "skins", scene->skin_count);
    set_count(call, "images", gltf_count(file, "images"));
    for (int i = 0; i < gltf_count(file, "materials"); i++)
        add_item(call, "materials", scene->materials[i].name);
    for (int i = 0; i < scene->node_count; i++)
        add_item(call, "nodes", scene->nodes[i].name);
    call_set(call, "clips", json_texts(gltf_clip_names(file)));
}

static const char *describe_gltf(Call *call, Bytes content, const char *path)
{
    bool claims_to_be = str_ends_with(path, ".gltf") || (content.size >= 4 && memcmp(content.data, "glTF", 4) == 0);
    if (!claims_to_be) return "it is not a .kmdl, .ktex, .vault or glTF file";
    GltfFile file;
    GltfScene scene;
    GltfSurfaces surfaces;
    if (gltf_open_bytes(call->arena, content, path_parent(call->arena, path), &file) &&
        gltf_read_scene(&file, &scene) && gltf_read_surfaces(&file, &scene, &surfaces))
        describe_scene(call, &file, &scene, surfaces);
    gltf_close(&file);
    return file.error;
}

static void print_value(Call *call, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        buffer_print(&call->text, i ? ", " : "");
        print_value(call, json_array_get(value, i));
    }
    if (json_is_array(value)) return;
    buffer_print(&call->text, "%s",
                 json_is_string(value) ? printable(call->arena, json_string_value(value))
                                       : json_print(call->arena, value, JSON_ENCODE_ANY | JSON_DECIMAL_DIGITS));
}

static void run(Call *call)
{
    const char *path = path_absolute(call->arena, path_join(call->arena, call->folder, call_text(call, "file", ""))),
               *key;
    Bytes file = {0};
    call_set(call, "file", json_text(call_path(call, path)));
    const char *fault = !file_map(path, &file) ? strerror(errno)
                        : is_container(file)   ? describe_container(call, file)
                        : is_vault(file)       ? describe_vault(call, file)
                                               : describe_gltf(call, file, path);
    file_unmap(file);
    if (fault) {
        findings_report(&call->findings, RULE_E001, (Location){.path = path}, "check the path, or build it again",
                        "cannot inspect the file: %s", fault);
        return;
    }
    set_count(call, "bytes", (int64_t)file.size);
    json_t *value;
    json_object_foreach (call->data, key, value) {
        buffer_print(&call->text, "%-17s", str_replace(call->arena, key, "_", " "));
        print_value(call, value);
        buffer_print(&call->text, "\n");
    }
}

static const Argument ARGUMENTS[] = {
    {"file", ARGUMENT_TEXT, "a .kmdl, .ktex, .vault, .glb or .gltf file", .positional = true, .required = true},
    {0},
};

const Command INSPECT_COMMAND = {"inspect", "Describe a compiled file, a vault or a .glb", ARGUMENTS, run};
