#include "base/maths.h"
#include "base/random.h"
#include "compile/smooth/terms.h"
#include "field/probe.h"
#include "support/support.h"

TEST(the_numpy_stream_matches_its_check_values)
{
    NumpyRandom random = numpy_random_seeded(1);
    assert_near(numpy_random_uniform(&random), 0.51182162, 1e-8);
    assert_near(numpy_random_uniform(&random), 0.9504637, 1e-7);
    random = numpy_random_seeded(0);
    assert_near(numpy_random_normal(&random), 0.12573022, 1e-8);
    assert_near(numpy_random_normal(&random), -0.13210486, 1e-8);
    assert_near(numpy_random_normal(&random), 0.64042265, 1e-8);
}

TEST(part_noise_matches_its_check_value)
{
    Built built =
        build_model("parts: [{ sphere: { radius: 0.3 }, color: red, noise: { amount: 0.1, scale: 0.2, seed: 3 } }]");
    Field field = field_of_part(test_arena, &built.model->parts.items[0]);
    Vec3 point = vec3(0.1f, 0.2f, 0.3f);
    float distance;
    field_probe_list(&field, field_all_primitives(test_arena, &field), &point, 1, (Probe){.distances = &distance});
    assert_near((distance - (vec3_length(point) - 0.3)) / 0.1, -0.202845, 5e-6);
}

TEST(portable_functions_agree_with_the_c_library)
{
    for (int i = -400; i <= 400; i++) {
        double x = i * 0.0473;
        assert_near(maths_sin(x), sin(x), 1e-13);
        assert_near(maths_cos(x), cos(x), 1e-13);
        assert_near(maths_atan2(x, 3 - x), atan2(x, 3 - x), 1e-13);
        assert_near(maths_acos(x / 19), acos(x / 19), 1e-13);
        assert_near(maths_exp(x) / exp(x), 1, 1e-13);
        assert_near(maths_log(x + 19), log(x + 19), 1e-13);
        assert_near(maths_cbrt(x), cbrt(x), 1e-13);
    }
}

RUN_TESTS(CASE(the_numpy_stream_matches_its_check_values), CASE(part_noise_matches_its_check_value),
          CASE(portable_functions_agree_with_the_c_library))
