# Linked into each reader that needs it. Like them, it uses only <tracelane/reader.h> and GLib.
reader_common_dep = declare_dependency(
  link_with: static_library('reader-common', 'tl-columns.c', 'tl-lines.c',
    include_directories: [model_inc, readers_inc],
    dependencies: gio_dep,
    pic: true,
  ),
  include_directories: include_directories('.'),
)
