# shellcheck shell=bash
# What the examples on engines share. Sourcing it moves to a temporary folder.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/jdk.sh
source "$root/scripts/jdk.sh"
JAVA_HOME=$(find_jdk)
export JAVA_HOME PATH=$JAVA_HOME/bin:$PATH
use_utf8_locale

work=$(mktemp -d)
broker=''
trap '[[ -z $broker ]] || kill "$broker"; rm -rf "$work"' EXIT
cd "$work" || exit

step() { printf '\n== %s\n' "$*"; }

cleave() { "$root/cleave" "$@"; }

# Compiles an example, and copies its jar, its libraries and its configuration here.
compile() {
  local from=$root/examples/$1
  # The tool comes first, because its build cleans the modules that the examples compile against.
  cleave --version >/dev/null
  [[ -n ${COMPILED:-} ]] ||
    (cd "$root" && ./mvnw -B -q -Pengines -Dmaven.test.skip=true -pl "examples/$1" -am package >&2)
  cp "$from/target/$1.jar" app.jar
  cp -R "$from/target/lib" "$from"/*.toml .
}

# The owner's keys: one for the data, the broker's own, and the root of the workers' platform keys.
make_keys() {
  mkdir keys
  cleave keygen --data "keys/$1"
  cleave keygen broker
  cleave keygen --platform fleet
  printf '[%s]\nfile = "keys/%s"\n' "$1" "$1" >secrets.toml
}

# The broker gives the data key to the image in dist alone, or to those in the folders that are named.
# Workers find it by two variables.
# shellcheck disable=SC2120
start_broker() {
  local folder measurements=''
  for folder in "${@:-dist}"; do
    measurements+="\"$(cleave measure "$folder")\", "
  done
  cat >policy.toml <<TOML
measurements  = [$measurements]
platform-keys = ["fleet.pub"]
allow         = ["software"]
TOML
  : >broker.log
  "$root/cleave" keys --secrets secrets.toml --policy policy.toml --key broker.key --listen 0 >broker.log &
  broker=$!
  until grep -q '^Listening:' broker.log; do
    kill -0 "$broker"
    sleep 0.1
  done
  CLEAVE_KEYS=$(awk '/^Listening:/ { print $2 }' broker.log)
  export CLEAVE_KEYS CLEAVE_PLATFORM_ROOT=$work/fleet.root CLEAVE_STATE=$work/state
}

# Runs a command whose log is of interest only if it fails.
quietly() {
  "$@" >engine.log 2>&1 || {
    cat engine.log >&2
    return 1
  }
}
