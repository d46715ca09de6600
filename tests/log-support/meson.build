log_support_dep = declare_dependency(
  link_with: static_library('log-support', 'log-support.c',
    dependencies: host_dep.partial_dependency(compile_args: true, includes: true),
  ),
  include_directories: include_directories('.'),
  dependencies: host_dep,
)
