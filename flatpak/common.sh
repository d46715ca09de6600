# shellcheck shell=bash
# What building and checking the Flatpak share.

# shellcheck source=build-aux/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../build-aux/common.sh"

app_id=io.github.tracelane.Tracelane

# Usage: read_manifest KEY    Prints the value of a key that the manifest has once.
read_manifest() {
  sed -n "s/^ *\"$1\": \"\([^\"]*\)\".*/\1/p" "$source_dir/flatpak/$app_id.json"
}

# Succeeds if the runtime and the SDK are installed, for the user or the system.
has_runtime() {
  local name

  for name in runtime sdk; do
    flatpak info "$(read_manifest $name)//$(read_manifest runtime-version)" &>/dev/null || return
  done
}

# Usage: build_manifest FOLDER ID [OPTION...]    Builds flatpak/ID.json into FOLDER/repo.
build_manifest() {
  mkdir -p "$1"
  flatpak-builder --user --force-clean --disable-rofiles-fuse --state-dir="$1/state" \
    --repo="$1/repo" "${@:3}" "$1/tree" "$source_dir/flatpak/$2.json"
}

install_bundle() {
  flatpak --user install --noninteractive --reinstall --bundle "$1"
}
