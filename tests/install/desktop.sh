# shellcheck shell=bash
# What is asked of an installed Tracelane, by Flatpak or not. For scripts under on-own-display.

app_id=io.github.tracelane.Tracelane
top=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # for those that source this file
samples=("$top/data/samples/taskflow-mixed.tfp" "$top/tests/install/ring.prv")

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Usage: expect PATTERN...    Standard input must match them all.
expect() {
  local text pattern

  text=$(cat)
  for pattern in "$@"; do
    grep -q -- "$pattern" <<<"$text" || fail "no match for $pattern in: $text"
  done
}

# Reads "readers --json", which must list each format of the source.
expect_readers() {
  local patterns

  mapfile -t patterns < <(sed -n "/^formats/,\$s/^subdir('\(.*\)')/\"id\" *: *\"\1\"/p" "$top/src/readers/meson.build")
  ((${#patterns[@]} > 0)) || fail "the source seems to have no readers"
  expect "${patterns[@]}"
}

# Prints the id of the window that shows a file. A window takes that title once it has read it.
wait_for_trace() {
  local end=$((SECONDS + 60))

  # Not with --sync, which gives up if any window goes away while it is looking.
  until xdotool search --onlyvisible --limit 1 --name "^$1\$" 2>/dev/null; do
    ((SECONDS < end)) || fail "no window shows $1"
    sleep 0.2
  done
}

# Writes in the current folder, and leaves a window open.
expect_saved_view_opens() {
  cp "$top/data/samples/taskflow-mixed.tfp" viewed.tfp
  echo '{ "tracelane-view": 1, "trace": "viewed.tfp" }' >saved.tlview
  gio open saved.tlview
  wait_for_trace viewed.tfp >/dev/null
}

quit_app() {
  gapplication action "$app_id" quit
  while gdbus call --session --dest org.freedesktop.DBus --object-path / \
    --method org.freedesktop.DBus.NameHasOwner "$app_id" | grep -q true; do
    sleep 0.1
  done
}

# The hardest case: the only other handler is an editor that names no type but text/plain, is
# nobody's chosen default, and is installed in the folder that counts least.
expect_polite_handler() {
  local type system=$HOME/system

  mkdir -p "$system/applications"
  ln -s /usr/share/mime "$system"
  printf '%s\n' '[Desktop Entry]' Type=Application Name=Editor 'Exec=true %F' 'MimeType=text/plain;' \
    >"$system/applications/zz-editor.desktop"
  update-desktop-database "$system/applications"
  local -x XDG_DATA_DIRS=${XDG_DATA_DIRS%%:*}:$system

  for type in application/json text/x-log text/csv text/plain; do
    gio mime "$type" | expect '^Default .*: zz-editor.desktop' "^\s$app_id.desktop"
  done
  for type in taskflow-profile paraver-trace compressed-paraver-trace tracelane-view; do
    gio mime "application/x-$type" | expect "^Default .*: $app_id.desktop"
  done
}
