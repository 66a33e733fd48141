# A thin front for CMake. BUILD and CMAKE_FLAGS choose another build tree, as .ci/run does for the sanitizers.
BUILD ?= build
PREFIX ?= /usr/local
CMAKE_FLAGS ?=
JOBS ?= $(shell nproc)

.PHONY: all demo test races bench fuzz aarch64 lint format pictures install deb clean

all: $(BUILD)/build.ninja
	@cmake --build $(BUILD) --parallel $(JOBS) --target kiln

$(BUILD)/build.ninja:
	cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)

demo:
	@scripts/install-packages build
	@$(MAKE) --no-print-directory all
	cd examples && $(abspath $(BUILD))/kiln build
	@echo "The models are in examples/build/models; open a .glb in any glTF viewer or engine."

test:
	@scripts/install-packages build test
	@$(MAKE) --no-print-directory $(BUILD)/build.ninja
	@cmake -S . -B $(BUILD) -DKILN_TESTS=ON >/dev/null
	@cmake --build $(BUILD) --parallel $(JOBS)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure $(CTEST_FLAGS)
	@# ctest shows a program as passed even when it skipped some of its cases.
	@sed -En 's/^([Ss]kipped:|ok .*# SKIP) /Skipped: /p' $(BUILD)/Testing/Temporary/LastTest.log | sort | uniq -c

# ThreadSanitizer is slow, so it gets only the tests of meshing, drawing, scattering and watching.
THREADED = hard_test preview_test scatter_test scene_test watch_test
races:
	@scripts/install-packages build test
	@cmake -S . -B $(BUILD)/races -G Ninja -DKILN_TESTS=ON -DKILN_SANITIZE=thread >/dev/null
	@cmake --build $(BUILD)/races --parallel $(JOBS) --target $(THREADED)
	ctest --test-dir $(BUILD)/races --parallel $(JOBS) --output-on-failure -R "^($$(echo $(THREADED) | tr ' ' '|'))$$"

# `make bench ONLY=meshing` runs bench/meshing_bench.py alone.
bench:
	@scripts/install-packages build test bench
	@$(MAKE) --no-print-directory $(BUILD)/build.ninja
	@cmake -S . -B $(BUILD) -DKILN_TESTS=ON >/dev/null
	@cmake --build $(BUILD) --parallel $(JOBS) --target kiln benchmarks
	@for script in bench/$(or $(ONLY),*)_bench.py; do KILN_BUILD=$(abspath $(BUILD)) /usr/bin/python3 -B $$script || exit; done

# `make fuzz ONLY=gltf FUZZ_SECONDS=600` runs tests/fuzz/gltf_fuzz.c alone, for ten minutes.
fuzz:
	@scripts/install-packages build fuzz
	scripts/fuzz $(BUILD)/fuzz $(or $(FUZZ_SECONDS),60) $(ONLY)

aarch64:
	@scripts/install-packages build aarch64
	@$(MAKE) --no-print-directory all
	JOBS=$(JOBS) scripts/check-aarch64 $(BUILD)

lint:
	@scripts/install-packages build test bench lint
	@$(MAKE) --no-print-directory $(BUILD)/build.ninja
	@cmake -S . -B $(BUILD) -DKILN_TESTS=ON >/dev/null
	scripts/lint $(BUILD) $(FILES)

format:
	git ls-files -co --exclude-standard '*.c' '*.h' '*.cpp' | xargs clang-format -i

pictures: all
	@scripts/make-pictures $(BUILD)/kiln

install: all
	@cmake --build $(BUILD) --parallel $(JOBS) --target libraries
	scripts/install $(BUILD) $(PREFIX)

deb:
	@scripts/install-packages build deb
	@$(MAKE) --no-print-directory all
	@cmake --build $(BUILD) --parallel $(JOBS) --target libraries
	cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
