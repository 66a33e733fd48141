// The cache of loaded resources, and hot reload.
#include "content/resources.h"

#include "asset/kmdl.h"
#include "base/files.h"
#include "base/names.h"
#include "content/mounts.h"
#include "content/root.h"

// One load of a file.
typedef struct Loaded {
    Arena arena;
    Bytes bytes;
    const char *origin;
    KilnCompiledModel *model;
    KilnTexture *texture;
} Loaded;

typedef struct Dependency {
    KilnResource resource;
    uint32_t generation; // that it had when it was last tried
} Dependency;

typedef struct Resource {
    const char *path;
    int users;
    uint32_t generation;
    Loaded value;

    // The last try, which may have failed.
    uint64_t stamp;
    Arena attempt;
    const char *error;
    LIST(Dependency) dependencies;
} Resource;

struct KilnContent {
    Arena arena;
    ContentRoot root;
    const char *error;
    Mounts mounts;
    NameTable paths;
    LIST(Resource *) resources; // numbered as the paths are
};

KilnContent *kiln_content_open(const KilnContentOptions *options)
{
    KilnContentOptions chosen = options ? *options : (KilnContentOptions){0};
    Arena arena = {0};
    KilnContent *content = ARENA_NEW(&arena, KilnContent);
    content->arena = arena;
    content->mounts.copies = chosen.hot_reload;
    content->root = content_find_root(&content->arena, chosen.root, chosen.start);
    if (!content->root.path)
        content->error = content->root.reason;
    else if (kiln_content_mount(content, content->root.path))
        content->error = mounts_add_vaults_in(&content->arena, &content->mounts, content->root.path);
    return content;
}

void kiln_content_close(KilnContent *content)
{
    if (!content) return;
    for (int i = 0; i < content->resources.count; i++) {
        arena_release(&content->resources.items[i]->value.arena);
        arena_release(&content->resources.items[i]->attempt);
    }
    mounts_release(&content->mounts);
    Arena arena = content->arena;
    arena_release(&arena);
}

const char *kiln_content_root(const KilnContent *content)
{
    return content->root.path;
}

const char *kiln_content_reason(const KilnContent *content)
{
    return content->root.reason;
}

const char *kiln_content_error(const KilnContent *content)
{
    return content->error;
}

bool kiln_content_mount(KilnContent *content, const char *path)
{
    content->error = mounts_add(&content->arena, &content->mounts, path);
    return !content->error;
}

static Resource *resource_of(const KilnContent *content, KilnResource handle)
{
    static Resource none = {.path = "", .error = "it is no resource"};
    return handle.id >= 1 && handle.id <= (uint32_t)content->resources.count ? content->resources.items[handle.id - 1]
                                                                             : &none;
}

// Points a model's images at the pixels that its textures have now.
static void follow_textures(const KilnContent *content, KilnCompiledModel *model)
{
    for (int i = 0; model && model->textures && i < model->asset.images.count; i++)
        model->asset.images.items[i] = kiln_resource_texture(content, model->textures[i])->texture.levels.items[0];
}

static const char *attach_textures(KilnContent *content, Resource *resource, StrList paths, Loaded *loaded)
{
    KilnResource *textures = ARENA_ARRAY(&loaded->arena, KilnResource, paths.count);
    for (int i = 0; i < paths.count; i++) {
        if (!str_ends_with(paths.items[i], ".ktex")) return "it is damaged: it refers to something that is no texture";
        textures[i] = kiln_content_load(content, paths.items[i]);
        const Resource *texture = resource_of(content, textures[i]);
        LIST_PUSH(&resource->attempt, resource->dependencies, {textures[i], texture->generation});
        if (!texture->value.texture) return texture->error;
    }
    if (paths.count) loaded->model->textures = textures;
    follow_textures(content, loaded->model);
    return NULL;
}

static const char *read_value(KilnContent *content, Resource *resource, Loaded *loaded)
{
    Arena *arena = &loaded->arena;
    if (!path_is_plain(resource->path)) return "the path leads out of the content root";
    MountedFile file = mounts_find(&content->mounts, resource->path);
    resource->stamp = file.stamp;
    const char *fault = mounts_read(arena, &content->mounts, file, resource->path, &loaded->bytes);
    if (fault) return fault;
    loaded->origin = file.mount->path;

    bool is_model = str_ends_with(resource->path, ".kmdl");
    if (!is_model && !str_ends_with(resource->path, ".ktex")) return NULL;
    Container container;
    fault = container_open(arena, loaded->bytes, &container);
    if (fault) return fault;
    if (!is_model) {
        loaded->texture = ARENA_NEW(arena, KilnTexture);
        return ktex_read(arena, &container, &loaded->texture->texture);
    }
    loaded->model = ARENA_NEW(arena, KilnCompiledModel);
    fault = kmdl_read(arena, &container, &loaded->model->asset);
    return fault ? fault : attach_textures(content, resource, container.provenance.references, loaded);
}

static int texture_count(const KilnCompiledModel *model)
{
    return model && model->textures ? kmdl_first_map(&model->asset, model->asset.levels.count) : 0;
}

