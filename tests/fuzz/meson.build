fuzz_dep = declare_dependency(
  link_with: static_library('fuzz',
    'fuzz-analysis.c',
    'fuzz-files.c',
    'fuzz-look.c',
    'fuzz-targets.c',
    'fuzz-trace.c',
    'fuzz-view.c',
    dependencies: [
      analysis_dep.partial_dependency(compile_args: true, includes: true),
      host_dep.partial_dependency(compile_args: true, includes: true),
      render_dep.partial_dependency(compile_args: true, includes: true),
    ],
  ),
  dependencies: [analysis_dep, host_dep, render_dep],
)

if get_option('fuzzer')
  fuzzer = executable('tracelane-fuzzer', 'fuzzer.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: fuzz_dep,
  )
  alias_target('fuzzer', fuzzer, reader_modules)
endif

foreach name : ['limits', 'replay']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: fuzz_dep),
    suite: 'fuzz',
    env: test_env,
    protocol: 'tap',
    depends: reader_modules,
    timeout: 120,
  )
endforeach

test_cuts = executable('test-cuts', 'test-cuts.c', dependencies: fuzz_dep)
foreach name, args : {'cuts': [], 'cuts-of-corpus': [shared_dir / 'corpus']}
  test(name, test_cuts,
    args: args,
    suite: args.length() > 0 ? 'corpus' : 'fuzz',
    env: test_env,
    protocol: 'tap',
    depends: reader_modules,
    timeout: 120,
  )
endforeach
