formats += {
  'id': 'taskflow',
  'sources': files(
    'tf-chrome-levels.c',
    'tf-chrome.c',
    'tf-guess.c',
    'tf-json-probe.c',
    'tf-json.c',
    'tf-legacy.c',
    'tf-profile-json.c',
    'tf-reader.c',
    'tf-repair.c',
    'tf-sink.c',
    'tf-stream.c',
    'tf-tfpx.c',
    'tf-types.c',
  ),
  'dependencies': [dependency('yajl', include_type: 'system')],
}
