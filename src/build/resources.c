#include "build/resources.h"

#include <assert.h>
#include <errno.h>
#include <strings.h>

#include "asset/kmdl.h"
#include "asset/texture.h"
#include "base/files.h"
#include "base/mapping.h"
#include "build/keys.h"
#include "build/pack.h"
#include "formats/mips.h"

enum { LARGEST_IMAGE_FILE = 256 << 20 };

bool exports_vault(const Project *project)
{
    return str_list_find(project->exports, "vault") >= 0;
}

bool exports_resources(const Project *project)
{
    return exports_vault(project) || str_list_find(project->exports, "kmdl") >= 0;
}

static Bytes ktex_of(Arena *arena, Image image, bool is_color, Provenance provenance)
{
    Texture texture = {is_color, mip_chain(arena, image, is_color ? TEXELS_COLOR : TEXELS_DATA)};
    return container_write(arena, &TEXTURE_KIND, &texture, provenance);
}

static void add_texture(Arena *arena, const Asset *asset, Image image, bool is_color, StrList *references,
                        Export *export)
{
    const char *path = str_format(arena, "models/%s.%d.ktex", asset->name, references->count);
    // Without sources, the same picture gives the same file in every model, and a vault stores it once.
    LIST_PUSH(arena, export->files, {path, ktex_of(arena, image, is_color, (Provenance){0})});
    LIST_PUSH(arena, *references, path);
}

void export_model_resources(Arena *arena, const Asset *asset, InputList inputs, Export *export)
{
    Provenance provenance = {0};
    EACH_ITEM (input, inputs)
        if (input_is_source(*input)) LIST_PUSH(arena, provenance.sources, {input->path, input->digest});
    for (int i = 0; i < asset->images.count; i++)
        add_texture(arena, asset, asset->images.items[i], true, &provenance.references, export);
    for (int l = 0; l < asset->levels.count; l++) {
        const AssetMaps *maps = &asset->levels.items[l].maps;
        for (int i = 0; maps->size && i <= maps->colors.count; i++) {
            Image image = {0};
            const char *fault =
                png_decode(arena, asset_map_bytes(i ? maps->colors.items[i - 1] : maps->normal), &image);
            assert(!fault);
            add_texture(arena, asset, image, i > 0, &provenance.references, export);
        }
    }
    const char *path = str_format(arena, "models/%s.kmdl", asset->name);
    LIST_PUSH(arena, export->files, {path, kmdl_write(arena, asset, provenance)});
    json_object_set_new(export->entry, "kmdl", json_text(path));
}

// NULL unless the path is an image's.
static const char *texture_stem(Arena *arena, const char *path)
{
    const char *dot = strrchr(path, '.');
    bool is_image = dot && (!strcasecmp(dot, ".png") || !strcasecmp(dot, ".jpg") || !strcasecmp(dot, ".jpeg"));
    return is_image ? str_slice(arena, path, (size_t)(dot - path)) : NULL;
}

StrList find_textures(Arena *arena, Findings *findings, const Project *project)
{
    const char *folder = path_join(arena, project->root, "textures");
    StrList files = folder_walk(arena, folder), paths = {0};
    NameTable stems = {0};
    for (int i = 0; i < files.count; i++) {
        const char *stem = texture_stem(arena, files.items[i]), *path = path_join(arena, folder, files.items[i]);
        if (!stem) continue;
        if (!path_is_packable(files.items[i]))
            findings_report(findings, RULE_E011, (Location){.path = path}, "rename it",
                            "a texture's path must be UTF-8, without colons, backslashes or control characters");
        else if (name_table_add(arena, &stems, stem) == paths.count)
            LIST_PUSH(arena, paths, path);
        else
            findings_report(findings, RULE_E011, (Location){.path = path}, "rename or delete one of them",
                            "another image would become textures/%s.ktex too", stem);
    }
    return paths;
}

Export export_loose_texture(Arena *arena, Findings *findings, const Project *project, const char *path)
{
    Export export = {0};
    Bytes file;
    Image image = {0};
    const char *fault =
        file_read(arena, path, LARGEST_IMAGE_FILE, &file) ? image_decode(arena, file, &image) : strerror(errno);
    if (fault) {
        findings_report(findings, RULE_E011, (Location){.path = path}, "save it as a PNG or JPEG file",
                        "cannot read the image: %s", fault);
        return export;
    }
    const char *source = path_relative(arena, path, project->root), *stem = texture_stem(arena, source);
    bool is_normals = str_ends_with(stem, "_normal") || str_ends_with(stem, "_n");
    Provenance provenance = {0};
    LIST_PUSH(arena, provenance.sources, {source, digest_of(file)});
    LIST_PUSH(arena, export.files,
              {str_format(arena, "%s.ktex", stem), ktex_of(arena, image, !is_normals, provenance)});
    return export;
}

Step stage_vault(Arena *arena, Findings *findings, const Output *output, StrList files, JobPool *pool)
{
    PackOptions options = {pool, output->project->vault_zstd ? DEFAULT_ZSTD_LEVEL : 0};
    StrList members = {0};
    Buffer facts = {.arena = arena};
    buffer_append(&facts, &options.zstd_level, sizeof options.zstd_level);
    for (int i = 0; i < files.count; i++) {
        if (!str_ends_with(files.items[i], ".kmdl") && !str_ends_with(files.items[i], ".ktex")) continue;
        uint64_t stamp = file_stamp(path_join(arena, output->folder, files.items[i]));
        if (!stamp) continue; // the deleted output of a model that is now broken
        LIST_PUSH(arena, members, files.items[i]);
        buffer_append(&facts, files.items[i], strlen(files.items[i]) + 1);
        buffer_append(&facts, &stamp, sizeof stamp);
    }
    Step step = {VAULT_NAME, program_key(), .settings = digest_of(buffer_bytes(&facts))};
    Step *old = ledger_find(&output->ledger, VAULT_NAME);
    if (old && digest_equal(old->program, step.program) && digest_equal(old->settings, step.settings) &&
        !first_changed_output(arena, old, output->folder))
        return *old;

    const char *path = path_join(arena, output->folder, VAULT_NAME);
    Packed packed;
    if (pack_vault(arena, findings, output->folder, members, path, options, &packed))
        LIST_PUSH(arena, step.files, {VAULT_NAME, .stamp = file_stamp(path), .staged = packed.staged});
    return step;
}
