// The functions of repro.sh, in POSIX sh. A script gets the opening and those others that it calls.

/** Follows the lines that set `recorded` and `limit`. */
export const OPENING = String.raw`here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 125
if [ $# -gt 0 ]; then server=$1; shift
elif [ -n "$LLAMA_SERVER_BIN_PATH" ]; then server=$LLAMA_SERVER_BIN_PATH
elif [ -f "$recorded" ]; then server=$recorded
else server=llama-server; fi
[ -f "$server" ] && case $server in */*) ;; *) server=./$server ;; esac

found() { printf 'BUG: %s\n' "$*"; exit 1; }
give_up() { printf 'Cannot tell: %s\n' "$*" >&2; exit 125; }
command -v curl >/dev/null || give_up 'curl is not installed.'
# A copied build would go on loading the libraries of the folder that it was built in.
for lib in "$(dirname -- "$server")"/libllama*.so; do [ ! -f "$lib" ] || export LD_LIBRARY_PATH="$(dirname -- "$lib"):${'$'}{LD_LIBRARY_PATH:-/dev/null}"; done
help=$("$server" --help 2>&1 </dev/null) || case $help in *--model*) ;; *) give_up "$server does not run. Give the path of llama-server as the first argument." ;; esac

# These would change the server's settings unseen.
for name in $(env | sed -n 's/^\(LLAMA_[AL][RO]G_[A-Z0-9_]*\)=.*/\1/p') LLAMA_API_KEY; do unset "$name"; done
export GGML_NO_BACKTRACE=1 XDG_CONFIG_HOME=/dev/null LC_ALL=C

work=$(mktemp -d) || exit 125
# The server splits an adapter's path at colons and commas, which this folder's may hold.
ln -s "$here" "$work/beside"
pid='' reader=''
# A server may be a script that starts the real one.
family() { echo "$1"; for child in $(ps -A -o pid= -o ppid= 2>/dev/null | awk -v of="$1" '$2 == of { print $1 }'); do family "$child"; done; }
stop() {
  for each in $reader $([ -z "$pid" ] || family "$pid"); do kill -9 "$each" 2>/dev/null; done
  wait 2>/dev/null
  pid='' reader=''
}
trap 'stop; rm -rf "$work"' EXIT
trap 'exit 129' HUP; trap 'exit 130' INT; trap 'exit 141' PIPE; trap 'exit 143' TERM
pause() { sleep 0.02 2>/dev/null || sleep 1; }
http() { curl -q -s -N -g --path-as-is --noproxy '*' --max-time "$limit" -H 'Content-Type: application/json' -H 'Expect:' "$@"; }

# Builds spell some flags differently. takes FLAG [VALUE] prints its arguments if this build has the flag.
offers() { printf '%s\n' "$help" | grep -v 'has been removed' | grep -Eq -e "$1"; }
takes() { offers "^ {0,9}(-[^ ]*, +)*$1[, ]" && printf '%s ' "$@"; }

start() {
  stop
  : >"$work/log"
  port=$REPRO_PORT
  "$server" $(takes -fit off) $(takes --metrics) $(takes --slots) --slot-save-path "$work/" "$@" \
    --host 127.0.0.1 --port "$((port + 0))" >>"$work/log" 2>&1 </dev/null &
  pid=$!
  end=$(($(date +%s) + limit + 30))
  until [ -n "$port" ] && http -f -o /dev/null "http://127.0.0.1:$port/health"; do
    kill -0 "$pid" 2>/dev/null && [ "$(date +%s)" -le "$end" ] || { tail -n 8 "$work/log" >&2; give_up 'the server did not start.'; }
    pause
    [ -n "$port" ] || port=$(sed -n 's|.*127\.0\.0\.1[^0-9]*\([1-9][0-9]\{3,4\}\).*|\1|p' "$work/log" | head -n 1)
  done
  url=http://127.0.0.1:$port
}

# send NAME ROUTE [BODY] keeps the reply as $work/NAME. With no body it is a GET.
send() {
  : >"$work/$1"
  if [ $# -lt 3 ]; then http -o "$work/$1" -w '%{http_code}' "$url$2"
  else printf %s "$3" | http -o "$work/$1" -w '%{http_code}' --data-binary @- "$url$2"; fi >"$work/$1.status"
  [ $? -ne 28 ] || echo "$1" >>"$work/unanswered"
}

# The server's task loop answers /metrics, so this shows that it lives and is not stuck.
survived() {
  [ ! -f "$work/unanswered" ] || found "$(head -n 1 "$work/unanswered") got no whole reply in $limit seconds."
  http -o /dev/null "$url/metrics"
  case $? in
    0) ;;
    28) found 'the server stopped answering.' ;;
    *) tail -n 4 "$work/log"; found 'the server died.' ;;
  esac
}`;

export const FUNCTIONS: Record<string, string> = {
  start_one_slot: String.raw`# Some builds turn -np 1 into several slots, unless they also get -kvu.
start_one_slot() {
  start "$@"
  if http "$url/props" | grep -Eq '"total_slots": *([2-9]|[1-9][0-9])'; then start -kvu "$@"; fi
}`,

  close_gate: String.raw`# The starting gate. Saving a slot to a named pipe blocks the server's task loop, while its HTTP threads queue the
# requests in order. Reading the pipe lets it take them all in one pass.
close_gate() {
  wave='' queued=''
  [ -p "$work/gate" ] || mkfifo "$work/gate"
  settle
  queue send gate-reply '/slots/0?action=save' '{"filename": "gate"}'
  saving=$! queued=''
}
logged() { wc -c <"$work/log"; }
last_shape() { tail -n 1 "$work/log" | tr -d '0-9 '; }
# Waits until the log is quiet, or ends with a line like the one that the request before left there.
settle() {
  quiet=0
  while [ "$quiet" -lt 12 ]; do
    size=$(logged)
    pause
    [ "$(logged)" = "$size" ] && quiet=$((quiet + 1)) || quiet=0
    [ "$quiet" = 0 ] || [ "$(last_shape)" != "$queued" ] || return 0
  done
}
# Runs a command in the background, and returns once its request is in the queue or has been refused. The verbose log
# shows that, whatever its words.
queue() {
  before=$(logged) waits=0
  "$@" &
  wave="$wave $!"
  while [ "$(logged)" = "$before" ] && [ $((waits += 1)) -lt 100 ] && kill -0 $! 2>/dev/null; do pause; done
  settle
  queued=$(last_shape)
}
open_gate() {
  cat "$work/gate" >/dev/null &
  reader=$!
  wait "$saving"
  kill "$reader" 2>/dev/null
  wait $reader $wave 2>/dev/null
  reader=''
}`,

  leave_after: String.raw`# leave_after EVENTS ROUTE BODY is a client that leaves in the middle of a stream.
leave_after() { printf %s "$3" | http --data-binary @- "$url$2" | head -n $((2 * $1)) >/dev/null; }`,

  until_idle: String.raw`until_idle() {
  end=$(($(date +%s) + limit))
  while http "$url/slots" | grep -q '"is_processing": *true'; do
    [ "$(date +%s)" -le "$end" ] || found 'a slot stays busy after every request has ended.'
    pause
  done
}`,

  rendered: String.raw`# Prints the "prompt" field that the server's chat template makes of some messages.
rendered() { printf %s "$1" | http --data-binary @- "$url/apply-template" | sed 's/^{//; s/}$//'; }`,

  cut_end: String.raw`cut_end() {
  size=$(($(wc -c <"$work/$1") - $2))
  dd if=/dev/null of="$work/$1" bs=1 seek=$((size > 0 ? size : 0)) 2>/dev/null
}`,
};
