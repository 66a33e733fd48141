// Packs and kiln.lock. Archives are made here, and come from file: URLs or from a server of our own on the loopback.
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/made_glb.h"

typedef struct Fixture {
    const char *project, *cache, *hash;
} Fixture;

static void put_recipe(Fixture fixture, const char *url, const char *more)
{
    put_file(fixture.project, "kit.toml",
             format("name = 'kit'\nversion = '1.2'\nurl = '%s'\nstrip = 1\nmodels = 'Models'\ntextures = 'Shared'\n"
                    "author = 'Kit Maker'\nhomepage = 'https://example.com'\ntags = ['Fantasy']\n%s\n",
                    url ? url : format("file://%s/kit.zip", fixture.project), more));
}

static Fixture make_fixture(const char *name, const char *licence)
{
    Fixture fixture = {new_project(name), .cache = new_folder(format("%s_cache", name))};
    setenv("KILN_PACK_CACHE", fixture.cache, 1);
    setenv("no_proxy", "127.0.0.1", 1);
    MadePrimitive box = made_box(vec3_all(0), vec3(1, 2, 3), 0xe8413c);
    const char *paths[] = {"GLB format/Chair", "GLB format/chair_big", "GLB format/armchair", "Chair sets/table",
                           "Old/table"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        put_glb(fixture.project, format("top/Models/%s.glb", paths[i]), &box, 1, NULL);
    put_textured_gltf(fixture.project, "top/Models/flag.gltf", "cloth.png");
    put_plain_png(fixture.project, "top/Shared/cloth.png", 0x2f6fd0);
    put_file(fixture.project, "top/Models/broken.glb", "glTF");
    put_file(fixture.project, "top/Samples/outside.glb", "glTF");
    put_file(fixture.project, "top/License.txt", licence);
    fixture.hash = run_ok(fixture.project, "python3 -m zipfile -c kit.zip top && sha256sum kit.zip | head -c 64").out;
    put_recipe(fixture, NULL, format("sha256 = '%s'", fixture.hash));
    return fixture;
}

static json_t *run_json(Fixture fixture, const char *command)
{
    return parse_json(run_ok(fixture.project, "kiln %s --json", command).out);
}

static void assert_add_refused(Fixture fixture, const char *cause)
{
    Run run = run_in(fixture.project, "kiln pack add kit.toml");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, cause);
    assert_string_equal(run_ok(fixture.cache, "ls -A").out, "");
}

TEST(a_pack_is_mirrored_once_listed_and_searched)
{
    Fixture fixture = make_fixture("search", "Creative Commons Zero, CC0");
    assert_contains(run_in(fixture.project, "kiln pack search chair").out, "no pack is mirrored");
    json_t *added = run_json(fixture, "pack add kit.toml");
    assert_string_equal(format("%s %s %s", json_printed(added, "fetched"), json_printed(added, "models"),
                               json_printed(added, "unreadable")),
                        "true 7 1");
    assert_string_equal(json_string_value(json_at(added, "archive_sha256")), fixture.hash);
    assert_true(json_is_false(json_at(run_json(fixture, "pack add kit.toml"), "fetched")));

    json_t *list = run_json(fixture, "pack list");
    assert_int_equal(json_array_size(json_at(list, "packs")), 7);
    assert_true(json_is_true(json_at(list, "packs.5.shipped")) && json_is_null(json_at(list, "packs.5.models")));
    assert_string_equal(json_printed(list, "packs.6.models"), "7");

    json_t *found = run_json(fixture, "pack search CHAIR --lineup");
    const char *ranked[] = {"Chair", "chair_big", "armchair", "table"};
    for (int i = 0; i < COUNT_OF(ranked); i++) {
        assert_string_equal(json_string_value(json_at(found, format("hits.%d.name", i))), ranked[i]);
        assert_int_equal(json_integer_value(json_at(found, format("hits.%d.score", i))), 4 - i);
    }
    assert_string_equal(json_printed(found, "hits.0.tags"), "[\"fantasy\"]");
    assert_string_equal(json_printed(found, "hits.0.size"), "[1.0,2.0,3.0]");
    assert_true(has_file(fixture.project, "previews/pack-search.png"));
    found = run_json(fixture, "pack search chair fantasy --limit 1");
    assert_string_equal(format("%s %zu", json_printed(found, "total"), json_array_size(json_at(found, "hits"))), "4 1");
    assert_string_equal(json_printed(run_json(fixture, "pack search chair robot"), "total"), "0");
    assert_contains(json_printed(run_json(fixture, "pack search broken"), "hits.0.error"), "cut short");

    // A fetch that fails leaves the mirror that was there.
    assert_int_equal(run_in(fixture.project, "rm kit.zip && kiln pack add kit.toml --force").status, 1);
    assert_string_equal(json_printed(run_json(fixture, "pack search --pack kit@1.2"), "total"), "7");
}

