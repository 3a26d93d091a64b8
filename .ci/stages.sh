# shellcheck shell=bash
# shellcheck disable=SC2154 # .ci/run sets $root, $work and $counts.
# What CI checks. Each stage_NAME runs beside others, in build folders of its own.

karat=$root/build/cli/karat

# Each commit gets a suite of its own, which can be made again.
seed=$(git rev-list --count HEAD)

# digests COMMAND...: has it check the fresh suite, and prints a digest of each output.
digests() {
    local report status=0
    report=$(mktemp -p "$work")
    "$@" "$work/suite" --no-skips --json "$report" >&2 || status=$?
    /usr/bin/python3 .ci/results.py digests "$report" && return "$status"
}

same_bits() {
    digests "$@" | diff "$work/digests" -
}

build_and_generate() {
    build "$root/build" all -Dcli=enabled -Dtests=enabled -Dbenchmarks=enabled \
        -Dfirmware=enabled -Djni=enabled -Dopenmp=enabled
    "$karat" gen all --seed "$seed" --out "$work/suite"
    digests "$karat" check >"$work/digests"
}

# counting DIR COMMAND...: runs Meson's tests in DIR through the command.
counting() {
    local status=0 log=$1/meson-logs/testlog.json
    rm -f "$log"
    "${@:2}" || status=$?
    /usr/bin/python3 .ci/results.py counts "$log" >"$counts"
    return "$status"
}

stage_tests() {
    step "tools/test" counting build tools/test
}

# These are long, and mostly repeat on more cases what quicker tests run. stage_tests has them.
unsanitized=('boards/cortex_m[07]*' 'boards/*fpu*' 'boards/*clang*' boards/rv32 shared_models/cortex_m7
    'goldens/*_on_cortex_m' 'diagnosis_rate/*' 'diagnosis_care/gives_one_stray*' 'kinds/*'
    'gen_command/the_default_suite*' 'gen_command/the_shipped_suite*')

sanitized_tests() {
    local dir=$root/build/sanitizers
    CC=clang build "$dir" all -Dtests=enabled -Dfirmware=disabled -Djni=disabled -Db_lundef=false \
        -Db_sanitize=address,undefined -Doptimization=1 -Ddebug=false -Dc_args=-gline-tables-only
    cp build/cli/karat-runner-*.elf "$dir/cli"
    ln -sfn ../cortex-m4 "$dir/cortex-m4"
    CRITERION_TEST_PATTERN="!($(IFS='|' && echo "${unsanitized[*]}"))" \
        counting "$dir" meson test -C "$dir" --no-rebuild --print-errorlogs
}

stage_sanitizers() {
    step "the tests and the fuzzers' corpora under ASan and UBSan" sanitized_tests
}

# links_alone CROSS_FILE DIR: every object of the library, with nothing but libgcc.
links_alone() {
    local flags
    read -ra flags < <(sed -n "/^core = /{s/.*\[//; s/[]',]//g; p}" "tools/cross/$1.ini")
    arm-none-eabi-gcc "${flags[@]}" -nostdlib -Wl,--entry=karat_run -Wl,--whole-archive \
        "$2/lib/libkarat.a" -Wl,--no-whole-archive -lgcc -o "$work/${2##*/}.elf"
    arm-none-eabi-nm -g --defined-only "$2/lib/libkarat.a" |
        awk 'NF == 3 && $3 !~ /^karat_/ { print "lacks the prefix: " $3; bad = 1 } END { exit bad }'
}

# firmware BACKEND CROSS_FILE DIR
firmware() {
    links_alone "$2" "$3"
    same_bits "$karat" check --backend "$1" --firmware "$3/cli/device/runner/karat-runner.elf"
}

# firmware_variant CROSS_FILE NAME [MESON OPTION]...
firmware_variant() {
    cross_build "$1" "$root/build/$2" "${@:3}"
    firmware cortex-m4 "$1" "build/$2"
}

stage_cortex_m() {
    local core
    for core in cortex-m4 cortex-m7; do
        step "$core" firmware "$core" "$core" "build/$core"
    done
    step "cortex-m4 without an FPU" firmware_variant cortex-m4-soft cortex-m4-soft
    step "cortex-m4 at -Os" firmware_variant cortex-m4 cortex-m4-small -Doptimization=s -Ddebug=false
    step "cortex-m4 with clang" firmware_variant cortex-m4-clang cortex-m4-clang -Ddebug=false
}

# uses ISA COMMAND...: the same bits, from kernels of that instruction set.
uses() {
    "${@:2}" -v "$work/suite/fully_connected" | grep -c "$1"
    same_bits "${@:2}"
}

