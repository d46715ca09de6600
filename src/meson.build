subdir('model')
subdir('query')
subdir('readers')
subdir('render')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
