# check-install builds the whole project anew, so .ci/run runs it rather than meson.

test('layer-rules', find_program('check-layer-rules'), suite: 'install')

check_help = find_program('check-help')
foreach name, page : man_pages
  program = name == 'tracelane' ? meson.project_build_root() / 'src' / 'app' / name : cli
  foreach kind : ['man', 'bash', 'zsh', 'fish']
    test('@0@-@1@'.format(name, kind), check_help, args: [program, kind, page], suite: 'install', env: test_env)
  endforeach
endforeach

if not get_option('gui')
  subdir_done()
endif

test('mime-types', find_program('check-mime'), args: mime_types, suite: 'install')

foreach name, command : {
  'desktop-file': ['desktop-file-validate', [desktop_file]],
  'metainfo': ['appstreamcli', ['validate', '--no-net', '--explain', metainfo]],
  'schema': ['glib-compile-schemas', ['--strict', '--dry-run', meson.project_source_root() / 'data']],
}
  validator = find_program(command[0], required: false, disabler: true)
  test(name, validator, args: command[1], suite: 'install')
endforeach
