#!/usr/bin/env bash
# Builds mmfast for each platform and runs it there, as far as one x86-64 Debian machine can.
# Usage: scripts/check_platforms.sh [STAGE...]    docs/platforms.md says what each stage needs.
set -euo pipefail

STAGES=(package manylinux free-threaded musl lowest old-x86 aarch64 windows cross-compile asan tsan
    workflows)

checkout=$(cd "$(dirname "$0")/.." && pwd)
kept=$checkout/build/platforms # tools, downloads and builds, which later runs reuse
source=$kept/source            # the unpacked sdist, and the C that Cython made of it
variants=$kept/variants        # that C, compiled in other ways
scratch=$(mktemp -d)           # installations, which must not see the checkout
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$kept"
cd "$scratch"
unset PYTHONPATH MMFAST_BACKEND
export UV_PYTHON_DOWNLOADS=never

# What each platform runs on each of its back ends.
BACKEND_TESTS=(
    tests/test_kernels.py
    tests/test_feedback_rules.py::test_every_scorer_agrees_at_every_length
    tests/test_any_rule_search.py::test_the_two_scans_agree_on_larger_matrices
    tests/test_multiset_scan.py::test_a_scan_finds_the_least_size_bound_of_all_guesses
    tests/test_search.py::test_the_search_does_the_same_work_on_every_back_end
    tests/test_multiset_scan.py::test_five_pegs_take_the_same_work_on_every_back_end
)
TEST_TOOLS=(pytest hypothesis)
SELECTION=

fail() {
    echo "check_platforms: $*" >&2
    exit 1
}

need() {
    for program; do
        command -v "$program" >/dev/null || fail "needs $program: see docs/platforms.md"
    done
}

# Tools