TEST(imported_files_are_locked_and_credited)
{
    Fixture fixture = make_fixture("lock", "https://creativecommons.org/publicdomain/zero/1.0/");
    const char *project = fixture.project;
    run_ok(project, "kiln pack add kit.toml");
    assert_contains(run_in(project, "kiln pack import kit table").out, "Models/Old/table.glb");
    assert_contains(run_in(project, "kiln pack import kit chiar").out, "no model 'chiar'");
    assert_string_equal(json_printed(run_json(fixture, "pack import kit flag"), "locked"),
                        "[\"imports/kit/flag.gltf\",\"imports/kit/cloth.png\"]");
    run_ok(project, "kiln pack import kit@1.2 Models/Old/table.glb --height 1 && kiln build");
    assert_contains((const char *)get_file(project, "build/CREDITS.md").data,
                    "- **flag**: flag.gltf by Kit Maker (https://example.com), licence CC0-1.0, from pack kit@1.2\n");
    json_t *files = json_at(parse_json((const char *)get_file(project, "kiln.lock").data), "files");
    assert_int_equal(json_object_size(files), 3);
    assert_string_equal(
        json_print(test_arena, json_object_get(files, "imports/kit/cloth.png"), JSON_COMPACT),
        format("{\"file\":\"Shared/cloth.png\",\"licence\":\"CC0-1.0\",\"pack\":\"kit\",\"sha256\":\"%s\","
               "\"url\":\"file://%s/kit.zip\",\"version\":\"1.2\"}",
               run_ok(project, "sha256sum top/Shared/cloth.png | head -c 64").out, project));

    static const char *const FAULTS[] = {"echo >>imports/kit/cloth.png", "sed -i s/CC0-1.0/MIT/ kiln.lock",
                                         "sed -i s/CC0-1.0/MIT/ models/flag.kiln.yaml", "sed -i /sha256/d kiln.lock",
                                         "echo '=======' >>kiln.lock"};
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        run_ok(project, "cp kiln.lock good.lock && %s", FAULTS[i]);
        assert_contains(run_in(project, "kiln lint --fast").out, "error E014");
        assert_int_equal(run_in(project, "kiln build").status, 1);
        run_ok(project, "cp good.lock kiln.lock && kiln pack import kit flag --force && kiln build");
    }
    assert_contains(run_ok(project, "rm imports/kit/table.glb models/table.kiln.yaml && kiln build").out,
                    "warning W115");
    run_ok(project, "rm kiln.lock && kiln build && ! grep 'from pack' build/CREDITS.md");
}

TEST(a_bad_pack_leaves_nothing)
{
    Fixture fixture = make_fixture("refused", "All rights reserved");
    assert_add_refused(fixture, "does not say CC0");
    put_recipe(fixture, NULL, "licence = 'CC-BY-4.0'");
    assert_add_refused(fixture, "CC0-1.0 only");
    put_recipe(fixture, NULL, format("sha256 = '%064d'", 0));
    assert_add_refused(fixture, fixture.hash);
    put_recipe(fixture, format("file://%s/kit.toml", fixture.project), "");
    assert_add_refused(fixture, "not a zip");

    put_recipe(fixture, NULL, "");
    const char *archive =
        "python3 -c \"import zipfile; z = zipfile.ZipFile('kit.zip', 'w'); z.writestr('%s', 'x'); %s; z.close()\"";
    run_ok(fixture.project, archive, "top/../../escaped", "pass");
    assert_add_refused(fixture, "unsafe path");
    run_ok(fixture.project, archive, "top/huge", "z.filelist[0].file_size = 5 << 30");
    assert_add_refused(fixture, "over 4 GiB");
    run_ok(fixture.project, archive, "top/wrong", "z.filelist[0].CRC = 1");
    assert_add_refused(fixture, "damaged");
}

static void answer(int client, Bytes archive)
{
    char request[4096] = "";
    if (read(client, request, sizeof request - 1) <= 0) return;
    bool is_short = str_starts_with(request, "GET /short"),
         is_found = is_short || str_starts_with(request, "GET /kit.zip");
    const char *status = is_found                                 ? "200 OK"
                         : str_starts_with(request, "GET /moved") ? "302 Found\r\nLocation: /kit.zip"
                                                                  : "404 Not Found";
    dprintf(client, "HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n", status,
            is_found ? archive.size : 0);
    if (is_found) send(client, archive.data, archive.size / (is_short ? 2 : 1), MSG_NOSIGNAL);
}

TEST(downloads_follow_redirects_and_notice_failures)
{
    Fixture fixture = make_fixture("http", "CC0");
    Bytes archive = get_file(fixture.project, "kit.zip");
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_true(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 4) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    pid_t server = fork();
    assert_true(server >= 0);
    if (server == 0) {
        alarm(120); // should the test fail before it ends the server
        for (int client; (client = accept(listener, NULL, NULL)) >= 0; close(client))
            answer(client, archive);
        _exit(1);
    }
    const char *site = format("http://127.0.0.1:%d", ntohs(address.sin_port));
    put_recipe(fixture, format("%s/gone", site), "");
    assert_add_refused(fixture, "404");
    put_recipe(fixture, format("%s/short", site), "");
    assert_add_refused(fixture, "cannot download");
    put_recipe(fixture, format("%s/moved", site), "");
    assert_contains(run_ok(fixture.project, "kiln pack add kit.toml").out, fixture.hash);
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
    close(listener);
}

RUN_TESTS(CASE(a_pack_is_mirrored_once_listed_and_searched), CASE(imported_files_are_locked_and_credited),
          CASE(a_bad_pack_leaves_nothing), CASE(downloads_follow_redirects_and_notice_failures))
