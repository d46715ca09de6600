# shellcheck shell=bash
# Packages and builds, for the scripts that source this file.

source_dir=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# Prints the Debian packages of one set.
list_packages() {
  case $1 in
    build)
      echo gcc libc6-dev meson ninja-build pkg-config gettext libglib2.0-dev libgtk-4-dev \
        libadwaita-1-dev libjson-glib-dev libyajl-dev libarchive-dev libxml2-dev libxml2-utils \
        libcairo2-dev libpango1.0-dev adwaita-icon-theme librsvg2-common fonts-dejavu-core \
        shared-mime-info desktop-file-utils gtk-update-icon-cache
      ;;
    test)
      echo xvfb xauth xdotool dbus poppler-utils python3 locales-all appstream groff-base \
        libglib2.0-bin
      ;;
    lint) echo clang-format clang-tidy shellcheck ;;
    shells) echo fish zsh ;;
    dist) echo git xz-utils ;;
    flatpak) echo flatpak flatpak-builder elfutils patch ca-certificates ;;
    stand-in) echo bubblewrap ostree imagemagick desktop-file-utils shared-mime-info ;;
  esac
}

# Prints what a set needs on any system: programs, and libraries as pkg-config names them.
list_requirements() {
  case $1 in
    build)
      echo "${CC:-cc}" meson ninja pkg-config msgfmt xmllint gio-2.0.pc gtk4.pc libadwaita-1.pc \
        json-glib-1.0.pc yajl.pc libarchive.pc libxml-2.0.pc pangocairo.pc update-desktop-database \
        update-mime-database
      ;;
    test) echo Xvfb xauth xdotool dbus-run-session pdfinfo python3 appstreamcli groff gio ;;
    lint) echo clang-format clang-tidy shellcheck ;;
    shells) echo fish zsh ;;
    dist) echo git xz ;;
    flatpak) echo flatpak flatpak-builder eu-strip patch ;;
    stand-in) echo apt-get bwrap ostree import ;;
  esac
}

# Prints the installed packages, and the names that they provide: a package that a newer release
# has renamed, such as pkg-config, lives on as one of those.
list_installed() {
  dpkg-query --show --showformat='${db:Status-Status} ${Package},${Provides}\n' |
    sed -n 's/ *([^)]*)//g; s/^installed //p' | tr -s ', ' '\n'
}

install_packages() {
  local installed set package missing=() as_root=()

  installed=$(list_installed)
  for set in "$@"; do
    for package in $(list_packages "$set"); do
      grep -qxF -- "$package" <<<"$installed" || missing+=("$package")
    done
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Some packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  # One unreachable source fails the update, though the packages may well come from another.
  "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists at hand." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

check_requirements() {
  local set name missing=()

  for set in "$@"; do
    for name in $(list_requirements "$set"); do
      case $name in
        *.pc) pkg-config --exists "${name%.pc}" 2>/dev/null || missing+=("${name%.pc} (headers)") ;;
        *) command -v "$name" >/dev/null || missing+=("$name") ;;
      esac
    done
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Install these with your system's package manager, then run this again:" >&2
  printf '  %s\n' "${missing[@]}" >&2
  return 1
}

# Usage: ensure_packages SET...
ensure_packages() {
  if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_packages "$@"
  else
    check_requirements "$@"
  fi
}

# Usage: configure BUILD_DIR [MESON_OPTION...]
configure() {
  local build_dir=$1
  shift

  if [[ ! -f $build_dir/build.ninja ]]; then
    meson setup "$@" "$build_dir" "$source_dir"
  elif (($# > 0)); then
    meson configure "$@" "$build_dir"
  fi
}

# Usage: configure_sanitized BUILD_DIR SANITIZERS
configure_sanitized() {
  # A report needs only line numbers, which are quicker to make than all that a debugger needs.
  configure "$1" -Db_sanitize="$2" -Db_lundef=false -Doptimization=1 -Ddebug=false -Dc_args=-g1
}

# Runs the tests of a configured build, and ends with their count. Arguments after the first go to
# "meson test".
run_tests() {
  local build_dir=$1 status=0
  shift

  meson compile -C "$build_dir" || return
  rm -f "$build_dir/meson-logs/testlog.txt"
  meson test -C "$build_dir" --print-errorlogs "$@" || status=$?
  awk -F ': +' '
    /^(Ok|Expected Fail|Fail|Unexpected Pass|Skipped|Timeout): +[0-9]+ *$/ { n[$1] = $2 }
    END {
      printf "%d passed, %d failed, %d skipped\n", n["Ok"] + n["Expected Fail"],
        n["Fail"] + n["Unexpected Pass"] + n["Timeout"], n["Skipped"]
    }' "$build_dir/meson-logs/testlog.txt"
  return "$status"
}
