# shellcheck shell=bash
# Chooses a JDK, prepares it to start Gyre quickly, and prints the command that does.
# The path that every start takes uses only the shell's built-ins.

fail() {
  echo "gyre: $1" >&2
  exit 1
}

# attempt WHAT LOG COMMAND...: runs a slow step, saying so on standard error.
attempt() {
  echo "gyre: $1..." >&2
  local log=$2
  shift 2
  "$@" </dev/null >"$log" 2>&1
}

# As attempt, but a failure is the end.
step() {
  attempt "$@" && return
  grep -m 20 '^\[ERROR\]\|^npm error' "$2" >&2 || true
  fail "$1 failed. The whole log is in $2"
}

# locked FOLDER COMMAND...: runs the command while no other launcher is changing the folder.
locked() {
  local lock=$1/lock holder said=''
  mkdir -p "$1" 2>/dev/null || true
  [[ -w $1 ]] || fail "cannot write to $1"
  until ln -s $$ "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || continue
    if kill -0 "$holder" 2>/dev/null; then
      [[ $said ]] || echo "gyre: waiting for process $holder to finish the set-up..." >&2
      said=yes
      sleep 0.2
    elif [[ $(readlink "$lock") == "$holder" ]]; then
      rm -f "$lock"
    fi
  done
  # shellcheck disable=SC2064 # The name is wanted as it is now.
  trap "rm -f $(printf %q "$lock")" EXIT
  # An interrupted step must not be noted as one that cannot succeed.
  trap 'exit 130' INT
  shift
  "$@"
  rm -f "$lock"
  trap - EXIT
}

