# shellcheck shell=bash
# Installs what the slow tests use, on Debian. Packages go through apt. The rest is only unpacked,
# into a cache, and found through the variables that this exports.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/cleave-check
mkdir -p "$tools"

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_is_current=''
update_apt() {
  [[ -n $apt_is_current ]] || as_root apt-get update -qq
  apt_is_current=yes
}

# Has the command that follows fill a folder of the cache, unless it has done so before.
once() {
  local folder=$tools/$1
  shift
  [[ ! -e $folder.done ]] || return 0
  rm -rf "$folder"
  "$@" "$folder"
  touch "$folder.done"
}

unpack() {
  update_apt
  mkdir "$2"
  (cd "$2" && apt-get download -qq "$1" && dpkg-deb --extract ./*.deb . && rm ./*.deb)
}

# Installing a kernel would change what this machine boots.
unpack_kernel() {
  update_apt
  unpack "$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ { print $2 }')" "$1"
  PATH=$PATH:/usr/sbin:/sbin depmod -b "$1" "$(basename "$1"/boot/vmlinuz-* | cut -d- -f2-)"
}

from_conda() {
  micromamba create --quiet --yes --no-deps --channel conda-forge --prefix "${@: -1}" "${@:1:$#-1}"
}

from_pip() {
  python3 -m venv "$2"
  "$2/bin/pip" install --quiet "$1"
  mkdir "$2/own"
  ln -s "$2/bin/$1" "$2/own"
}

# These need nothing from apt, so they are fetched while it works.
conda_tools() {
  # Debian's Gradle is too old for toolchains and the configuration cache.
  command -v gradle >/dev/null || once gradle from_conda 'gradle=9'
  command -v vault >/dev/null || once vault from_conda vault
  command -v kube-apiserver >/dev/null ||
    once kubernetes from_conda 'kubernetes-server=1.34' 'kubernetes-client=1.34' etcd
}

conda_job=''
if command -v micromamba >/dev/null; then
  conda_tools &
  conda_job=$!
fi

missing=()
for need in shellcheck setpriv:util-linux unzip chromium chromedriver:chromium-driver npm curl openssl \
  swtpm tpm2_quote:tpm2-tools systemd-analyze:systemd umoci skopeo softhsm2-util:softhsm2 \
  qemu-aarch64-static:qemu-user-static qemu-system-x86_64:qemu-system-x86 kmod; do
  command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
done
compgen -G '/usr/lib/jvm/*17*/bin/javac' >/dev/null || missing+=(openjdk-17-jdk-headless)
[[ -e /usr/include/asm-generic/unistd.h ]] || missing+=(linux-libc-dev)
[[ -e /usr/share/ovmf/OVMF.fd ]] || missing+=(ovmf)
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
if ((${#missing[@]})); then
  update_apt
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

if [[ -z ${CLEAVE_KERNEL:-} ]]; then
  once kernel unpack_kernel
  CLEAVE_KERNEL=$(echo "$tools"/kernel/boot/vmlinuz-*)
  export CLEAVE_KERNEL
fi

# Installing this package would start a registry on every address.
if ! command -v docker-registry >/dev/null; then
  once registry unpack docker-registry
  PATH=$PATH:$tools/registry/usr/bin
fi

if ! command -v sev-snp-measure >/dev/null; then
  once snp from_pip sev-snp-measure
  PATH=$PATH:$tools/snp/own
fi

if [[ -n $conda_job ]]; then
  wait "$conda_job"
  PATH=$PATH:$tools/gradle/bin:$tools/vault/bin:$tools/kubernetes/bin
  if [[ -z ${CLEAVE_TEST_ARM64:-} ]]; then
    jdks=$(tests/e2e/fetch-jdks "$tools/jdks")
    eval "$jdks"
  fi
else
  echo "check: without micromamba, the tests that need Gradle, Vault, Kubernetes or other JDKs may skip" >&2
fi
