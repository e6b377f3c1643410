#!/usr/bin/env bash
# Build DIRECTORY/micropython with a board's 32-bit words and floats, from Debian's source package.
# Also build DIRECTORY/circuitpython-stand-in, which has the limits of CircuitPython.
# Usage, as root on Debian for x86-64: bash build_board_python.sh DIRECTORY
set -euo pipefail
mkdir -p "$1/apt/lists/partial"
cd "$1"
export DEBIAN_FRONTEND=noninteractive
apt-get -qq update
apt-get -qq install -y --no-install-recommends gcc-multilib make dpkg-dev pkg-config >/dev/null

# The source comes from Debian 13, through package lists of our own that leave the system's alone.
archive=$(apt-get indextargets --format '$(REPO_URI)' | awk '/\/debian\/$/ && !seen++')
echo "deb-src $archive trixie main" >apt/sources.list
for action in update "source micropython"; do
  apt-get -qq -o APT::Sandbox::User=root -o Dir::Cache="$PWD/apt" -o Dir::State::Lists="$PWD/apt/lists" \
    -o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts=- $action >/dev/null
done

# SSE rounds each result to 32 bits, as a board does. The x87 unit would keep 80.
flags="-m32 -msse2 -mfpmath=sse -DMICROPY_FLOAT_IMPL=MICROPY_FLOAT_IMPL_FLOAT -Wno-error"
unneeded=(MICROPY_PY_{BTREE,FFI,SOCKET,SSL,THREAD}=0 MICROPY_SSL_MBEDTLS=0 MICROPY_VFS_{FAT,LFS1,LFS2}=0)
port=$(echo micropython-*/ports/unix)
build() {
  make -s -j"$(nproc)" -C "$port" BUILD="build-$1" CFLAGS_EXTRA="$flags $2" LDFLAGS_EXTRA=-m32 \
    FROZEN_MANIFEST= "${unneeded[@]}" >/dev/null
  cp "$port/build-$1/micropython" "$1"
}
build micropython ""

edit() {
  cp "$2" before
  sed -i "$1" "$2"
  if cmp -s before "$2"; then echo "$2 has nothing to match $1" >&2 && exit 1; fi
}
# CircuitPython 9 has a call stack of 1,536 bytes, which is 384 words. Version 10 has more.
edit 's/pystack\[1024\]/pystack[384]/' "$port/main.c"
# Its floats have 30 bits. When it reads one, it copies bits 2 and 3 into bits 0 and 1.
edit 's/#ifndef MICROPY_OBJ_REPR/#if 1/' "$port/mpconfigport.h"
edit '/- 0x80800000u\?) & ~3u\?};/a num.u |= (num.u >> 2) & 3;' "$port/../../py/obj.h"
# Its math module lacks log10, log2 and the other special functions.
build circuitpython-stand-in "-DMICROPY_ENABLE_PYSTACK=1 -DMICROPY_OBJ_REPR=MICROPY_OBJ_REPR_C \
  -DMICROPY_PY_MATH_SPECIAL_FUNCTIONS=0"
