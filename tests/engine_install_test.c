// What `make install` leaves, as other projects find and link it.
#include "base/files.h"
#include "support/support.h"

static const char *installed(void)
{
    static const char *folder;
    if (folder) return folder;
    folder = new_project("installed");
    put_model(folder, "land", "terrain: { size: 32, base: 2.5, splat: [grass: green] }");
    run_ok(folder, "cmake --install '%s' --prefix usr && cp '%s/examples/landscape/ground.c' .",
           path_parent(test_arena, KILN_PROGRAM), KILN_SOURCE);
    return folder;
}

TEST(the_libraries_export_what_their_headers_declare_and_no_more)
{
    run_ok(installed(), "nm -D --defined-only --format=just-symbols $(find usr -name 'libkiln*.so') | grep -v ':$' | "
                        "grep . | sort > exported");
    run_ok(installed(), "cat usr/include/kiln/*.h | sed 's|//.*||' | grep -v 'static inline' | grep -o "
                        "'\\bkiln_[a-z0-9_]*' | sort -u | diff - exported >&2");
    assert_contains((const char *)get_file(installed(), "exported").data, "kiln_heightfield_height\n");
}

TEST(pkg_config_finds_it_for_c_and_cpp)
{
    static const char *const COMPILERS[] = {"cc -std=c99", "c++ -x c++"};
    for (int i = 0; i < COUNT_OF(COMPILERS); i++) {
        Run run = run_ok(installed(),
                         "export PKG_CONFIG_PATH=$(find \"$PWD/usr\" -name pkgconfig) && "
                         "%s -Wall -Werror -pedantic ground.c $(pkg-config --cflags --libs kiln) -o ground && "
                         "LD_LIBRARY_PATH=$(pkg-config --variable=libdir kiln) ./ground . land 1 2",
                         COMPILERS[i]);
        assert_string_equal(run.out, "2.50\n");
    }
}

TEST(cmake_finds_it)
{
    put_file(installed(), "CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.22)\nproject(user C)\nfind_package(kiln 0.1 REQUIRED)\n"
             "add_executable(ground ground.c)\ntarget_link_libraries(ground kiln::kiln kiln::kiln_content)\n");
    run_ok(installed(), "cmake -B made -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/usr\" && cmake --build made");
    assert_string_equal(run_ok(installed(), "made/ground . land 1 2").out, "2.50\n");
}

TEST(the_squad_example_marches_and_loses_a_helmet)
{
    const char *project = copy_project("squad", KILN_SOURCE "/examples/explosion");
    Run run =
        run_ok(project,
               "kiln build >&2 && export PKG_CONFIG_PATH=$(find '%s/usr' -name pkgconfig) && "
               "c++ -x c++ -Wall -Werror -fsyntax-only $(pkg-config --variable=includedir kiln_world)/kiln/world.h && "
               "cc -std=c99 -Wall -Werror squad.c $(pkg-config --cflags --libs kiln_world) -o squad && "
               "LD_LIBRARY_PATH=$(pkg-config --variable=libdir kiln_world) ./squad build/content.vault",
               installed());
    assert_contains(run.out, "1 s: helmet 1.7 m up, hair hidden, 0 particles\n2 s: helmet 2.3 m up, hair shown, 80 ");
    assert_contains(run.out, "4 s: helmet -0.1 m up, hair shown, 0 particles\n");
}

TEST(the_package_works_by_itself)
{
    const char *folder = new_folder("deb");
    run_ok(folder, "cpack --config '%s/CPackConfig.cmake' -B . && dpkg-deb -x kiln_*.deb root",
           path_parent(test_arena, KILN_PROGRAM));
    assert_contains(run_ok(folder, "dpkg-deb -f kiln_*.deb Depends").out, "libspng0");
    const char *copyright = (const char *)get_file(folder, "root/usr/share/doc/kiln/copyright").data;
    assert_true(str_starts_with(copyright, (const char *)get_file(KILN_SOURCE, "LICENSE").data));
    static const char *const BUILT_IN[] = {"fonts-dejavu-core", "fonts-droid-fallback", "libfreetype-dev",
                                           "libxxhash-dev"};
    for (int i = 0; i < COUNT_OF(BUILT_IN); i++)
        assert_contains(copyright, (const char *)get_file("/usr/share/doc", format("%s/copyright", BUILT_IN[i])).data);
    assert_true(has_file(folder, "root/usr/share/man/man1/kiln.1"));
    assert_true(has_file(folder, "root/usr/share/zsh/vendor-completions/_kiln"));
    assert_true(has_file(folder, "root/usr/include/kiln/kiln.h"));
    run_ok(folder, "PATH=\"$PWD/root/usr/bin\" && kiln init art && cd art && kiln new model hero --template bean && "
                   "kiln build && kiln preview hero");
    assert_true(has_file(folder, "art/build/models/hero.glb"));
    assert_true(has_file(folder, "art/previews/hero/turntable.png"));
}

RUN_TESTS(CASE(the_package_works_by_itself), CASE(the_libraries_export_what_their_headers_declare_and_no_more),
          CASE(pkg_config_finds_it_for_c_and_cpp), CASE(cmake_finds_it),
          CASE(the_squad_example_marches_and_loses_a_helmet))
