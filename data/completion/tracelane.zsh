#compdef tracelane tracelane-cli
# Completes both programs from their --help.

local -a ask=(${~words[1]}) offers
local list='s/^  \(-[^-], \)\{0,1\}\(--[a-z0-9-]*\)[^ ]* */\2:/p'

if [[ $service == tracelane-cli ]] && ((CURRENT == 2)); then
  list='/^Commands:/,/^$/s/^  \([^ ][^ ]*\) */\1:/p'
elif [[ $PREFIX != -* ]] || compset -P '--*='; then
  _files
  return
elif [[ $service == tracelane-cli ]]; then
  ask+=($words[2])
fi

offers=(${(f)"$(LANGUAGE=C $ask --help 2>/dev/null | sed -n $list)"})
_describe argument offers
