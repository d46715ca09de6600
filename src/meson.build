subdir('model')
subdir('query')
subdir('analysis')
subdir('readers')
subdir('render')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