# Sets version, major and rank for the JDK in $1, or fails.
read_release() {
  [[ -x $1/bin/java && -r $1/release ]] || return 1
  local line minor patch
  while read -r line; do
    [[ $line =~ ^JAVA_VERSION=\"(([0-9]+)(\.([0-9]+))?(\.([0-9]+))?[^\"]*)\" ]] || continue
    version=${BASH_REMATCH[1]} major=${BASH_REMATCH[2]}
    minor=${BASH_REMATCH[4]:-0} patch=${BASH_REMATCH[6]:-0}
    rank=$((major * 1000000 + minor * 1000 + patch))
    return
  done <"$1/release"
  return 1
}

# Sets jdk to JAVA_HOME, or else to the newest JDK installed.
find_jdk() {
  jdk=${JAVA_HOME:-}
  if [[ -z $jdk ]]; then
    local candidate best=0 on_path=()
    IFS=: read -ra on_path <<<"$PATH"
    for candidate in /usr/lib/jvm/* /usr/java/* /opt/java/* "${HOME:-}"/.jdks/* \
      "${HOME:-}"/.sdkman/candidates/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
      "${on_path[@]/%//..}"; do
      if [[ -x $candidate/bin/javac ]] && read_release "$candidate" && ((rank > best)); then
        jdk=$candidate best=$rank
      fi
    done
    [[ $jdk ]] || fail "found no JDK. Install JDK 17 or later, or set JAVA_HOME"
  fi
  read_release "$jdk" || fail "JAVA_HOME is $jdk, which is not a JDK"
  ((major >= 17)) || fail "$jdk is Java $version, and Gyre needs 17 or later"
}

# The JDK's start-up cache rules out --upgrade-module-path. So the Graal compiler can only take the
# place of the JDK's empty module of that name in a runtime that was linked without it.
link_runtime() {
  [[ -e $runtime || -e $runtime.failed ]] && return
  rm -rf "$runtime.new"
  # With jdk.jfr present, Truffle would spend 100 ms of every start on registering its events.
  local modules=java.base,java.logging,java.management,java.sql,java.scripting,jdk.management
  modules+=,jdk.unsupported,jdk.net,jdk.httpserver,jdk.zipfs,jdk.charsets,jdk.security.auth,jdk.internal.vm.ci
  if attempt "linking a Java runtime for the JIT" "$runtime.log" \
    "$jdk/bin/jlink" --add-modules $modules --no-header-files --no-man-pages --output "$runtime.new"; then
    mv "$runtime.new" "$runtime"
  else
    touch "$runtime.failed"
  fi
}

# record CACHE WHAT OPTION ARGUMENT...: runs Java to make a start-up cache, whose file OPTION names.
# Gyre runs without the cache if that fails, only more slowly.
record() {
  [[ -e $1 || -e $1.failed ]] && return
  rm -rf "$1.work" && mkdir "$1.work"
  if attempt "recording $2" "$1.log" env -u JAVA_TOOL_OPTIONS -u NODE_OPTIONS LC_ALL=C.UTF-8 \
    "$java" "${options[@]}" "$3=$1.work/cache" "${@:4}" && [[ -s $1.work/cache ]]; then
    mv "$1.work/cache" "$1"
  else
    touch "$1.failed"
  fi
  rm -rf "$1.work"
}

# prepare FILE COMMAND...: runs the command that makes a file, unless that was tried or cannot be done.
prepare() {
  local folder=${1%/*}
  [[ -e $1 || -e $1.failed || ! -d $folder || ! -w $folder ]] || locked "$folder" "${@:2}"
}

# use_cache NAME OPTION...: adds a cache of classes that load on first use, recorded with the options.
use_cache() {
  prepare "$cache" record "$cache" "the start-up cache" -XX:ArchiveClassesAtExit "${@:2}" \
    dev.gyre.cli.Training "$cache.work"
  [[ ! -e $cache ]] || options+=("-XX:SharedArchiveFile=$cache" "-Dgyre.cache=$1")
}

# Every start links all the classes of an AOT cache, so it has only those of the shortest script.
# The other cache lies on top of it.
use_aot_cache() {
  local base=$cache.aot
  prepare "$base" record "$base" "the AOT cache" -XX:AOTCacheOutput -XX:-AOTRecordTraining \
    dev.gyre.cli.Training "$base.work" shortest
  [[ ! -e $base ]] || use_cache "AOT cache" "-XX:SharedArchiveFile=$base" -XX:-AOTClassLinking
}

# Adds the options for JDK 25, the one JDK on which GraalJS can compile.
use_jit() {
  prepare "$runtime" link_runtime
  # A queued callback is several small objects, and each is a tenth smaller this way.
  options+=(-XX:+UseCompactObjectHeaders)
  # HotSpot would spend a core for a minute on optimising the JIT's own code. At this limit C2
  # gives up at once, and leaves it to C1.
  local package
  for package in jdk.graal.compiler jdk.vm.ci org.graalvm.collections; do
    options+=("-XX:CompileCommand=MaxNodeLimit,$package.*::*,1")
  done
  options+=(-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI --module-path "${compiler#:}")
  if [[ -x $runtime/bin/java ]]; then
    java=$runtime/bin/java
    options+=(--add-modules jdk.graal.compiler -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining)
    # Moving the cache to a random address would rewrite most of its pages at every start.
    options+=(-XX:ArchiveRelocationMode=0)
    use_aot_cache
  else
    options+=(--upgrade-module-path "${compiler#:}")
  fi
}

# Code for the launcher's own shell. It notes the descriptors that the program inherits, which later
# cannot be told from the JVM's; 255 is the shell's.
# shellcheck disable=SC2016
LIST_DESCRIPTORS='if [[ -d /proc/self/fd ]]; then
  _gyre_open=
  for _gyre_fd in /proc/self/fd/*; do
    [[ ! -e $_gyre_fd || $_gyre_fd == */[012] || $_gyre_fd == */255 ]] || _gyre_open+=,${_gyre_fd##*/}
  done
fi
'

# More code for that shell: only a new JVM can heed --max-old-space-size. The heap holds Buffers and
# the engine too, so it gets twice the megabytes, and 256 more.
# shellcheck disable=SC2016
SIZE_HEAP='_gyre_heap=
if [[ "${NODE_OPTIONS:-} $*" == *--max[-_]old[-_]space[-_]size* ]]; then
  _gyre_last=
  for _gyre_word in ${NODE_OPTIONS:-} "$@"; do
    [[ $_gyre_last != --max[-_]old[-_]space[-_]size ]] || _gyre_word=$_gyre_last=$_gyre_word
    if [[ $_gyre_word =~ ^--max[-_]old[-_]space[-_]size=([1-9][0-9]{0,6})$ ]]; then
      _gyre_heap=-Xmx$((2 * BASH_REMATCH[1] + 256))m
    elif [[ ! $_gyre_word =~ ^(-.+|run|trace|explore|test)$ &&
      ! $_gyre_last =~ ^(-[Cepr]|--(require|import|loader|eval|print|conditions|env-file|replay))$ ]]; then
      break # The rest belongs to the script.
    fi
    _gyre_last=$_gyre_word
  done
fi
'

# print_command LAUNCHER JARS CACHES RUNTIMES: the last three are folders. Gyre starts more slowly
# if it can neither find nor make what belongs in the last two.
print_command() {
  [[ $2 != *:* ]] || fail "Java cannot load from $2, since a colon divides its class path. Move Gyre"
  local jar classpath='' compiler='' name=jdk-$version${jdk//[^A-Za-z0-9]/-}
  local runtime=$4/$name cache=$3/$name.cache java=$jdk/bin/java
  for jar in "$2"/*.jar; do
    case ${jar##*/} in
      compiler-25.*) compiler+=:$jar ;;
      truffle-compiler-* | collections-* | word-*) compiler+=:$jar classpath+=:$jar ;;
      *) classpath+=:$jar ;;
    esac
  done
  local options=(-Xlog:disable -XX:-PrintWarnings -XX:+DisplayVMOutputToStderr -XX:-UsePerfData
    -XX:+UseParallelGC -Dfile.encoding=UTF-8 -cp "${classpath#:}")
  # The young generation would double at each collection, up to a twelfth of the machine. This one
  # starts small, grows by a tenth, and stops at a quarter of that size.
  options+=(-XX:NewSize=32m -XX:YoungGenerationSizeIncrement=10 -XX:YoungGenerationSizeSupplement=0
    -XX:NewRatio=11 -XX:InitialRAMPercentage=6)
  local memory_kb=0
  [[ ! -r /proc/meminfo ]] || read -r _ memory_kb _ </proc/meminfo
  # Buffers are on the heap, where Node has them beside it, so in a small container the usual
  # quarter of the memory is too little. On a large machine a leak should still end early.
  options+=(-XX:MaxRAMPercentage=60 "-XX:ErgoHeapSizeLimit=$((memory_kb > 1 << 24 ? memory_kb / 4 : 1 << 22))k")
  # Loading the JIT's classes would set off three full collections.
  options+=(-XX:MetaspaceSize=256m)
  # Truffle gives each Error a Java stack as well, which in full would be a quarter of its cost.
  [[ ${GYRE_DEBUG+set} ]] || options+=(-XX:MaxJavaStackTraceDepth=24)
  # AES-GCM uses the processor's instructions only in callers that C2 has compiled, and a gigabyte
  # is too few calls for that.
  options+=(-XX:CompileCommand=quiet)
  local class
  for class in 'G*' CounterMode; do
    options+=("-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.$class::*,0.001")
  done
  # C1's code reports to the JVM every 2,048 calls or 16,384 rounds of a loop, and so starts C2 on
  # methods that a short job never earns back.
  options+=(-XX:Tier2InvokeNotifyFreqLog=15 -XX:Tier2BackedgeNotifyFreqLog=21)
  # WebAssembly compiles to methods longer than HotSpot would otherwise compile.
  options+=(-XX:-DontCompileHugeMethods)
  # Bursts of callbacks touch much new memory, and a fault for each small page would double their cost.
  [[ $OSTYPE != linux* ]] || options+=(-XX:+UseTransparentHugePages)
  # The JIT needs a library that GraalJS unpacks, by default under a home folder that may not exist.
  options+=("-Dpolyglot.engine.userResourceCache=$4/graal" -Dpolyglotimpl.AttachLibraryFailureAction=ignore)
  # JNA would run ldconfig to find libraries, and only the C library is wanted.
  options+=(-Djna.platform.library.path= -Djna.nounpack=true)
  options+=("-Djna.boot.library.path=$2/native/com/sun/jna/linux-${HOSTTYPE/_/-}")
  ((major < 24)) || options+=(--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow)

  if ((major == 25)); then
    use_jit
  else
    options+=(-Dtruffle.UseFallbackRuntime=true)
    use_cache AppCDS
  fi

  local terminals='' own=() variable
  [[ ! -t 0 ]] || terminals+=0,
  [[ ! -t 3 ]] || terminals+=1,
  [[ ! -t 2 ]] || terminals+=2,
  read -ra own <<<"${GYRE_JAVA_OPTIONS:-}"
  # The JVM reads file names and arguments by its locale, and announces the next three variables
  # on standard error. The last gives it a signal of its own in place of SIGUSR2.
  # Terminal.java gives the program back what the user had.
  for variable in LC_ALL JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS _JAVA_SR_SIGNUM; do
    printf 'export GYRE_WAS_%s=%q; unset %s; ' $variable "${!variable+=${!variable}}" $variable
  done
  printf 'export LC_ALL=C.UTF-8; '
  [[ $OSTYPE != linux* ]] || printf '%s' "export _JAVA_SR_SIGNUM=50; $LIST_DESCRIPTORS"
  printf '%s' "$SIZE_HEAP"
  printf '%q ' exec "$java" "${options[@]}"
  # shellcheck disable=SC2016 # The launcher's own shell expands it.
  printf '%s ' '$_gyre_heap'
  printf '%q ' ${own[@]+"${own[@]}"} "-Dgyre.launcher=$1" "-Dgyre.terminals=$terminals"
  # shellcheck disable=SC2016 # The launcher's own shell expands it.
  printf '%s' '"-Dgyre.descriptors=0,1,2${_gyre_open:-}" dev.gyre.cli.Main'
}
