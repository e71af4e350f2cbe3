# Finds or installs the tools that the other scripts use. Source it from the repository's root.

TARGET_DIR=${CARGO_TARGET_DIR:-target}
mkdir -p "$TARGET_DIR"
TARGET_DIR=$(cd "$TARGET_DIR" && pwd)
TOOLS=$TARGET_DIR/tools

has() {
  local name
  for name; do command -v "$name" >/dev/null && return; done
  return 1
}

install_packages() {
  echo "Installing $*"
  if has apt-get; then
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
  else
    echo "error: this system has no apt-get. Install these, then run this again: $*" >&2
    return 1
  fi
}

need_system_packages() {
  local missing=()
  has initdb /usr/lib/postgresql/*/bin/initdb /usr/pgsql-*/bin/initdb || missing+=(postgresql)
  has redis-server valkey-server || missing+=(redis-server)
  has "${CHROMIUM:-chromium}" chromium-browser google-chrome || missing+=(chromium)
  has pgrep || missing+=(procps)
  has cc || missing+=(build-essential)
  [ ${#missing[@]} = 0 ] || install_packages "${missing[@]}"
}

node_is_recent() {
  node -e 'process.exit(parseInt(process.versions.node) >= 26 ? 0 : 1)' 2>/dev/null
}

need_node() {
  PATH=$TOOLS/node/node_modules/.bin:$PATH
  has npm || install_packages nodejs npm
  # Most distributions ship an older Node.
  node_is_recent || npm install --no-save --prefix "$TOOLS/node" node@26
  hash -r
}

need_wasm_target() {
  [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ] ||
    rustup target add wasm32-unknown-unknown
}

# In a directory of its own, so that its flags do not make the server build again.
wasm_cargo() {
  CARGO_TARGET_DIR=$TARGET_DIR/wasm cargo "$@"
}

# The program must be of the same version as the crate.
need_wasm_bindgen() {
  local version
  version=$(cargo pkgid wasm-bindgen)
  version=${version##*@}
  PATH=$TOOLS/wasm-bindgen/bin:$PATH
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    cargo install --locked --debug --root "$TOOLS/wasm-bindgen" --bin wasm-bindgen "wasm-bindgen-cli@$version"
}

# Of all that the committed wasm is made from.
wasm_source_hash() {
  find engine/*/Cargo.toml engine/*/src -name '*.rs' -o -name Cargo.toml | LC_ALL=C sort |
    xargs cat | tr -d '\r' | sha256sum | cut -d' ' -f1
}
