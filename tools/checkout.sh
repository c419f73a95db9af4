# Sourced by the launcher in a checkout: builds what the command needs if the sources have changed.
# Takes root and verb, and sets JAVA_HOME, build and archives.

source "$root/tools/programs.sh"
need_jdk

# Each build is copied to a folder of its own, so that Maven never rewrites a jar under a running JVM.
builds=$root/target/launcher
lock=$builds/lock
modules=(cli local)
without_lambda=true
case $verb in
  cdk-app) builds=$builds/cdk modules=(infra) without_lambda=false ;;
  benchmark) without_lambda=false ;;
esac
current=$builds/current

# Folders are compared too, because removing a file changes nothing else.
is_up_to_date() {
  local module sources=(pom.xml statemachine/pom.xml bigquery/lambda.xml local/jvm.options)
  for module in api asl jinja ingest dbt core functions bigquery "${modules[@]}"; do
    sources+=("$module/pom.xml" "$module/src/main")
  done
  [[ -f $current/started && $(readlink "$current") == "$builds"/* ]] &&
    [[ $without_lambda == true || -f $current/partita-lambda.jar ]] &&
    [[ -z $(cd "$root" && find "${sources[@]}" statemachine/*.json -newer "$current/started" 2>/dev/null) ]]
}

# The lock is a link to its holder's process id: making a link is atomic, and macOS has no flock.
take_lock() {
  local holder announced=
  until ln -s $$ "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || true
    if [[ -n $holder ]] && ! kill -0 "$holder" 2>/dev/null && [[ $(readlink "$lock") == "$holder" ]]; then
      rm -f "$lock"
      continue
    fi
    [[ -n $announced ]] || echo "Waiting for another build of Partita, which holds $lock" >&2
    announced=yes
    sleep 1
  done
  trap 'rm -f "$lock"' EXIT
}

# Copies a module's jar, and those of the modules it uses, into a build, and writes its class path there.
copy_module() {
  local module=$1 build=$2 jar jars classpath=
  IFS=: read -r -a jars <<<"$(ls -t "$root/$module"/target/partita-*.jar | sed -n 1p):$(<"$root/$module/target/classpath.txt")"
  for jar in "${jars[@]}"; do
    if [[ $jar == "$root"/*/target/* ]]; then
      cp "$jar" "$build/"
      jar=$build/${jar##*/}
    fi
    classpath=${classpath:+$classpath:}$jar
  done
  printf '%s' "$classpath" >"$build/$module.classpath"
}

# Every JVM names its build on its command line. The previous build stays, for launchers that are just starting.
remove_unused_builds() {
  local previous=$1 build processes
  processes=$(ps -A -ww -o args= 2>/dev/null) || return 0
  for build in "$builds"/build.*; do
    [[ $build -ef $current || $build == "$previous" || $processes == *"$build"* ]] || rm -rf "$build"
  done
}

build() {
  local build module previous
  need_maven
  echo "Building Partita. The first time, Maven also downloads its libraries, which takes a few minutes." >&2
  build=$(mktemp -d "$builds/build.XXXXXX")
  chmod go+rx "$build"
  touch "$build/started"
  if ! (cd "$root" && IFS=, && mvn --batch-mode --no-transfer-progress --quiet -Dquick -Dmaven.test.skip \
    "-Dlambda.skip=$without_lambda" -pl "${modules[*]}" -am package) </dev/null >"$builds/maven.log" 2>&1; then
    rm -rf "$build"
    tail -n 30 "$builds/maven.log" >&2
    fail "The build failed. Its whole output is in $builds/maven.log"
  fi
  for module in "${modules[@]}"; do
    copy_module "$module" "$build"
  done
  cp "$root/local/jvm.options" "$build/"
  [[ $without_lambda == true ]] || cp "$root/functions/target/partita-lambda.jar" "$root"/bigquery/target/*-lambda.zip "$build/"
  previous=$(readlink "$current") || true
  ln -sfn "$build" "$current"
  remove_unused_builds "$previous"
}

if ! is_up_to_date; then
  mkdir -p "$builds" 2>/dev/null && [[ -w $builds ]] || fail "Partita must be built, and $builds cannot be written."
  take_lock
  is_up_to_date || build
  rm -f "$lock"
  trap - EXIT
fi
build=$(readlink "$current")
archives=$build
