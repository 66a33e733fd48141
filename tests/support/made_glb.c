#include "support/made_glb.h"

#include "base/files.h"
#include "formats/gltf_writer.h"

void made_add_quad(MadePrimitive *primitive, Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    Vec3 corners[] = {a, b, c, a, c, d};
    for (int i = 0; i < COUNT_OF(corners); i++)
        LIST_PUSH(test_arena, primitive->corners, corners[i]);
}

MadePrimitive made_box(Vec3 min, Vec3 max, Color color)
{
    static const int SIDES[][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    MadePrimitive box = {.color = color};
    Vec3 p[8];
    for (int i = 0; i < 8; i++)
        p[i] = vec3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    for (int s = 0; s < COUNT_OF(SIDES); s++)
        made_add_quad(&box, p[SIDES[s][0]], p[SIDES[s][1]], p[SIDES[s][2]], p[SIDES[s][3]]);
    return box;
}

void put_glb(const char *folder, const char *relative, const MadePrimitive *primitives, int count, const char *joints)
{
    GltfWriter writer = gltf_begin(test_arena, "test");
    json_t *mesh = json_object();
    for (const MadePrimitive *made = primitives; made < primitives + count; made++) {
        Vec3 color = color_linear(made->color);
        int material = gltf_add(&writer, "materials",
                                json_pack("{s{s[ffff]}sb}", "pbrMetallicRoughness", "baseColorFactor", color.x, color.y,
                                          color.z, 1.0, "doubleSided", made->double_sided));
        if (made->material)
            json_object_update_recursive(json_array_get(json_array_at(writer.document, "materials"), (size_t)material),
                                         parse_json(str_replace(test_arena, made->material, "'", "\"")));
        int positions = gltf_add_accessor(&writer, (GltfArray){made->corners.items, made->corners.count, 3, GLTF_FLOAT,
                                                               GLTF_VERTICES, .with_range = true});
        json_push(json_array_at(mesh, "primitives"),
                  json_pack("{s{si}si}", "attributes", "POSITION", positions, "material", material));
    }
    gltf_add(&writer, "nodes", json_pack("{si}", "mesh", gltf_add(&writer, "meshes", mesh)));
    if (joints) json_array_extend(json_array_at(writer.document, "nodes"), parse_json(joints));
    json_object_set_new(writer.document, "scenes", json_pack("[{s[i]}]", "nodes", 0));
    assert_true(file_write(path_join(test_arena, folder, relative), gltf_finish(&writer, test_arena)));
}

void put_textured_gltf(const char *folder, const char *relative, const char *uri)
{
    // The buffer holds (0, 0, 0), (1, 0, 0) and (0, 1, 0); the UVs have no view, and so are all zero.
    static const char TEXT[] =
        "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'images': [{'uri': '%s'}], 'textures': [{'source': 0}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}]}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "{'componentType': 5126, 'count': 3, 'type': 'VEC2'}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
        "'buffers': [{'byteLength': 36, 'uri': 'data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}";
    put_file(folder, relative, str_replace(test_arena, format(TEXT, uri), "'", "\""));
}

void put_plain_png(const char *folder, const char *relative, Color color)
{
    Image image = image_create(test_arena, 1, 1, 3);
    for (int c = 0; c < 3; c++)
        image.pixels[c] = color_channel(color, c);
    assert_true(file_write(path_join(test_arena, folder, relative), png_encode(test_arena, image)));
}
