# shellcheck shell=bash
# Shared by the project's scripts and by an installed bin/cleave.

is_jdk_25() {
  [[ -x $1/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

# Prints the folder of a JDK 25.
find_jdk() {
  if [[ -n ${CLEAVE_JDK:-} ]]; then
    if ! is_jdk_25 "$CLEAVE_JDK"; then
      echo "cleave: CLEAVE_JDK is $CLEAVE_JDK, which is not a JDK 25. Correct it or unset it." >&2
      return 1
    fi
    echo "$CLEAVE_JDK"
    return
  fi
  local on_path='' home=${HOME:-} candidate
  if command -v javac >/dev/null; then
    on_path=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")
  fi
  for candidate in "${JAVA_HOME:-}" "$on_path" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* \
    /opt/java/* /opt/*jdk* "$home"/.sdkman/candidates/java/* "$home"/.jdks/* \
    "$home"/.local/share/mise/installs/java/* "$home"/.asdf/installs/java/* \
    {,"$home"}/Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if [[ -n $candidate ]] && is_jdk_25 "$candidate"; then
      echo "$candidate"
      return
    fi
  done
  echo "cleave: no JDK 25 found. Install one, such as Eclipse Temurin 25, and set CLEAVE_JDK to" \
    "its folder if it is in an unusual place." >&2
  return 1
}

# In the C locale, and in one that is not installed, Java cannot open a non-ASCII path.
use_utf8_locale() {
  if [[ $(locale charmap 2>/dev/null) == ANSI_X3.4-1968 ]]; then
    export LC_ALL=C.UTF-8
  fi
}

# Takes a JDK, the tool's jar and its arguments.
run_tool() {
  local options
  read -ra options <<<"${CLEAVE_OPTS:-}"
  # A build keeps most of what it allocates, so a young generation that starts large saves copying.
  # With little room for code, the JVM would collect the whole heap to make some.
  local heap=(-XX:+UseParallelGC -XX:NewSize=384m -XX:ReservedCodeCacheSize=240m)
  if [[ ${3:-} == serve || ${3:-} == keys ]]; then
    heap=(-XX:+UseSerialGC -Xms16m -XX:+DisableAttachMechanism)
  fi
  # Only the last tier's compiler uses the processor's AES instructions.
  local tier=1
  if [[ ${3:-} == encrypt || ${3:-} == decrypt ]]; then
    heap=(-XX:+UseSerialGC) tier=4
  fi
  exec "$1/bin/java" "${heap[@]}" -XX:TieredStopAtLevel=$tier \
    ${options[@]+"${options[@]}"} -jar "${@:2}"
}
