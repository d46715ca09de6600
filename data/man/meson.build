man_dir = get_option('mandir') / 'man1'
man_pages = {}

# A cross build cannot ask the program for its options.
if meson.can_run_host_binaries()
  cli_page = custom_target(
    input: 'tracelane-cli.1.in',
    output: '@BASENAME@',
    command: [find_program('add-commands'), '@INPUT@', cli],
    capture: true,
    install: true,
    install_dir: man_dir,
  )
  man_pages += {'tracelane-cli': cli_page}
endif

if get_option('gui')
  install_man('tracelane.1')
  man_pages += {'tracelane': files('tracelane.1')}
endif
