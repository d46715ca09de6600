benchmark_program = executable('tracelane-benchmark',
  'bench-extremes.c',
  'bench-frame.c',
  'bench-shapes.c',
  'bench-large.c',
  'bench-measure.c',
  'bench-paraver.c',
  'bench-report.c',
  'bench-skew.c',
  'bench-taskflow.c',
  'main.c',
  dependencies: [analysis_dep, host_dep, render_dep],
)

# Not test_env, whose debugging aids slow down allocation.
benchmark('speed', benchmark_program,
  args: ['--cli', cli, '--shared', meson.project_source_root() / get_option('shared_dir')],
  env: {
    'LC_ALL': 'C.UTF-8',
    'MALLOC_PERTURB_': '0',
    'TRACELANE_READER_PATH': meson.project_build_root() / 'src' / 'readers',
  },
  depends: reader_modules,
  timeout: 0,
  verbose: true,
)
