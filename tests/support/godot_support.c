#include "support/godot_support.h"

#include "base/files.h"
#include "external/godot.h"
#include "formats/image.h"

const char *godot_fixture(const char *name)
{
    const char *art = path_join(test_arena, copy_project(name, KILN_SOURCE "/tests/godot"), "art");
    Image mark = image_create(test_arena, 8, 8, 4);
    for (int i = 0; i < 8; i++)
        mark.pixels[4 * (8 * i + i) + 3] = 255;
    assert_true(file_write(path_join(test_arena, art, "decals/mark.png"), png_encode(test_arena, mark)));
    return art;
}

void add_settings(const char *project, const char *lines)
{
    put_file(project, "kiln.toml", format("%s\n%s", lines, (const char *)get_file(project, "kiln.toml").data));
}

void need_godot(void)
{
    if (godot_find(test_arena)) return;
    print_message("Skipped: Godot is not installed; scripts/get-engines installs it\n");
    skip();
}