static void drop_value(KilnContent *content, Loaded *value)
{
    for (int i = 0; i < texture_count(value->model); i++)
        kiln_content_release(content, value->model->textures[i]);
    arena_release(&value->arena);
    *value = (Loaded){0};
}

static void drop_attempt(KilnContent *content, Resource *resource)
{
    for (int i = 0; i < resource->dependencies.count; i++)
        kiln_content_release(content, resource->dependencies.items[i].resource);
    arena_release(&resource->attempt);
    resource->dependencies = (__typeof__(resource->dependencies)){0};
    resource->error = NULL;
}

// A value and the last try each hold their textures: they differ after a try that failed.
static void try_loading(KilnContent *content, Resource *resource)
{
    drop_attempt(content, resource);
    Loaded loaded = {0};
    const char *fault = read_value(content, resource, &loaded);
    if (fault) {
        resource->error = str_format(&resource->attempt, "%s: %s", resource->path, fault);
        arena_release(&loaded.arena);
        return;
    }
    for (int i = 0; i < texture_count(loaded.model); i++)
        resource_of(content, loaded.model->textures[i])->users++;
    drop_value(content, &resource->value);
    resource->value = loaded;
    resource->generation++;
}

// Backslashes count as slashes, and "." and empty steps vanish.
static const char *tidy_path(Arena *arena, const char *path)
{
    StrList written = str_split(arena, str_replace(arena, path, "\\", "/"), '/'), steps = {0};
    for (int i = 0; i < written.count; i++)
        if (*written.items[i] && !str_equal(written.items[i], ".")) LIST_PUSH(arena, steps, written.items[i]);
    return str_join(arena, steps, "/");
}

KilnResource kiln_content_load(KilnContent *content, const char *path)
{
    Arena scratch = {0};
    if (!path_is_plain(path)) path = tidy_path(&scratch, path);
    int index = name_table_find(&content->paths, path);
    if (index < 0) {
        Resource *added = ARENA_NEW(&content->arena, Resource);
        added->path = str_copy(&content->arena, path);
        index = name_table_add(&content->arena, &content->paths, added->path);
        LIST_PUSH(&content->arena, content->resources, added);
    }
    arena_release(&scratch);
    Resource *resource = content->resources.items[index];
    if (resource->users++ == 0) {
        if (content->mounts.copies) mounts_refresh(&content->mounts);
        try_loading(content, resource);
    }
    return (KilnResource){(uint32_t)index + 1};
}

void kiln_content_release(KilnContent *content, KilnResource handle)
{
    Resource *resource = resource_of(content, handle);
    if (resource->users == 0 || --resource->users > 0) return;
    drop_attempt(content, resource);
    drop_value(content, &resource->value);
}

static bool is_stale(const KilnContent *content, const Resource *resource)
{
    if (!resource->users || !path_is_plain(resource->path)) return false;
    for (int i = 0; i < resource->dependencies.count; i++) {
        Dependency dependency = resource->dependencies.items[i];
        if (resource_of(content, dependency.resource)->generation != dependency.generation) return true;
    }
    return mounts_find(&content->mounts, resource->path).stamp != resource->stamp;
}

int kiln_content_reload(KilnContent *content, KilnReloadListener *listener, void *user)
{
    Arena scratch = {0};
    mounts_refresh(&content->mounts);
    if (content->root.path) mounts_add_vaults_in(&scratch, &content->mounts, content->root.path);
    IntList tried = {0};
    for (int models = 0; models < 2; models++) { // textures first, since models depend on them
        for (int i = 0; i < content->resources.count; i++) {
            Resource *resource = content->resources.items[i];
            if (str_ends_with(resource->path, ".kmdl") != models) continue;
            if (is_stale(content, resource)) {
                try_loading(content, resource);
                LIST_PUSH(&scratch, tried, i);
            }
            follow_textures(content, resource->value.model); // even one that kept its old value
        }
    }
    int reloaded = 0;
    for (int i = 0; i < tried.count; i++) {
        const Resource *resource = content->resources.items[tried.items[i]];
        if (!resource->users) continue;
        reloaded += !resource->error;
        if (listener) listener(user, (KilnResource){(uint32_t)tried.items[i] + 1}, resource->error);
    }
    arena_release(&scratch);
    return reloaded;
}

const KilnCompiledModel *kiln_resource_model(const KilnContent *content, KilnResource resource)
{
    return resource_of(content, resource)->value.model;
}

const KilnTexture *kiln_resource_texture(const KilnContent *content, KilnResource resource)
{
    return resource_of(content, resource)->value.texture;
}

const void *kiln_resource_bytes(const KilnContent *content, KilnResource resource, size_t *size)
{
    Bytes bytes = resource_of(content, resource)->value.bytes;
    *size = bytes.size;
    return bytes.data;
}

const char *kiln_resource_path(const KilnContent *content, KilnResource resource)
{
    return resource_of(content, resource)->path;
}

const char *kiln_resource_origin(const KilnContent *content, KilnResource resource)
{
    return resource_of(content, resource)->value.origin;
}

const char *kiln_resource_error(const KilnContent *content, KilnResource resource)
{
    return resource_of(content, resource)->error;
}

uint32_t kiln_resource_generation(const KilnContent *content, KilnResource resource)
{
    return resource_of(content, resource)->generation;
}
