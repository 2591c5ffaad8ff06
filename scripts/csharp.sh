# shellcheck shell=bash
# Builds the C# binding, and tests it on Mono, which Unity uses, and on .NET, which Godot uses. The
# tests compare it with the C library and the `retick` command.
source scripts/lib/common.sh

OUT=build/csharp
BINDING='-recurse:bindings/csharp/Runtime/*.cs'
DOTNET_OUT=$OUT/dotnet/bin/Retick.Tests/release
# Where the system has no libfixmath, Meson has fetched it and built it in these folders.
FIXMATH=(-isystem subprojects/libfixmath -Lbuild/subprojects/libfixmath -llibfixmath)

# No telemetry, no greeting, and no need of ICU.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false

compile_csharp() {
    quietly mcs -langversion:7.2 -unsafe -optimize -debug -warn:4 -warnaserror "$@"
}

# The C# blocks of the manual, as one file.
manual_code() {
    awk '/^```/ { inside = ($0 == "```csharp"); next } inside' docs/csharp.md
}

# The libraries are copied without their version numbers, as a game ships them.
build_c() {
    configure build -Ddefault_library=both
    compile build tools/retick
    quietly meson compile -C build packaging/retick{,-enet,-secure,-webrtc}:shared_library
    mkdir -p "$OUT"
    cp build/packaging/libretick{,-enet,-secure,-webrtc}"$SHARED" "$OUT"
    cc -O2 -shared -fPIC -Wall -Wextra -Werror -Ifixed/include tests/csharp/reference.c \
        -Lbuild/packaging -Wl,-rpath,"$PWD/build/packaging" -lretick "${FIXMATH[@]}" \
        -o "$OUT/libreference$SHARED"
}

build_for_mono() {
    local platform
    compile_csharp -target:library "$BINDING" -doc:"$OUT/Retick.xml" -out:"$OUT/Retick.dll"
    for platform in UNITY_IOS UNITY_WEBGL; do
        compile_csharp -target:library "$BINDING" tests/csharp/Engines/Unity.cs \
            -define:"UNITY_5_3_OR_NEWER;$platform" -out:"$OUT/Retick.$platform.dll"
    done
    manual_code >"$OUT/Manual.cs"
    compile_csharp -target:library "$OUT/Manual.cs" -r:"$OUT/Retick.UNITY_IOS.dll" \
        -out:"$OUT/Manual.dll"
    compile_csharp bindings/csharp/Samples~/Duel/Duel.cs -r:"$OUT/Retick.dll" -out:"$OUT/Duel.exe"
    compile_csharp tests/csharp/*.cs tests/csharp/Support/*.cs -r:"$OUT/Retick.dll" \
        -out:"$OUT/Retick.Tests.exe"
}

# The projects use no NuGet package, so a local folder stands in for the registry.
build_for_dotnet() {
    local project
    for project in bindings/csharp/Retick.csproj tests/csharp/Retick.Tests.csproj; do
        quietly "$dotnet" build $project --configuration Release -warnaserror \
            --artifacts-path "$OUT/dotnet" --source "$PWD/$OUT" --disable-build-servers
    done
    cp "$OUT"/*"$SHARED" "$DOTNET_OUT"
}

need_to_build "${WEBRTC_PACKAGES[@]}" mono-mcs mono-runtime
dotnet=$(from_conda dotnet-sdk=8 lib/dotnet/dotnet)

say "Building the C library"
build_c
say "Building the binding"
build_for_mono
build_for_dotnet

status=0
say "Testing it on Mono"
quietly mono "$OUT/Duel.exe" || status=1
mono --debug "$OUT/Retick.Tests.exe" "$@" || status=1
say "Testing it on .NET"
"$dotnet" "$DOTNET_OUT/Retick.Tests.dll" "$@" || status=1
exit "$status"
