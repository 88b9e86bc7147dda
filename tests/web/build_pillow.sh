#!/usr/bin/env bash
# Builds Pillow for the browser into the folder $1, from PyPI, Debian and conda-forge alone.
# It is for tests: it has PNG and fonts, and no JPEG or WebP. Users get Pyodide's own build.
set -euo pipefail
out=$(realpath "$1") version=12.3.0 tag=cp314-cp314-pyemscripten_2026_0_wasm32
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

micromamba create -qy -p "$work/em" -c conda-forge emscripten=4.0.9 python=3.14 >/dev/null &
compiler=$!
python -m pip download -q --no-deps --no-binary pillow "pillow==$version" &
pillow=$!
# Source packages are listed apart, so the machine's own apt is left as it is.
mkdir -p apt/{parts,lists/partial,cache}
cat /etc/apt/sources.list.d/{debian,ubuntu}.sources 2>/dev/null |
  sed 's/^Types: .*/Types: deb-src/' >apt/parts/source.sources || true
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/apt/parts"
  -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source --download-only freetype zlib >/dev/null
wait $pillow
mkdir freetype zlib pillow
tar xf freetype_*.orig.tar.?z -C freetype --strip-components 1
tar xf zlib_*.orig.tar.*z* -C zlib --strip-components 1
tar xf pillow-*.tar.gz -C pillow --strip-components 1 "pillow-$version/src"
wait $compiler
export PATH=$work/em/bin:$PATH CONDA_PREFIX=$work/em

# This machine's Python headers, made 32-bit.
cp -r em/include/python3.14 include
sed -i -E 's/(#define (SIZEOF_(LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)|ALIGNOF_(LONG|SIZE_T))) 8/\1 4/
  /HAVE_GCC_ASM_FOR_X|HAVE_GCC_UINT128_T|PY_HAVE_PERF_TRAMPOLINE/d' include/pyconfig.h
grep -E 'autofit|tt_driver|cff_driver|psaux|psnames|pshinter|sfnt|smooth_renderer|raster1' \
  freetype/include/freetype/config/ftmodule.h >include/modules.h

abi=(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
compile() {
  mkdir "o-$1"
  (cd "o-$1" && emcc -O2 -fPIC -w "${abi[@]}" -I"$work"/{include,zlib,freetype/include} -c "${@:2}")
}
echo 'int first;' >first.c && compile first "$work/first.c" 2>/dev/null # fills emcc's cache, once
src=$work/pillow/src ft=$work/freetype/src
(
  compile zlib "$work"/zlib/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c
  compile freetype -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB '-DFT_CONFIG_MODULES_H=<modules.h>' \
    "$ft"/base/ft{system,init,debug,base,bbox,glyph,bitmap,stroke,mm,synth}.c "$ft"/gzip/ftgzip.c \
    $(for part in autofit truetype cff psaux psnames pshinter sfnt smooth raster; do echo "$ft/$part/$part.c"; done)
  compile extras "$src"/_imaging{ft,math}.c
) &
libraries=$!
compile imaging -DHAVE_LIBZ "-DPILLOW_VERSION=\"$version\"" \
  "$src"/{_imaging,decode,encode,map,display,outline,path}.c "$src"/libImaging/*.c
wait $libraries

link() {
  emcc -O1 "${abi[@]}" -sSIDE_MODULE=2 "-sEXPORTED_FUNCTIONS=_PyInit_$1" "${@:2}" \
    -o "$src/PIL/$1.cpython-314-wasm32-emscripten.so"
}
link _imaging o-imaging/*.o o-zlib/*.o
link _imagingft o-extras/_imagingft.o o-imaging/Mode.o o-freetype/*.o o-zlib/*.o
link _imagingmath o-extras/_imagingmath.o
cd "$src" && python -m zipfile -c "$work/pillow.whl" PIL
mv "$work/pillow.whl" "$out/pillow-$version-$tag.whl"
