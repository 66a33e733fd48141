// .obj, .fbx and .blend files through real Blender.
#include "asset/pose.h"
#include "external/blender.h"
#include "support/made_glb.h"

static const char *project_with_blender(const char *name)
{
    if (!blender_is_recent(blender_find(test_arena))) {
        print_message("skipped: there is no Blender 4; scripts/get-engines installs it\n");
        skip();
    }
    return new_project(name);
}

static json_t *built_entry(const char *project, const char *name)
{
    run_ok(project, "kiln build");
    return json_at(parse_json((const char *)get_file(project, "build/manifest.json").data), format("models.%s", name));
}

TEST(an_obj_is_converted_again_only_when_its_files_change)
{
    const char *project = project_with_blender("obj");
    put_file(project, "imports/-it's $(odd).obj",
             "mtllib a b.mtl\nv 0 0 0\nv 2 0 0\nv 0 3 1\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    put_file(project, "imports/a b.mtl", "newmtl m\nmap_Kd paint.png\n");
    put_model(project, "m", "source: { file: \"imports/-it's $(odd).obj\", licence: x }");
    assert_contains(run_in(project, "kiln build").out, "'paint.png', which is missing");

    put_plain_png(project, "imports/paint.png", 0xe8413c);
    json_t *entry = built_entry(project, "m");
    assert_vec3_near(json_vec3(entry, "size"), vec3(2, 3, 1), 1e-4f);
    assert_string_equal(json_printed(entry, "colors"), "[\"#e8413c\"]");
    assert_string_equal(json_printed(entry, "source.file"), "\"-it's $(odd).obj\"");

    // A Blender that can only tell its version is enough while the cache holds the result.
    put_file(project, "idle", format("#!/bin/sh\necho Blender %s\n", blender_find(test_arena).version));
    run_ok(project, "chmod +x idle && BLENDER=./idle kiln lint");
    put_plain_png(project, "imports/paint.png", 0x2f6fd0);
    assert_string_equal(json_printed(built_entry(project, "m"), "colors"), "[\"#2f6fd0\"]");
}

TEST(a_blend_gets_its_modifiers_but_runs_no_script)
{
    const char *project = project_with_blender("blend"), *blender = blender_find(test_arena).program;
    put_file(
        project, "make.py",
        format("import bpy\nbpy.data.objects['Cube'].modifiers.new('a', 'ARRAY').relative_offset_displace = (0, 0, 1)\n"
               "text = bpy.data.texts.new('own.py')\ntext.write(\"open('%s/ran', 'w')\")\ntext.use_module = True\n"
               "bpy.ops.wm.save_as_mainfile(filepath='%s/tower.blend')\n",
               project, project));
    run_ok(project, "'%s' -b --factory-startup -P make.py && kiln import tower.blend --licence x", blender);
    assert_true(has_file(project, "imports/tower.glb"));
    assert_vec3_near(json_vec3(built_entry(project, "tower"), "size"), vec3(2, 4, 2), 1e-4f);
    assert_false(has_file(project, "ran"));
    run_ok(project, "'%s' -b --factory-startup --enable-autoexec tower.blend && test -f ran", blender); // it could have

    put_file(project, "bad.fbx", "not an FBX");
    assert_contains(run_in(project, "kiln import bad.fbx --licence x").out, "Blender exited with status 1");
}

TEST(the_barrel_is_the_same_in_three_formats)
{
    const char *kit = shared_path("corpus/imports/kaykit-dungeon"), *project = project_with_blender("barrel");
    run_ok(project, "kiln import '%s/barrel_small.gltf.glb' --licence x --name glb", kit);
    const char *kinds[] = {"obj", "fbx"};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        run_ok(project, "kiln import '%s/barrel_small.%s' --licence x --name %s", kit, kinds[i], kinds[i]);
        json_t *result = parse_json(
            run_ok(project, "kiln preview %s --vs imports/barrel_small.gltf.glb --size 32 --json", kinds[i]).out);
        assert_true(json_number_value(json_at(result, "compare.iou_min")) > 0.995);
        assert_vec3_near(json_vec3(result, "compare.model.size"), json_vec3(result, "compare.reference.size"), 1e-3f);
        assert_string_equal(json_printed(built_entry(project, kinds[i]), "colors"),
                            json_printed(built_entry(project, "glb"), "colors"));
    }
    assert_contains(run_in(project, "cp '%s/barrel_small.fbx' . && kiln import barrel_small.fbx --licence x", kit).out,
                    "'dungeon_texture.png', which is missing");
}

TEST(a_clip_comes_through_an_fbx)
{
    static const char ARM[] = "skin: soft\nrig: { arm: { pivot: [0, 0.5, 0] } }\nbudget: 300\nparts:\n"
                              "- { color: red, box: { at: [0, 0.25, 0], size: [0.2, 0.5, 0.2] } }\n"
                              "- { color: red, id: arm, box: { at: [0, 0.75, 0], size: [0.1, 0.6, 0.1] } }\n";
    const char *project = project_with_blender("clip");
    put_model(project, "actor",
              format("%sanimations: { lift: { fps: 24, loop: false, keys: [{ at: 0 }, { at: 1, ease: linear, pose: { "
                     "arm: { rotate: [0, 0, 60] } } }] } }",
                     ARM));
    put_file(project, "make.py",
             format("import bpy\nbpy.ops.wm.read_factory_settings(use_empty=True)\n"
                    "bpy.ops.import_scene.gltf(filepath='%s/build/models/actor.glb', disable_bone_shape=True)\n"
                    "bpy.ops.export_scene.fbx(filepath='%s/actor.fbx', bake_anim_use_nla_strips=False)\n",
                    project, shared_project()));
    run_ok(project, "kiln build && '%s' -b --factory-startup --python-exit-code 1 -P make.py",
           blender_find(test_arena).program);
    const Asset *asset =
        build_model(
            format("%sskeleton: { map: { arm: arm } }\nanimations: { lift: { import: actor.fbx, loop: false } }", ARM))
            .asset;
    const AssetClip *clip = &asset->clips.items[0];
    assert_int_equal(clip->frames, 31);
    for (int step = 0; step <= 2; step++) {
        BoneTransform pose[2];
        Affine skinning[2];
        pose_from_clip(asset, clip, 0.5f * (float)step, pose);
        pose_skinning(asset, pose, skinning);
        double angle = step * M_PI / 6;
        assert_vec3_near(affine_apply(skinning[1], vec3(0, 1.5f, 0)), vec3(-sin(angle), 0.5 + cos(angle), 0), 0.005f);
    }
}

RUN_TESTS(CASE(an_obj_is_converted_again_only_when_its_files_change),
          CASE(a_blend_gets_its_modifiers_but_runs_no_script), CASE(the_barrel_is_the_same_in_three_formats),
          CASE(a_clip_comes_through_an_fbx))