stage_isas() {
    step "portable" same_bits "$karat" check --backend portable
    step "one thread" same_bits "$karat" check --threads 1
    step "five threads" same_bits "$karat" check --threads 5
    [[ $(uname -m) == x86_64 ]] || return 0
    local pair
    for pair in avx2:avx2 avx512:avx512vl avx512vnni:avx512_vnni; do
        if grep -qw "${pair#*:}" /proc/cpuinfo; then
            step "${pair%:*}" uses "${pair%:*}" "$karat" check --max-isa "${pair%:*}"
        else
            echo "skip ${pair%:*}: this CPU lacks it"
        fi
    done
    step "a CPU without AVX" same_bits qemu-x86_64 -cpu qemu64 "$karat" check
}

arm64=(qemu-aarch64 -L /usr/aarch64-linux-gnu
    -E LD_LIBRARY_PATH="$root/build/arm64-libraries/usr/lib/aarch64-linux-gnu"
    "$root/build/aarch64/cli/karat")

neon() {
    .ci/arm64-libraries "$root/build/arm64-libraries"
    cross_build aarch64 "$root/build/aarch64" --cross-file "$root/build/arm64-libraries/cross.ini" \
        -Dcli=enabled -Ddebug=false
    uses neon "${arm64[@]}" check
}

# Without the longest cases, on which MPFR under QEMU takes minutes.
same_goldens() {
    local gen=(gen all --seed "$seed" --max-bytes 32K --count 25 --out)
    "$karat" "${gen[@]}" "$work/here"
    "${arm64[@]}" "${gen[@]}" "$work/arm64"
    diff -rq "$work/here" "$work/arm64"
}

stage_aarch64() {
    step "AArch64 and NEON" neon
    step "gen writes the same bytes on AArch64" same_goldens
    step "clang-tidy on NEON" tidy build/aarch64 lib/backends/neon
}

# The example of a subproject does the same with gcc.
clang_alone() {
    local dir=$root/build/clang
    PKG_CONFIG_LIBDIR=$work CC=clang build "$dir" all -Dopenmp=disabled -Djni=disabled -Ddebug=false
    readelf -d "$dir/lib/libkarat.so" | awk '/NEEDED/ && !/libc\.so/ { print; exit 1 }'
    same_bits env LD_PRELOAD="$dir/lib/libkarat.so" "$karat" check
}

stage_compilers() {
    step "the library with clang, without OpenMP or the command's dependencies" clang_alone
}

stage_install() {
    step "installed from a clone" tests/install/from clone
    step "installed from a tarball" tests/install/from tarball
}

# tidy BUILD PATH...: the C files under those paths, with that build's flags. The analyzer's
# default budget for a function would take longer than all the rest of CI.
tidy() {
    git ls-files -- "${@:2}" | grep '\.c$' |
        xargs -P "$(nproc)" -n 8 clang-tidy --quiet -p "$1" \
            --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=10000} \
            --extra-arg="-I$root/"{lib,cli,cli/device/harness,tests/library/cmsis_nn,.ci/tidy} 2>&1 |
        sed '/ warnings\? generated\.$/d'
}

firmware_sources=(lib/backends/armv7em lib/bindings/cmsis_nn cli/device/{qemu,runner}
    cli/compile/firmware tests/boards/{mps2,planted_run}.c tests/examples/bare_metal
    tests/{library,layers}/firmware cli/device/cmsis_nn)

tidy_firmware() {
    cross_build cortex-m4-clang "$root/build/cortex-m4-clang" -Ddebug=false
    tidy build/cortex-m4-clang "${firmware_sources[@]}"
}

stage_tidy() {
    step "clang-tidy" tidy build . :!lib/backends/neon "${firmware_sources[@]/#/:!}"
    step "clang-tidy on C++" clang-tidy --quiet tests/examples/*.cpp -- -Iinclude
    step "clang-tidy on Cortex-M" tidy_firmware
}

# scripts SUFFIXES INTERPRETER [PATH]...: the files with such a name or such a first line.
scripts() {
    git ls-files -- "${@:3}" | while read -r file; do
        if [[ $file =~ \.($1)$ ]] || head -n 1 "$file" | grep -qaE "^#!.*$2"; then
            echo "$file"
        fi
    done
}

format_check() {
    git ls-files '*.[ch]' '*.cpp' | xargs clang-format --dry-run --Werror
}

shell_check() {
    scripts 'sh|bash' 'sh$' | xargs shellcheck -x
}

# Debian 12 has no ruff, so it comes from conda-forge unless it is installed.
ruff_check() {
    PATH=$PATH:$root/build/ruff/bin
    command -v ruff || micromamba create -qy -p "$root/build/ruff" -c conda-forge ruff
    scripts py python | xargs ruff check --no-cache
}

mypy_check() {
    scripts py python . :!tests | xargs -n 1 mypy --strict --cache-dir "$work/mypy"
}

stage_lint() {
    step "includes go one way" /usr/bin/python3 .ci/structure.py includes
    step "no two files call each other" /usr/bin/python3 .ci/structure.py calls build
    step "the engines name no op" /usr/bin/python3 .ci/structure.py op-names
    step "clang-format" format_check
    step "shellcheck" shell_check
    step "ruff" ruff_check
    step "mypy" mypy_check
}
