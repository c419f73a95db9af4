# Sourced by the scripts of a checkout, to install the programs that they need and the machine lacks.
# With micromamba they go into the user's cache. Otherwise apt installs them, which needs root or sudo.
# Takes root. Works with macOS's bash 3.2.

programs=${XDG_CACHE_HOME:-${HOME:-}/.cache}/partita/programs
export PATH=$programs/maven/bin:$programs/nodejs/bin:$PATH

has() {
  command -v "$1" >/dev/null
}

# Takes a package and its version, and then options for micromamba.
from_conda_forge() {
  local prefix=$programs/$1
  has micromamba || return 1
  echo "Installing $1 $2 from conda-forge into $prefix" >&2
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1=$2" "${@:3}" \
    </dev/null >&2 || { rm -rf "$prefix" && return 1; }
}

from_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  has apt-get || return 1
  if (($(id -u) != 0)); then
    has sudo || return 1
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing $* with apt" >&2
  "${apt[@]}" update >&2 && "${apt[@]}" install --yes "$@" </dev/null >&2
}

give_up() {
  echo "Error: $1" >&2
  exit 2
}

# Sets JAVA_HOME.
need_jdk() {
  if ! JAVA_HOME=$("$root/tools/jdk-home" 2>/dev/null); then
    from_conda_forge openjdk 25 || from_apt openjdk-25-jdk-headless || true
    JAVA_HOME=$("$root/tools/jdk-home") || exit
  fi
  export JAVA_HOME
}

need_maven() {
  # Its only dependency is a JDK.
  has mvn || from_conda_forge maven 3.9 --no-deps || from_apt maven ||
    give_up "Partita is built with Maven 3.8 or later, and mvn is not on the PATH. See https://maven.apache.org/install"
}

has_node() {
  has npm && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null
}

need_node() {
  has_node || from_conda_forge nodejs 22 || from_apt nodejs npm || true
  hash -r
  has_node || give_up "The tests need Node.js 20 or later, with npm, on the PATH. See https://nodejs.org"
}

has_browser() {
  { [[ -n ${CHROMIUM:-} ]] || has chromium || has chromium-browser || has google-chrome; } &&
    { [[ -n ${CHROMEDRIVER:-} ]] || has chromedriver; }
}

# conda-forge has neither program.
need_browser() {
  has_browser || from_apt chromium chromium-driver ||
    give_up "The tests need Chromium or Chrome, and ChromeDriver. Put them on the PATH, or set CHROMIUM and CHROMEDRIVER."
}

# Sets CFN_LINT_PYTHON if it can. Without cfn-lint one test is skipped, or fails if CI is set.
want_cfn_lint() {
  local python=$programs/cfn-lint/bin/python
  if [[ -z ${CFN_LINT_PYTHON:-} ]] && { [[ -x $python ]] || from_conda_forge cfn-lint 1.47.1; }; then
    export CFN_LINT_PYTHON=$python
  fi
}
