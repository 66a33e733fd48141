#include <stdlib.h>

#include "check/clash.h"
#include "commands/meshes.h"
#include "compile/place/instances.h"

enum { DECIMALS = 5, VOLUME_DECIMALS = 9 };

// Leaves `vector` alone when the option is absent.
static bool read_vector(Call *call, const char *option, Vec3 *vector)
{
    const char *text = call_text(call, option, NULL);
    if (!text) return false;
    StrList items = str_split(call->arena, str_replace(call->arena, text, " ", ""), ',');
    bool ok = items.count == 3;
    for (int i = 0; ok && i < 3; i++) {
        char *end;
        vector->axis[i] = strtof(items.items[i], &end);
        ok = end != items.items[i] && !*end && fabsf(vector->axis[i]) <= LARGEST_NUMBER;
    }
    if (!ok) call_fail(call, "give three numbers, such as 0,1.2,-0.1", "--%s cannot be '%.40s'", option, text);
    return true;
}

static void describe(Call *call, Clash clash, const char *first, const char *second)
{
    call_set(call, "models", json_pack("[ss]", first, second));
    call_set(call, "overlap", json_rounded(clash.volume, VOLUME_DECIMALS));
    call_set(call, "depths",
             json_pack("[oo]", json_rounded(clash.depths[0], DECIMALS), json_rounded(clash.depths[1], DECIMALS)));
    call_set(call, "gap", json_rounded(clash.gap, DECIMALS));
    bool is_large = clash.volume > 0.009f;
    if (clash.volume == 0)
        buffer_print(&call->text, "%s and %s do not overlap; the smallest gap is %.1f mm\n", first, second,
                     1000 * clash.gap);
    else
        buffer_print(&call->text, "%s and %s overlap by %.4g %s: %s reaches %.1f mm into %s, and %s %.1f mm into %s\n",
                     first, second, is_large ? clash.volume : 1e6 * clash.volume, is_large ? "m³" : "cm³", first,
                     1000 * clash.depths[0], second, second, 1000 * clash.depths[1], first);
}

static void run(Call *call)
{
    StrList names = {0};
    LIST_PUSH(call->arena, names, call_text(call, "base", ""));
    LIST_PUSH(call->arena, names, call_text(call, "model", ""));
    const Project *project = call_project_or_defaults(call, names);
    Compiled models[2];
    for (int k = 0; k < 2; k++)
        if (!project || !call_compile_mesh(call, project, names.items[k], (Variation){0}, &models[k])) return;

    Affine place = mounted_places(call->arena, models, 2)[1];
    Mount mount = str_equal(models[1].model->mount.to, models[0].model->name) ? models[1].model->mount : (Mount){0};
    int given = read_vector(call, "at", &mount.at);
    given += read_vector(call, "rotate", &mount.rotate);
    if (call->findings.errors_met) return;
    if (given) place = mount_transform(models[1].asset, mount.at, mount.rotate);

    Points3 base = {0}, mounted = {0};
    asset_add_corners(call->arena, models[0].asset, (Affine){.linear = mat3_identity()}, &base);
    asset_add_corners(call->arena, models[1].asset, place, &mounted);
    if (base.count && mounted.count)
        describe(call, clash_measure(mounted, base), models[1].model->name, models[0].model->name);
    else
        call_fail(call, "name models with parts that show", "one of the two starts wholly hidden");
}

static const Argument ARGUMENTS[] = {
    {"model", ARGUMENT_TEXT, "the one to place: a name or a .yaml file", .positional = true, .required = true},
    {"base", ARGUMENT_TEXT, "the one that it sits on", .positional = true, .required = true},
    {"at", ARGUMENT_TEXT, "where its origin goes, in place of its mount's", .value_name = "X,Y,Z"},
    {"rotate", ARGUMENT_TEXT, "how it is turned, in place of its mount's", .value_name = "X,Y,Z"},
    {0},
};

const Command FIT_COMMAND = {"fit", "Measure the overlap or the gap between two models", ARGUMENTS, run};
