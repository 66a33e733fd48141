#include "content/root.h"

#include <stdlib.h>

#include "base/files.h"
#include "base/system.h"
#include "formats/toml.h"

enum { MOST_LEVELS_UP = 6, LARGEST_SETTINGS = 1 << 20 };

// The output folder of the project in `folder`; NULL when it has no kiln.toml, or a broken one.
static const char *project_output(Arena *arena, const char *folder)
{
    const char *path = path_join(arena, folder, "kiln.toml");
    Bytes text;
    const Node *settings =
        file_read(arena, path, LARGEST_SETTINGS, &text) ? toml_read(arena, path, text, &(ParseError){0}) : NULL;
    if (!settings) return NULL;
    const char *output = node_text(settings, "output_dir");
    return path_absolute(arena, path_join(arena, folder, output ? output : "build"));
}

static bool holds_content(Arena *arena, const char *folder)
{
    return folder_list(arena, folder, ".vault").count ||
           folder_list(arena, path_join(arena, folder, "models"), ".kmdl").count;
}

static ContentRoot search_from(Arena *arena, const char *start, const char *start_name)
{
    const char *folder = path_absolute(arena, start);
    for (int level = 0; level <= MOST_LEVELS_UP; level++, folder = path_parent(arena, folder)) {
        const char *output = project_output(arena, folder), *inner = path_join(arena, folder, "content");
        if (output)
            return (ContentRoot){output, str_format(arena, "it is the output folder of the project %s, found from %s",
                                                    folder, start_name)};
        const char *found = holds_content(arena, folder) ? folder : holds_content(arena, inner) ? inner : NULL;
        if (found)
            return (ContentRoot){found,
                                 str_format(arena, "it holds compiled content, and was found from %s", start_name)};
    }
    return (ContentRoot){0};
}

ContentRoot content_find_root(Arena *arena, const char *given, const char *start)
{
    const char *variable = getenv("KILN_CONTENT");
    if (given) return (ContentRoot){path_absolute(arena, given), "the program named it"};
    if (variable && *variable) return (ContentRoot){path_absolute(arena, variable), "KILN_CONTENT names it"};

    ContentRoot root = start ? search_from(arena, start, "the folder that the program named") : (ContentRoot){0};
    if (!root.path) root = search_from(arena, ".", "the working folder");
    const char *program = root.path ? NULL : system_program_path(arena);
    if (program) root = search_from(arena, path_parent(arena, program), "the program's folder");
    if (!root.path)
        root.reason = "there is no kiln.toml, .vault or models/*.kmdl in or above the working folder or the program's; "
                      "set KILN_CONTENT";
    return root;
}
