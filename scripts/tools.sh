# shellcheck shell=bash
# Sourced by the other scripts. Each `need_` function installs a tool unless PATH already has it.
# Tools go to a cache folder of the project's own; only the browsers and Node.js come from the system.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/causeway
export PATH=$cache/bin:$cache/rust/bin:$cache/trunk/bin:$cache/actionlint/bin:$PATH

# What every native build is of. Other features would have Cargo compile burn again.
# shellcheck disable=SC2034
native=(--workspace --features "causeway-cli/gpu,causeway-cli/neural,causeway-python/module")
# shellcheck disable=SC2034
wasm=(--locked --target wasm32-unknown-unknown)
# The same for every build that has burn-wgpu.
webgpu=(--release -p causeway-workers --features causeway-workers/webgpu)
# In it the GPU does the arithmetic, and the crates below little but write its shaders, so they are built for
# size. CAUSEWAY_QUICK leaves them unoptimised, which compiles in a fraction of the time.
[[ ${CAUSEWAY_QUICK:-} ]] && level=0 || level='"z"'
for crate in pliron burn-{cubecl,dispatch,flex,ir,linalg,nn} cubecl-{core,ir,opt,std} \
  cubek-{attention,convolution,interpolate,matmul,pool,quant,random,reduce,std,tile}; do
  webgpu+=(--config "profile.release.package.$crate.opt-level=$level")
done

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$*" >&2
  exit 1
}

# conda_install FOLDER PACKAGE...: ready-made programs, where micromamba is there to fetch them.
conda_install() {
  has micromamba && micromamba create --yes --quiet --prefix "$cache/$1" --channel conda-forge "${@:2}" && hash -r
}

# cargo_install CRATE VERSION [FLAG...]: barely optimised, which halves the wait.
cargo_install() {
  local install=(cargo install --force --root "$cache" --version "$2" "$1" "${@:3}")
  echo "Building $1 $2 into $cache; this takes some minutes, once." >&2
  (
    unset CARGO_TARGET_DIR RUSTC_WORKSPACE_WRAPPER
    export CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
    "${install[@]}" --locked || "${install[@]}"
  )
  hash -r
}

apt_install() {
  has apt-get || fail "Install these with your system's package manager, then run this again: $*"
  echo "Installing $* with apt-get." >&2
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install --yes --no-install-recommends "$@" >/dev/null
}

need_wasm_target() {
  has cargo || fail "Install Rust from https://rustup.rs, then run this again."
  [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] ||
    rustup target add wasm32-unknown-unknown ||
    conda_install rust rust=1.96 rust-std-wasm32-unknown-unknown=1.96 ||
    fail "Install Rust's wasm32-unknown-unknown target, then run this again."
}

need_trunk() {
  [[ $(trunk --version 2>/dev/null) == "trunk 0.21."* ]] ||
    conda_install trunk trunk=0.21 ||
    cargo_install trunk 0.21.14
}

# fetch_wasm_bindgen VERSION: its makers' own build, where there is one and GitHub can be reached.
fetch_wasm_bindgen() {
  local platform releases=${WASM_BINDGEN_RELEASES:-https://github.com/wasm-bindgen/wasm-bindgen/releases/download}
  case $(uname -sm) in
    "Linux x86_64") platform=x86_64-unknown-linux-musl ;;
    "Darwin x86_64") platform=x86_64-apple-darwin ;;
    "Darwin arm64") platform=aarch64-apple-darwin ;;
    *) return 1 ;;
  esac
  mkdir -p "$cache/bin"
  curl --fail --silent --location --connect-timeout 10 "$releases/$1/wasm-bindgen-$1-$platform.tar.gz" |
    tar --extract --gzip --strip-components 1 --directory "$cache/bin" 2>/dev/null &&
    hash -r && [[ $(wasm-bindgen --version) == "wasm-bindgen $1" ]]
}

# The command has to match the library exactly.
need_wasm_bindgen() {
  local version
  version=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]] || ! has wasm-bindgen-test-runner; then
    # Its one default feature is TLS for a remote WebDriver, which takes minutes to compile.
    fetch_wasm_bindgen "$version" || cargo_install wasm-bindgen-cli "$version" --no-default-features
  fi
}

need_site_tools() {
  need_wasm_target
  need_trunk
  need_wasm_bindgen
}

# find_program NAME...: the first that is on PATH, or is a program of an application on macOS.
find_program() {
  local name path
  for name; do
    for path in "$(type -P "$name")" {"$HOME",}/Applications/"$name"; do
      if [[ -f $path && -x $path ]]; then
        echo "$path"
        return
      fi
    done
  done
}

# need_program VARIABLE PACKAGE NAME...: exports the variable, which names the program unless it is set.
need_program() {
  local path=${!1:-$(find_program "${@:3}")}
  if [[ ! $path ]] && has apt-get && apt_install "$2"; then
    path=$(find_program "${@:3}")
  fi
  [[ $path ]] || fail "Cannot find $3. Install it, or set $1 to the path of its program, then run this again."
  has "$path" || fail "$1 is $path, which is no program. Correct it or unset it, then run this again."
  export "$1=$path"
}

need_browser() {
  need_program CHROME chromium chromium chromium-browser google-chrome \
    "Google Chrome.app/Contents/MacOS/Google Chrome" Chromium.app/Contents/MacOS/Chromium
  need_program CHROMEDRIVER chromium-driver chromedriver
}

need_firefox() {
  need_program FIREFOX firefox-esr firefox firefox-esr Firefox.app/Contents/MacOS/firefox
}

# Sets WEBKIT to WebKitGTK's own browser, where apt-get can give it. Without it that journey is skipped.
need_webkit() {
  find_webkit() { compgen -G '/usr/lib/*/webkit2gtk-4.1/MiniBrowser' || true; }
  if has apt-get && ! { [[ ${WEBKIT:-$(find_webkit)} ]] && has xvfb-run; }; then
    apt_install webkit2gtk-driver xvfb xauth
  fi
  WEBKIT=${WEBKIT:-$(find_webkit)}
  export WEBKIT
}

# Mesa's software adapter, on which the command's `gpu` feature is tested, where apt-get can give it.
need_vulkan() {
  if has apt-get && ! compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' >/dev/null; then
    apt_install mesa-vulkan-drivers libvulkan1
  fi
  # Or Mesa looks for a desktop each time, and complains that there is none.
  export NODEVICE_SELECT=1
}

need_node_modules() {
  has npm || apt_install nodejs npm
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

# need_python ARGUMENT...: an environment of the project's own, with what pip installs for those.
need_python() {
  if [[ ! -x $cache/python/bin/pip ]]; then
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
      fail "Install Python 3.11 or later as python3, then run this again."
    python3 -m ensurepip --version >/dev/null || apt_install python3-venv
    python3 -m venv "$cache/python"
  fi
  "$cache/python/bin/pip" install --quiet --disable-pip-version-check "$@"
}

need_actionlint() {
  has actionlint || conda_install actionlint actionlint ||
    fail "Install actionlint from https://github.com/rhysd/actionlint, then run this again."
}
