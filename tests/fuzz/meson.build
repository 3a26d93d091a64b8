# With libFuzzer these are the fuzzers that tools/fuzz runs. Without it they only replay.
have_libfuzzer = get_option('b_sanitize') != 'none' and cc.get_id() == 'clang'

foreach target : ['frame', 'log', 'npy', 'spec', 'tensor', 'tflite']
  fuzzer = executable('fuzz_' + target, target + '.c', have_libfuzzer ? [] : 'replay.c',
    dependencies: cli_dep,
    link_args: have_libfuzzer ? '-fsanitize=fuzzer' : [],
  )
  test('corpus_' + target, find_program('replay'),
    args: [fuzzer, meson.current_source_dir() / 'corpus' / target],
    env: test_env,
    timeout: 300,
  )
endforeach
