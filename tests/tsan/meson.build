# Read before src, so that all that links to GLib finds glib-order.c's functions first.
gio_dep = declare_dependency(
  link_with: shared_library('glib-order', 'glib-order.c',
    dependencies: [gio_dep, dependency('dl')],
    c_args: '-fvisibility=default',
  ),
  dependencies: gio_dep,
)

test('order', executable('test-order', 'test-order.c', dependencies: gio_dep),
  suite: 'threads',
  protocol: 'tap',
)
