#include "export/godot/sidecar.h"

#include "base/files.h"
#include "export/godot/scene.h"
#include "formats/godot_config.h"

enum { LARGEST_SIDECAR = 64 << 20 };

static const struct {
    const char *name, *type;
} IMPORTERS[] = {
    [IMPORT_SCENE] = {"\"scene\"", "\"PackedScene\""},
    [IMPORT_ANIMATION_LIBRARY] = {"\"animation_library\"", "\"AnimationLibrary\""},
    [IMPORT_TEXTURE] = {"\"texture\"", "\"CompressedTexture2D\""},
};

Sidecar sidecar_open(Arena *arena, const Project *project, const char *asset, Importer importer)
{
    const char *path = str_format(arena, "%s.import", asset), *text = "";
    Bytes old;
    if (file_read(arena, project_path(arena, project, path_join(arena, project->output_dir, path)), LARGEST_SIDECAR,
                  &old) &&
        godot_config_is_sound((const char *)old.data))
        text = (const char *)old.data;
    text = godot_config_set(arena, text, "remap", "importer", IMPORTERS[importer].name);
    text = godot_config_set(arena, text, "remap", "type", IMPORTERS[importer].type);
    text = godot_config_set(arena, text, "deps", "source_file",
                            godot_string(arena, godot_res_path(arena, project, asset)));
    return (Sidecar){arena, path, text};
}

const char *sidecar_get(const Sidecar *sidecar, const char *parameter)
{
    return godot_config_get(sidecar->arena, sidecar->text, "params", parameter);
}

void sidecar_set(Sidecar *sidecar, const char *parameter, const char *value)
{
    sidecar->text = godot_config_set(sidecar->arena, sidecar->text, "params", parameter, value);
}

const char *sidecar_get_nested(const Sidecar *sidecar, const char *const *keys)
{
    return godot_dictionary_get(sidecar->arena, sidecar_get(sidecar, "_subresources"), keys);
}

void sidecar_set_nested(Sidecar *sidecar, const char *const *keys, const char *value)
{
    sidecar_set(sidecar, "_subresources",
                godot_dictionary_set(sidecar->arena, sidecar_get(sidecar, "_subresources"), keys, value));
}

void sidecar_save(const Sidecar *sidecar, Export *export)
{
    LIST_PUSH(sidecar->arena, export->files, {sidecar->path, str_bytes(sidecar->text)});
}

void export_texture(Arena *arena, const Project *project, Export *export, OutputFile png, bool mipmaps)
{
    if (project->godot_root) {
        Sidecar sidecar = sidecar_open(arena, project, png.path, IMPORT_TEXTURE);
        sidecar_set(&sidecar, "compress/mode", "0");
        sidecar_set(&sidecar, "mipmaps/generate", godot_bool(mipmaps));
        sidecar_set(&sidecar, "detect_3d/compress_to", "0");
        sidecar_save(&sidecar, export);
    }
    LIST_PUSH(arena, export->files, png);
}
