#!/usr/bin/env bash
# Runs a Windows Python on this checkout, under Wine. Its arguments go to python.exe:
#
#   tools/wine.sh -m pytest -q tests/storage
#   tools/wine.sh -m holecards --plain play
#
# It needs x86-64 Linux with uv, micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
# The first run builds about 1 GB in HOLECARDS_WINE; delete that folder when the dependencies change.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
folder=${HOLECARDS_WINE:-${TMPDIR:-/tmp}/holecards-wine}

export WINEPREFIX=$folder/prefix WINEARCH=win64 WINEDEBUG=-all
# No .NET and no browser. The C runtime is Microsoft's, since Wine's gives a refused lock no errno.
export WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b'

# Wine leaves permissions to Linux, which lets root through. Some tests must be refused.
wine() {
    if [ "$(id -u)" = 0 ]; then
        setpriv --bounding-set=-dac_override,-dac_read_search wine "$@"
    else
        command wine "$@"
    fi
}

install_python() {
    micromamba create --quiet --yes --root-prefix "$folder/cache" --prefix "$folder/python" \
        --platform win-64 --channel conda-forge python=3.11
    uv pip install --quiet --no-cache --only-binary :all: \
        --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
        --target "$folder/python/Lib/site-packages" -r "$checkout/pyproject.toml" --extra dev
    rm -rf "$folder/cache"
}

install_windows() {
    wine wineboot --init
    wine winecfg -v win10
    # Pydantic gets random bytes from a library that Wine 8 lacks. This one forwards to its forerunner.
    cd "$folder"
    printf '%s\n' 'LIBRARY bcryptprimitives.dll' EXPORTS \
        'ProcessPrng = advapi32.SystemFunction036' >forward.def
    x86_64-w64-mingw32-as /dev/null -o forward.o
    x86_64-w64-mingw32-ld --shared --entry 0 forward.o forward.def \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    # Players use a venv, whose python.exe is a launcher that starts the real one as its child.
    wine python/python.exe -m venv --system-site-packages --without-pip venv < <(:) 2>&1 | cat
}

if [ ! -e "$folder/installed" ]; then
    mkdir -p "$folder"
    (install_python; install_windows) </dev/null >&2
    touch "$folder/installed"
fi

export PYTHONPATH=Z:$checkout PYTHONPYCACHEPREFIX=Z:$folder/pycache PYTEST_ADDOPTS='-p no:cacheprovider'
export HOLECARDS_HOME=Z:${HOLECARDS_HOME:-$folder/home}
unset PYTHONDONTWRITEBYTECODE
if [ -t 0 ] && [ -t 1 ]; then
    wine "$folder/venv/Scripts/python.exe" "$@"
else
    # Under Wine, Python does not start on a stream that is a plain file, so each gets a pipe.
    wine "$folder/venv/Scripts/python.exe" "$@" < <(cat) 2>&1 | cat
fi
