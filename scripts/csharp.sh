# shellcheck shell=bash
# Builds the C# binding, and tests it under Mono against the C library and the `retick` command.
source scripts/lib/common.sh

OUT=build/csharp
BINDING='-recurse:bindings/csharp/Runtime/*.cs'

compile_csharp() {
    quietly mcs -langversion:7.2 -unsafe -optimize -debug -warn:4 -warnaserror "$@"
}

# The C# blocks of the manual, as one file.
manual_code() {
    awk '/^```/ { inside = ($0 == "```csharp"); next } inside' docs/csharp.md
}

need_to_build mono-mcs mono-runtime
say "Building the C library"
configure build
mapfile -t libraries < <(ninja -C build -t targets all | grep -o '^packaging/libretick[^/:]*\.so[.0-9]*:' | tr -d :)
compile build tools/retick "${libraries[@]}"

say "Building the binding"
mkdir -p "$OUT"
cc -O2 -shared -fPIC -Wall -Wextra -Werror -Ifixed/include tests/csharp/reference.c \
    -Lbuild/packaging -lretick -llibfixmath -o "$OUT/libreference.so"
compile_csharp -target:library "$BINDING" -doc:"$OUT/Retick.xml" -out:"$OUT/Retick.dll"
for platform in UNITY_IOS UNITY_WEBGL; do
    compile_csharp -target:library "$BINDING" tests/csharp/Engines/Unity.cs \
        -define:"UNITY_5_3_OR_NEWER;$platform" -out:"$OUT/Retick.$platform.dll"
done
manual_code >"$OUT/Manual.cs"
compile_csharp -target:library "$OUT/Manual.cs" -r:"$OUT/Retick.UNITY_IOS.dll" -out:"$OUT/Manual.dll"
compile_csharp bindings/csharp/Samples~/Duel/Duel.cs -r:"$OUT/Retick.dll" -out:"$OUT/Duel.exe"
compile_csharp tests/csharp/*.cs tests/csharp/Support/*.cs -r:"$OUT/Retick.dll" \
    -out:"$OUT/Retick.Tests.exe"

say "Testing it"
export LD_LIBRARY_PATH=$PWD/build/packaging:$PWD/$OUT
quietly mono "$OUT/Duel.exe"
mono --debug "$OUT/Retick.Tests.exe" "$@"
