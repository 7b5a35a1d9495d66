# shellcheck shell=bash
# The Debian packages that each job needs, and the means to install those that are missing.

# Debian 12's unversioned Boost is too old for Boost.URL; later releases carry 1.83.
boost_packages() {
  local version=1.83
  if grep -q '^VERSION_CODENAME=bookworm' /etc/os-release; then version=1.81; fi
  echo "libboost$version-dev libboost-url$version-dev"
}

packages_for() {
  case $1 in
    base) echo "ca-certificates cmake g++ ninja-build pkg-config $(boost_packages) libcli11-dev libexpected-dev
      libfmt-dev libhwy-dev libpcg-cpp-dev libqrcodegencpp-dev libsodium-dev libssl-dev libzstd-dev nlohmann-json3-dev" ;;
    server) echo "esbuild libicu-dev libpq-dev libsoci-dev libspdlog-dev libsqlite3-dev libutf8proc-dev
      prometheus-cpp-dev zlib1g-dev binaryen libdeflate-tools
      clang-19 libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 lld-19 wasi-libc" ;;
    desktop) echo "fonts-dejavu-core fonts-nanum libgl-dev libgl1-mesa-dri libimgui-dev libsfml-dev libstb-dev libx11-dev
      libfontconfig-dev libfreetype-dev libfribidi-dev libharfbuzz-dev libqrcodegencpp-dev" ;;
    cache) echo "ccache" ;;
    package) echo "dpkg-dev file" ;;
    test) echo "chromium git imagemagick lbreakout2-data lbreakouthd-data libbenchmark-dev libbox2d-dev
      libchipmunk-dev libgmock-dev
      libgtest-dev librapidcheck-dev nginx-light openssl postgresql procps prometheus python3-jsonschema python3-pil
      python3-psycopg2 python3-pytest python3-pytest-xdist python3-websockets python3-yaml sqlite3 x11-apps xauth
      fonts-droid-fallback x11-xkb-utils xclip xdotool xvfb gifsicle librsvg2-bin zbar-tools firefox-esr webkit2gtk-driver"
      # Debian's npm would replace a Node.js that was installed in another way.
      command -v npm >/dev/null || echo "nodejs npm" ;;
    windows) echo "bzip2 g++-mingw-w64-x86-64-posix libutf8proc-dev make perl xz-utils zip" ;;
    wine) echo "openssl python3-pil python3-pytest wine wine64 xdotool xvfb" ;;
    sanitizers) echo "clang-19 libclang-rt-19-dev llvm-19" ;;
    lint) echo "clang-format-19 clang-tidy-19 flake8 mypy shellcheck" ;;
  esac
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_missing JOB...
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Going on; scripts/lib/packages.sh lists what the build needs." >&2
    return
  fi
  local job package missing=()
  for job in "$@"; do
    for package in $(packages_for "$job"); do
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}
