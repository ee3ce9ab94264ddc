#!/usr/bin/env bash
# Builds what has changed in a checkout. The qbash script reads this file, and gives it $checkout, $build and $tools.
# shellcheck disable=SC2154

# What can be built. Each leaves a folder of its name in .build, and a stamp as old as the sources that it was built from.
products=(cli kafka console gateway-service registry-service task-runner-service memory-service token-service)
modules=(contracts runtime deploy test-support cli system-tests "${products[@]:3}")
webui=gateway-service/src/main/webui

# The files and folders from which a module's classes come, those of the modules that it depends on included.
module_sources() {
  echo pom.xml "$1/pom.xml" "$1/src/main"
  case $1 in
  contracts | deploy) ;;
  runtime) module_sources contracts ;;
  *-service) module_sources runtime ;;
  cli) module_sources contracts && module_sources deploy ;;
  *) module_sources runtime && module_sources deploy ;;
  esac
}

product_sources() {
  case $1 in
  kafka) echo deploy/kafka/pom.xml ;;
  console) echo "$webui"/* registry-service/src/main/resources/qbash/registry/tools/connector/clients.json ;;
  gateway-service) module_sources "$1" && product_sources console ;;
  *) module_sources "$1" ;;
  esac
}

# Whether any of the sources is newer than a stamp. Deleting a file makes its folder newer.
changed() {
  local stamp=$1 sources
  read -rd '' -a sources <<<"$2" || true
  [ ! -e "$stamp" ] || [ -n "$(find "${sources[@]}" \( -name __pycache__ -o -name node_modules -o -name webui \) -prune \
    -o -newer "$stamp" -print -quit 2>/dev/null)" ]
}

is_current() { ! changed "$build/$1.stamp" "$(product_sources "$1")" && [ "$(readlink "$build/tools")" = "$tools" ]; }

# Maven keeps the copy of a deleted resource, and can miss a change to another module. So it starts these afresh.
remove_stale_classes() {
  local module
  for module in "${modules[@]}"; do
    mkdir -p "$module/target"
    if changed "$module/target/main.stamp" "$(module_sources "$module")"; then
      rm -rf "$module"/target/{classes,lib,quarkus-app,*.jar,test.stamp}
      touch "$module/target/main.stamp"
    fi
    if changed "$module/target/test.stamp" "$module/src/test $(module_sources test-support)"; then
      rm -rf "$module"/target/{test-classes,linted}
      touch "$module/target/test.stamp"
    fi
  done
}

# Brings the products in $wanted up to date.
build_wanted() {
  local product stale=() projects=
  remove_stale_classes
  for product in "${products[@]}"; do
    if [[ " ${wanted[*]} " == *" $product "* ]] && ! is_current "$product"; then stale+=("$product"); fi
  done
  [ ${#stale[@]} -gt 0 ] || return 0
  say "Building ${stale[*]}"
  [ -d "$build/cli" ] || say "The first build downloads its libraries, and takes a few minutes"
  [ "$(readlink "$build/tools")" = "$tools" ] || rm -f "$build"/*.stamp
  : >"$build/build.log"
  for product in "${stale[@]}"; do
    rm -f "$build/$product.stamp"
    touch "$build/$product.stamp.new"
    case $product in
    console) logged build_console ;;
    kafka) rm -rf deploy/kafka/target && projects+=,deploy/kafka ;;
    gateway-service) rm -rf gateway-service/target/classes/qbash/gateway/console/assets && projects+=,$product ;;
    *) projects+=,$product ;;
    esac
  done
  [ -z "$projects" ] ||
    logged mvn --batch-mode --no-transfer-progress --threads 1C --projects "${projects#,}" --also-make package -Dmaven.test.skip
  ln -sfn "$tools" "$build/tools"
  for product in "${stale[@]}"; do
    publish "$product"
    mv "$build/$product.stamp.new" "$build/$product.stamp"
  done
}

build_console() {
  npm install --prefix "$webui" --no-save --ignore-scripts --no-audit --no-fund && npm run --prefix "$webui" build
}

logged() {
  "$@" >>"$build/build.log" 2>&1 || {
    { grep -F '[ERROR]' "$build/build.log" || tail -n 30 "$build/build.log"; } | head -n 30 >&2 || true
    die "the build failed; $build/build.log has all of it"
  }
}

# What runs is a copy, so that Maven can build again underneath it.
publish() {
  [ "$1" != console ] || return 0
  rm -rf "${build:?}/$1"
  case $1 in
  cli) cp -R cli/target/lib "$build/cli" && cp cli/target/cli-*.jar "$build/cli/" ;;
  kafka) cp -R deploy/kafka/target/lib "$build/kafka" ;;
  *) cp -R "$1/target/quarkus-app" "$build/$1" ;;
  esac
}

# Builds what a command needs from today's sources. Most need nothing: `down` has to work on a checkout that does not compile.
build_for() {
  local wanted=() product
  case "$*" in
  "test gateway"* | "test --quick" | "lint"*) wanted=(cli console) ;;
  test | "test -"* | "test system"*) wanted=("${products[@]}") ;;
  # A module's tests build the servers that they start.
  "test "*) wanted=(cli) ;;
  "build "[a-z]*) wanted=(cli "${@:2}") ;;
  *)
    case ${1:-} in
    build | up | dev | bench | faults | package | images | test-images | test-cluster | test-isolated) wanted=("${products[@]}") ;;
    *) [ -d "$build/cli" ] || wanted=(cli) ;;
    esac
    ;;
  esac
  [ ${#wanted[@]} -gt 0 ] || return 0
  for product in "${wanted[@]}"; do
    [[ " ${products[*]} " == *" $product "* ]] || die "'$product' is not one of: ${products[*]}"
  done
  [[ " ${wanted[*]} " != *" gateway-service "* ]] || wanted+=(console)
  cd "$checkout" || exit
  locked "$build/lock" build_wanted
  cd "$OLDPWD" || exit
}
