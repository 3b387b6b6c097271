# Sourced by the scripts beside it: moves to the checkout and offers `prepare_venv`.

CDPATH='' cd -- "$(dirname -- "$0")/.."

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

is_recent_python() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
  if [ -n "${PYTHON:-}" ]; then
    set -- "$PYTHON"
  else
    set -- python3 python3.14 python3.13 python3.12 python3.11 python
  fi
  for candidate; do
    if is_recent_python "$candidate"; then
      printf '%s\n' "$candidate"
      return
    fi
  done
  fail "Balcão needs Python 3.11 or newer, and none of these is: $*" \
    "Install it from https://www.python.org/downloads/, or set PYTHON to its path."
}

create_venv() {
  python=$(find_python)
  "$python" -c 'import ensurepip, venv' 2>/dev/null ||
    fail "$python cannot create virtual environments." \
      "On Debian and Ubuntu: sudo apt install python3-venv"
  echo "Creating .venv" >&2
  "$python" -m venv --clear .venv
}

# Installs each requirements file unless .venv holds an identical copy from the last install.
prepare_venv() {
  is_recent_python .venv/bin/python || create_venv
  for file; do
    [ -f ".venv/$file" ] && [ "$(cat "$file")" = "$(cat ".venv/$file")" ] && continue
    echo "Installing $file" >&2
    .venv/bin/python -c 'import pip' 2>/dev/null || .venv/bin/python -m ensurepip >&2
    .venv/bin/python -m pip install --quiet --disable-pip-version-check -r "$file" >&2 ||
      fail "Could not install $file. Mend the cause above and run this again."
    cp "$file" ".venv/$file"
  done
}
