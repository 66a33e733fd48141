// `kiln vault`.
#include "base/files.h"
#include "content/vault.h"
#include "support/support.h"

static const char *folder_to_pack(const char *name)
{
    const char *folder = new_folder(name);
    run_ok(folder,
           "mkdir -p in/a/b in/drafts && seq 3000 > in/long.txt && cp in/long.txt in/a/b/twin.txt && : > in/empty &&"
           "echo hi > 'in/a/é x.bin' && echo no > in/drafts/d.txt");
    return folder;
}

TEST(what_is_packed_comes_out_again)
{
    const char *folder = folder_to_pack("round_trip");
    run_ok(folder, "kiln vault pack in && kiln vault pack in --zstd -o z.vault && kiln vault verify in.vault &&"
                   "kiln vault unpack in.vault -o out && diff -r in out && kiln vault unpack z.vault && diff -r in z");
    json_t *plain = parse_json(run_ok(folder, "kiln vault list in.vault --json").out);
    assert_string_equal(json_printed(plain, "files.0.offset"), json_printed(plain, "files.4.offset"));
    for (int i = 0; i < 5; i++)
        assert_int_equal(json_integer_value(json_at(plain, format("files.%d.offset", i))) % 16, 0);
    size_t long_size = get_file(folder, "in/long.txt").size;
    assert_true(get_file(folder, "in.vault").size < long_size + 400);
    assert_true(get_file(folder, "z.vault").size < long_size / 2);
    assert_string_equal(
        run_ok(folder, "kiln vault pack in --ext txt --exclude drafts -o t.vault >/dev/null; kiln vault list t.vault")
            .out,
        "a/b/twin.txt\nlong.txt\n");
}

TEST(the_same_files_give_the_same_bytes)
{
    const char *folder = folder_to_pack("reproducible");
    run_ok(
        folder,
        "for n in $(seq 300); do echo $n > in/$n; done; cp -r in copy; touch -d 2001-01-01 copy/*; echo > copy/.hidden;"
        "KILN_JOBS=1 kiln vault pack in --zstd && cd copy && KILN_JOBS=3 kiln vault pack . --zstd &&"
        "kiln vault pack . --zstd && cmp copy.vault ../in.vault");
}

TEST(damage_is_found_and_named)
{
    const char *folder = folder_to_pack("damaged");
    run_ok(folder, "kiln vault pack in");
    const char *flip = "cp in.vault bad.vault; printf '!' | dd of=bad.vault bs=1 conv=notrunc seek=";
    assert_contains(run_in(folder, "%s60; kiln vault list bad.vault", flip).out, "directory's checksum");
    assert_contains(run_in(folder, "%s900; kiln vault verify bad.vault", flip).out, "'long.txt': it is damaged");
    assert_int_equal(run_in(folder, "kiln vault unpack bad.vault || test -e bad").status, 1);
    assert_contains(run_in(folder, "head -c 999 in.vault > bad.vault; kiln vault verify bad.vault").out, "cut short");
    assert_contains(run_in(folder, "kiln vault pack in -o in/long.txt").out, "would be replaced");
    assert_contains(run_in(folder, "touch 'in/a:b'; kiln vault pack in").out, "rename it");
}

TEST(unpacking_stays_inside_its_folder)
{
    static const char *const PATHS[] = {"../escape", "a/../../x", "..\\escape", "C:/escape", "a//escape", "./escaped"};
    const char *folder = new_folder("escaping");
    run_ok(folder, "mkdir -p in/sub out elsewhere && echo x > in/sub/place && kiln vault pack in");
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        Bytes file = get_file(folder, "in.vault");
        memcpy(memmem(file.data, file.size, "sub/place", 9), PATHS[i], 9);
        vault_seal((uint8_t *)file.data, file.size);
        assert_true(file_write(format("%s/bad.vault", folder), file));
        assert_contains(run_in(folder, "kiln vault unpack bad.vault -o out --force").out, "could lead out");
    }
    assert_false(path_is_plain("/absolute"));
    assert_contains(run_in(folder, "ln -s ../elsewhere out/sub; kiln vault unpack in.vault -o out --force").out,
                    "a link");
    run_ok(folder, "rm out/sub; mkdir out/sub; echo mine > mine; ln -s ../../mine out/sub/place");
    assert_contains(run_in(folder, "kiln vault unpack in.vault -o out").out, "--force");
    assert_string_equal(
        run_ok(folder, "kiln vault unpack in.vault -o out --force >/dev/null; cat mine out/sub/place; ls . elsewhere")
            .out,
        "mine\nx\n.:\nbad.vault\nelsewhere\nin\nin.vault\nmine\nout\n\nelsewhere:\n");
}

RUN_TESTS(CASE(what_is_packed_comes_out_again), CASE(the_same_files_give_the_same_bytes),
          CASE(damage_is_found_and_named), CASE(unpacking_stays_inside_its_folder))
