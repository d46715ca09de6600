# Each script serves both programs, and asks their --help what there is to complete.
foreach program : programs
  install_data('tracelane.bash', rename: program, install_dir: datadir / 'bash-completion/completions')
  install_data('tracelane.fish', rename: program + '.fish', install_dir: datadir / 'fish/vendor_completions.d')
endforeach
install_data('tracelane.zsh', rename: '_tracelane', install_dir: datadir / 'zsh/site-functions')
