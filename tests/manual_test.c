// The manual, the examples, the skill, the man page and completion, as the program serves them.
#include "base/files.h"
#include "commands/command.h"
#include "support/support.h"

static const char *source_text(const char *relative)
{
    return (const char *)get_file(KILN_SOURCE, relative).data;
}

TEST(docs_are_the_files_of_the_manual)
{
    const char *folder = new_folder("docs"), *listing = run_ok(folder, "kiln docs").out;
    StrList topics = folder_list(test_arena, KILN_SOURCE "/docs", ".md");
    for (int i = 0; i < topics.count; i++) {
        assert_contains(listing, topics.items[i]);
        assert_string_equal(run_ok(folder, "kiln docs %s", topics.items[i]).out,
                            source_text(format("docs/%s.md", topics.items[i])));
    }
    assert_contains(run_in(folder, "kiln docs notaton").out, "did you mean 'notation'");
    json_t *found = parse_json(run_ok(folder, "kiln docs --search TWIST metre --json").out);
    assert_true(str_starts_with(json_string_value(json_at(found, "hits.0.text")), "| `twist` |"));
    assert_contains(run_ok(folder, "kiln docs --search 'twist zzzz'").out, "| `twist` |");
    assert_contains(run_ok(folder, "kiln docs --search zzzz").out, "No passage");
}

TEST(every_example_can_be_printed_and_copied)
{
    const char *project = new_project("examples");
    StrList names = folder_list(test_arena, KILN_SOURCE "/examples/models", ".kiln.yaml");
    for (int i = 0; i < names.count; i++) {
        assert_string_equal(run_ok(project, "kiln examples %s", names.items[i]).out,
                            source_text(format("examples/models/%s.kiln.yaml", names.items[i])));
        run_ok(project, "kiln examples %s --copy", names.items[i]);
    }
    run_ok(project, "kiln examples woods --copy && kiln examples keg --copy && kiln lint woods keg");
    run_ok(project, "kiln lint --fast");
    assert_contains(run_in(project, "kiln examples fox --copy").out, "exists already");
}

// A block is a model, unless its first line is a comment that names its file, such as "# palettes/sea.pal.yaml".
static int put_blocks(const char *project, const char *page, const char *text)
{
    int count = 0;
    for (const char *block = text; (block = strstr(block, "```yaml\n")); count++) {
        block += strlen("```yaml\n");
        const char *first = str_slice(test_arena, block, strcspn(block, "\n"));
        bool is_named = str_starts_with(first, "# ") && str_ends_with(first, ".yaml") && !strchr(first + 2, ' ');
        put_file(project, is_named ? first + 2 : format("models/%s_%d.kiln.yaml", page, count),
                 str_slice(test_arena, block, (size_t)(strstr(block, "```") - block)));
    }
    return count;
}

TEST(every_yaml_block_builds)
{
    const char *project = new_project("blocks");
    run_ok(project, "kiln skill install");
    assert_contains((const char *)get_file(project, ".claude/skills/kiln/reference.md").data, "## Shapes");
    const char *skill = (const char *)get_file(project, ".claude/skills/kiln/SKILL.md").data;
    assert_true(str_starts_with(skill, "---\nname: kiln\ndescription: "));
    assert_true(put_blocks(project, "skill", skill) > 0);
    assert_contains(run_ok(project, "kiln lint").out, " 0 warnings");

    run_ok(project, "cp '%s/tests/fuzz/seeds/gltf/textured.glb' imports/oak.glb", KILN_SOURCE);
    int count = put_blocks(project, "readme", source_text("README.md"));
    StrList topics = folder_list(test_arena, KILN_SOURCE "/docs", ".md");
    for (int i = 0; i < topics.count; i++)
        count += put_blocks(project, topics.items[i], source_text(format("docs/%s.md", topics.items[i])));
    assert_true(count > 2);
    run_ok(project, "kiln build");
}

TEST(the_man_page_has_every_command)
{
    const char *page = run_ok(new_folder("man"), "kiln man | mandoc -Werror -Tascii -Owidth=300 | sed 's/.\b//g'").out;
    for (const Command *const *command = COMMANDS; *command; command++)
        assert_contains(page, format("kiln %s ", (*command)->name));
    assert_contains(page, "-m, --message TEXT");
}

// zsh completes only at a terminal, so there the function that shows candidates is replaced by one that prints them.
static const char *completed(const char *project, const char *shell, const char *line)
{
    const char *words = format("kiln '%s'", str_replace(test_arena, line, " ", "' '"));
    int count = str_split(test_arena, line, ' ').count;
    const char *script =
        str_equal(shell, "bash") ? format("source <(kiln completions bash); COMP_WORDS=(%s); COMP_CWORD=%d; _kiln; "
                                          "printf '%%s\\n' \"${COMPREPLY[@]}\"",
                                          words, count)
        : str_equal(shell, "zsh")
            ? format("compdef() { :; }; _describe() { print -l -- ${${(P)2}%%%%:*}; }; source <(kiln completions zsh); "
                     "words=(%s); CURRENT=%d; _kiln",
                     words, count + 1)
            : format("kiln completions fish | source; complete -C 'kiln %s' | cut -f1", line);
    put_file(project, "script", script);
    return run_ok(project, "HOME=$PWD %s script | sort | tr '\\n' ' '", shell).out;
}

TEST(each_shell_completes)
{
    const char *project = new_project("completion"), *shells[] = {"bash", "zsh", "fish"};
    put_model(project, "fox", "");
    put_model(project, "frog", "");
    put_model(project, "f$(x)", "");
    for (int i = 0; i < COUNT_OF(shells); i++) {
        assert_string_equal(completed(project, shells[i], "sty"), "style ");
        assert_string_equal(completed(project, shells[i], "config "), "get set show ");
        assert_string_equal(completed(project, shells[i], "mark fox --app"), "--approved ");
        assert_string_equal(completed(project, shells[i], "lint --fast f"), "fox frog ");
        assert_string_equal(completed(project, shells[i], "new model x --template "), "aircraft bean empty prop ");
    }
}

RUN_TESTS(CASE(docs_are_the_files_of_the_manual), CASE(every_example_can_be_printed_and_copied),
          CASE(every_yaml_block_builds), CASE(the_man_page_has_every_command), CASE(each_shell_completes))
