#!/usr/bin/env bash
# Runs the formatters' checks, the linters, the type checkers and the unit tests of the JavaScript
# (js) or the Python (python) that splits scripts. With --format after that, it reformats instead.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
tools=$PWD/scripts/guests

# Those of the folders with scripts that hold files of a kind.
sources() {
  git ls-files --cached --others --exclude-standard -- \
    polyglot tests/scripts examples benchmarks | grep -E "\.($1)$"
}

check_js() {
  local files bin=$tools/node_modules/.bin
  [[ -d $bin ]] || npm install --prefix "$tools" --silent --no-audit --no-fund --no-package-lock
  mapfile -t files < <(sources '[cm]?js|ts')
  if [[ ${1:-} == --format ]]; then
    exec "$bin/prettier" --print-width 100 --log-level warn --write "${files[@]}"
  fi
  "$bin/prettier" --print-width 100 --log-level warn --check "${files[@]}"
  mapfile -t files < <(sources '[cm]?js')
  "$bin/eslint" --config "$tools/eslint.config.js" "${files[@]}"
  "$bin/tsc" --project "$tools"
  NODE_PATH=$tools/node_modules node --test --test-reporter=dot polyglot/src/test/js/*.test.js
}

check_python() {
  local files bin=$tools/.venv/bin
  if [[ ! -x $bin/ruff ]]; then
    python3 -m venv "$tools/.venv"
    "$bin/pip" install --quiet --requirement "$tools/requirements.txt"
  fi
  export PYTHONDONTWRITEBYTECODE=1 RUFF_NO_CACHE=true
  mapfile -t files < <(sources py)
  if [[ ${1:-} == --format ]]; then
    "$bin/ruff" check --quiet --config "$tools/ruff.toml" --select I --fix "${files[@]}"
    exec "$bin/ruff" format --quiet --config "$tools/ruff.toml" "${files[@]}"
  fi
  "$bin/ruff" format --quiet --config "$tools/ruff.toml" --check "${files[@]}"
  "$bin/ruff" check --quiet --config "$tools/ruff.toml" "${files[@]}"
  "$bin/mypy" --strict --cache-dir "$tools/.venv/mypy" polyglot/src/main/python polyglot/shims/python
  PYTHONPATH=polyglot/src/main/python "$bin/pytest" -q -p no:cacheprovider polyglot/src/test/python
}

"check_$1" "${@:2}"