tools() {
    if [[ ! -x $kept/tools/bin/uv ]]; then
        python3 -m venv "$kept/tools"
        "$kept/tools/bin/pip" install -q uv
    fi
    PATH=$kept/tools/bin:$PATH
    if (($#)); then uv pip install -q --python "$kept/tools" "$@"; fi
}

# libraries_for PLATFORM FOLDER: what mmfast and its tests import, built for another platform.
libraries_for() {
    uv pip install -q --python "$kept/tools" --python-platform "$1" --python-version 3.11 \
        --only-binary :all: --target "$2" -r "$checkout/pyproject.toml" "${TEST_TOOLS[@]}"
}

fetch_arm64_python() {
    local root=$kept/arm64 state=$scratch/apt
    if [[ ! -d $root ]]; then
        mkdir -p "$state"/{lists,archives}/partial "$state/root"
        touch "$state/status"
        local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
            -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state"
            -o APT::Sandbox::User="$(id -un)")
        "${apt[@]}" update
        "${apt[@]}" install --download-only --no-install-recommends \
            python3.11 libpython3.11-dev libstdc++6
        for archive in "$state"/archives/*.deb; do dpkg -x "$archive" "$state/root"; done
        mv "$state/root" "$root"
    fi
    libraries_for aarch64-manylinux_2_28 "$kept/arm64-libraries"
}

fetch_windows_python() {
    if [[ ! -f $kept/windows/python.exe ]]; then
        micromamba create -q -y -p "$kept/windows" --platform win-64 -c conda-forge python=3.11
    fi
    libraries_for x86_64-pc-windows-msvc "$kept/windows-libraries"
}

fetch_free_threaded_python() {
    if [[ ! -x $kept/free-threaded/bin/python ]]; then
        micromamba create -q -y -p "$kept/free-threaded" -c conda-forge python-freethreading=3.14
    fi
}

# Builds

build_package() {
    tools
    rm -rf "$kept/dist" "$kept/wheelhouse" "$source" "$variants"
    uv build -q --python "$kept/tools" --sdist -o "$kept/dist" "$checkout"
    mkdir "$source"
    tar -xf "$kept"/dist/*.tar.gz -C "$source" --strip-components 1
    # Python's own link flags can leave a path of the building machine in the modules.
    LDSHARED="${CC:-cc} -shared -s" \
        uv build -q --python "$kept/tools" --wheel -o "$kept/dist" "$source"
}

# Every later stage starts from the last package built, so Cython runs once.
packaged() {
    tools
    compgen -G "$kept/dist/*.whl" >/dev/null || build_package
}

repaired() {
    packaged
    if ! compgen -G "$kept/wheelhouse/*.whl" >/dev/null; then
        tools auditwheel patchelf
        auditwheel repair --plat manylinux_2_28_x86_64 -w "$kept/wheelhouse" "$kept"/dist/*.whl
    fi
}

# The C that Cython wrote, without the sources that it copies beside it.
translated() {
    find "$source/build/cython" -name "*.c" -not -path "*/simd/*"
}

# compile_modules NAME SUFFIX COMPILER FLAG...: the package, compiled anew, in $variants/NAME.
compile_modules() {
    local folder=$variants/$1 suffix=$2 core=$source/src/mmfast/_core modules
    mapfile -t modules < <(translated)
    if [[ ! -d $folder ]]; then
        python3 -m zipfile -e "$kept"/dist/*.whl "$folder"
        find "$folder" -name "*.so" -delete
    fi
    for file in "${modules[@]}"; do
        local module sources=("$file")
        module=$folder/${file#"$source"/build/cython/src/}
        module=${module%.c}$suffix
        if [[ $file == */kernels.c ]]; then sources+=("$core"/simd/*.c); fi
        if [[ ! -f $module ]]; then
            "$3" "${sources[@]}" "${@:4}" -shared -fPIC -DPy_LIMITED_API=0x030B0000 \
                -I"$core" -I"$core/simd" -o "module$suffix"
            mv "module$suffix" "$module"
        fi
    done
}

python_headers() {
    "${1:-python}" -c 'import sysconfig; print(sysconfig.get_path("include"))'
}

# Runs

# install PYTHON REQUIREMENT...: a new environment, $scratch/env.
install() {
    rm -rf env
    uv venv -q --python "$1" env
    uv pip install -q --python env "${@:2}"
}

copy_tests() {
    rm -rf tests
    cp -r "$source/tests" "$source/pyproject.toml" .
}

# exercise BACKENDS PYTHON...: the same work on every platform. No BACKENDS means any.
exercise() {
    local backends
    read -ra backends <<<"$1"
    copy_tests
    "${@:2}" "$source/scripts/check_install.py" "${backends[@]}"
    "${@:2}" -m pytest "${BACKEND_TESTS[@]}" -k "${SELECTION//$'\n'/ }"
}

# emulate BACKENDS PYTHON EMULATOR...
emulate() {
    # Python starts its subprocesses through sys.executable, which -0 points back at the emulator.
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' \
        "$(printf '%q ' "${@:3}" -0 "$scratch/env/bin/emulated" "$2")" >env/bin/emulated
    chmod +x env/bin/emulated
    # The naive twins of the rest take minutes here. These reach every kernel.
    SELECTION="same_work or ragged or every_size or (runs_of and (2-13 or 3-6-standard))
        or 4-6-16 or 9-3-70 or 16-2-90 or more_outcomes
        or naive-5 or naive-16 or per-peg-5 or per-peg-12 or (two_scans and -0)" \
        exercise "$1" env/bin/emulated
}

# sanitize SANITIZERS RUNTIME TESTS...
sanitize() {
    need gcc
    packaged
    install "$kept/tools" -r "$source/pyproject.toml" "${TEST_TOOLS[@]}"
    compile_modules "$1" .abi3.so gcc -O1 -g -I"$(python_headers)" \
        -fsanitize="$1" -fno-sanitize-recover=all -fno-omit-frame-pointer
    copy_tests
    # Address randomisation is off because these runtimes can clash with a recent kernel's.
    setarch -R env PYTHONPATH="$variants/$1" LD_PRELOAD="$(gcc -print-file-name="$2")" \
        env/bin/python -m pytest --capture=sys "${@:3}"
}

# Stages

stage_package() {
    build_package
    tools abi3audit
    abi3audit --strict "$kept"/dist/*.whl
    install "$kept/tools" "$kept"/dist/*.whl
    env/bin/mmfast --version
    env/bin/python "$checkout/scripts/check_install.py"
}

stage_manylinux() {
    repaired
    for version in ${PYTHONS:-python3.11 python3.12 python3.13 python3.14}; do
        install "$version" "$kept"/wheelhouse/*.whl "${TEST_TOOLS[@]}"
        exercise "" env/bin/python
    done
}

stage_free-threaded() {
    need micromamba
    packaged
    fetch_free_threaded_python
    local python=$kept/free-threaded/bin/python
    uv build -q --python "$python" --wheel -o "$kept/dist/free-threaded" "$source"
    install "$python" "$kept"/dist/free-threaded/*-cp314t-*.whl "${TEST_TOOLS[@]}"
    # PYTHON_GIL=0 would hide a module that turns the GIL back on, which these check for.
    unset PYTHON_GIL
    exercise "" env/bin/python
    env/bin/python -m pytest tests/test_{threads,search,heuristics,simulation}.py
}

stage_musl() {
    need musl-gcc
    [[ -x ${MUSL_PYTHON:-} ]] || fail "needs MUSL_PYTHON: see docs/platforms.md"
    packaged
    libraries_for x86_64-unknown-linux-musl "$kept/musl-libraries"
    CC=musl-gcc LDSHARED="musl-gcc -shared -s" \
        CFLAGS="-DNDEBUG -I$(python_headers "$MUSL_PYTHON")" \
        _PYTHON_HOST_PLATFORM=musllinux_1_2-x86_64 \
        uv build -q --python "$kept/tools" --wheel -o "$kept/dist/musl" "$source"
    rm -rf env
    python3 -m zipfile -e "$kept"/dist/musl/*.whl env/site
    export PYTHONPATH=$scratch/env/site:$kept/musl-libraries
    exercise "" "$MUSL_PYTHON"
    "$MUSL_PYTHON" -m pytest tests/test_threads.py
}

stage_lowest() {
    packaged
    python - "$source/pyproject.toml" >builders.txt <<'END'
import sys, tomllib
with open(sys.argv[1], "rb") as file:
    print(*tomllib.load(file)["build-system"]["requires"], sep="\n")
END
    install "$kept/tools" --resolution lowest-direct --only-binary :all: \
        -r "$source/pyproject.toml" --extra dask --extra plot --extra web -r builders.txt
    uv pip list -q --python env
    uv pip install -q --python env --no-deps --no-build-isolation "$kept"/dist/*.tar.gz
    uv pip install -q --python env "${TEST_TOOLS[@]}" httpx jsonschema pexpect pyte
    exercise "" env/bin/python
    # The tests that reach a library: h5py, the extras, and those of text and the terminal.
    env/bin/python -m pytest -rs \
        tests/test_{files,touched_files,matrices,api,server,cluster,simulation,text_files,word_lists,display}.py
}

stage_old-x86() {
    need qemu-x86_64
    unset OPENBLAS_CORETYPE # which would hold NumPy to the real processor
    repaired
    install "$kept/tools" "$kept"/wheelhouse/*.whl "${TEST_TOOLS[@]}"
    emulate portable "$(realpath env/bin/python)" qemu-x86_64 -cpu Nehalem
    qemu-x86_64 -cpu Haswell env/bin/python -m mmfast --version 2>/dev/null | grep "avx2" ||
        fail "a processor with AVX2 and no AVX-512 must get the back end avx2"
}

stage_aarch64() {
    need qemu-aarch64 aarch64-linux-gnu-gcc apt-get dpkg
    packaged
    fetch_arm64_python
    local root=$kept/arm64
    CC=aarch64-linux-gnu-gcc LDSHARED="aarch64-linux-gnu-gcc -shared -s" \
        CFLAGS="-DNDEBUG -I$root/usr/include/python3.11 -idirafter $root/usr/include" \
        _PYTHON_HOST_PLATFORM=linux-aarch64 \
        uv build -q --python "$kept/tools" --wheel -o "$kept/dist/aarch64" "$source"
    rm -rf env
    mkdir -p env/bin
    python3 -m zipfile -e "$kept"/dist/aarch64/*.whl env/site
    PYTHONHOME=$root/usr PYTHONPATH=$scratch/env/site:$kept/arm64-libraries \
        emulate "neon portable" "$root/usr/bin/python3.11" qemu-aarch64 -L "$root"
}

stage_windows() {
    need wine x86_64-w64-mingw32-gcc micromamba
    packaged
    fetch_windows_python
    # GCC does not align the Windows stack for the AVX2 registers that it spills.
    compile_modules windows .pyd x86_64-w64-mingw32-gcc -O3 -DMS_WIN64 -DNDEBUG \
        -Wa,-muse-unaligned-vector-move -I"$kept/windows/include" -L"$kept/windows/libs" -lpython3
    export WINEPREFIX=$kept/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b"
    # Python under wine needs its three streams to be pipes.
    true | WINEPATH="Z:$kept/windows/Library/bin" \
        PYTHONPATH="Z:$variants/windows;Z:$kept/windows-libraries" \
        exercise "" wine "$kept/windows/python.exe" 2>&1 | cat
}

stage_cross-compile() {
    packaged
    tools ziglang
    fetch_windows_python
    local core=$source/src/mmfast/_core modules
    mapfile -t modules < <(translated)
    for target in {aarch64,x86_64}-macos aarch64-windows-gnu {aarch64,x86_64}-linux-musl; do
        local headers
        headers=$(python_headers)
        if [[ $target == *windows* ]]; then headers=$kept/windows/include; fi
        for file in "$core"/simd/*.c "${modules[@]}"; do
            python -m ziglang cc -target "$target" -c -O0 -g0 -fno-sanitize=undefined -Werror=vla \
                -DPy_LIMITED_API=0x030B0000 -I"$headers" -I"$core" -I"$core/simd" "$file" -o unit.o
        done
        echo "compiled for $target"
    done
}

stage_asan() {
    # Python leaves memory to the end of the process on purpose.
    PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0:malloc_context_size=2 \
        UBSAN_OPTIONS=print_stacktrace=1 \
        sanitize address,undefined libasan.so \
        tests/test_{kernels,search,multiset_scan,any_rule_search,heuristics,feedback_rules}.py
}

stage_tsan() {
    TSAN_OPTIONS=halt_on_error=1 OPENBLAS_NUM_THREADS=1 \
        sanitize thread libtsan.so tests/test_search.py -k "threads or sub_problems"
}

stage_workflows() {
    need actionlint
    tools cibuildwheel
    actionlint "$checkout"/.github/workflows/*.yml
    local targets=(linux:x86_64 linux:aarch64 macos:x86_64 macos:arm64 windows:AMD64 windows:ARM64)
    for target in "${targets[@]}"; do
        (cd "$checkout" && cibuildwheel --print-build-identifiers \
            --platform "${target%:*}" --archs "${target#*:}")
    done | tee identifiers.txt
    (($(wc -l <identifiers.txt) == 16)) || fail "there must be two wheels for each of 8 platforms"
}

stage_sanitizers() {
    (stage_asan)
    (stage_tsan)
}

main() {
    (($#)) || set -- "${STAGES[@]}"
    for stage; do
        declare -F "stage_$stage" >/dev/null || fail "$stage is not one of: ${STAGES[*]} sanitizers"
    done
    for stage; do
        echo "== $stage"
        ("stage_$stage")
    done
    echo "passed: $*"
}

main "$@"
