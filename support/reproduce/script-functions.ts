// The functions of repro.sh, in POSIX sh.
import { MEDIA_MARKER } from '../backends/llama/environment.js';

/** What every script has. It follows the lines that set `server`, `limit` and `label`. */
export const COMMON = String.raw`plain() { LC_ALL=C tr '\000-\010\013-\037\177' '[?*]' | LC_ALL=C sed "s/$(printf '\302[\200-\237]')/?/g"; } # A terminal would act on these.
found() { printf '%s: %s\n' "$label" "$*" | plain; exit 1; }
unsure() { printf 'Cannot tell: %s\n' "$*" | plain >&2; exit 125; }
case $server in */*) ;; *) [ ! -f "$server" ] || server=./$server ;; esac
# The server gets the libraries that lie beside it, and no settings from the environment.
! ls "$(dirname -- "$server")"/libllama*.so >/dev/null 2>&1 || export LD_LIBRARY_PATH="$(dirname -- "$server"):${'$'}{LD_LIBRARY_PATH:-/dev/null}"
unset LLAMA_API_KEY $(env | sed -n 's/^\(LLAMA_[AL][RO]G_[A-Z0-9_]*\)=.*/\1/p'); export GGML_NO_BACKTRACE=1 XDG_CONFIG_HOME=/dev/null LC_ALL=C LLAMA_MEDIA_MARKER='${MEDIA_MARKER}'
command -v "$server" >/dev/null && command -v curl >/dev/null || unsure "curl or $server does not run. Give the path of llama-server as the first argument."
work=$(mktemp -d) && ln -s "$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)" "$work/files" || exit 125
"$server" --help 2>&1 </dev/null | grep -q '^  *serve ' && serve=serve || serve=
"$server" $serve --help 2>&1 </dev/null | grep -v 'has been removed' >"$work/help"
takes() { grep -Eq -e "^ {0,9}(-[^ ]*, +)*$1([, ]|$)" "$work/help" && printf '%s ' "$@"; }
stop() { [ -z "$1" ] || { for child in $(pgrep -P "$1"); do stop "$child"; done; kill -9 "$1"; wait "$1"; } 2>/dev/null; }
pid='' headers=''; trap 'stop $pid; rm -rf "$work"' EXIT; trap 'exit 130' HUP INT PIPE TERM
http() { curl -q -s -N -g --path-as-is --noproxy '*' --max-time "$limit" -H 'Content-Type: application/json' -H 'Expect:' ${'$'}{headers:+-H "@$headers"} "$@"; }
survived() { [ -z "$pid" ] || http -o /dev/null "$url/metrics" || { tail -n 4 "$work/log" | plain; found 'the server died or stopped answering.'; }; }
start() {
  survived; stop $pid; : >"$work/log"; port=$REPRO_PORT end=$(($(date +%s) + limit + 30))
  "$server" $serve $(takes --metrics) $(takes --slots) --slot-save-path "$work/" "$@" --host 127.0.0.1 --port $((port + 0)) >>"$work/log" 2>&1 </dev/null & pid=$!
  until url=http://127.0.0.1:$port; [ -n "$port" ] && http -f -o /dev/null "$url/health"; do
    kill -0 $pid 2>/dev/null && [ "$(date +%s)" -le $end ] || unsure "the server did not start: $(tail -n 8 "$work/log")"
    sleep 0.02; [ -n "$port" ] || port=$(sed -n 's|.*127\.0\.0\.1[^0-9]*\([1-9][0-9]\{3,4\}\).*|\1|p' "$work/log" | head -n 1)
  done
}
send() { # NAME ROUTE [BODY] keeps the reply as $work/NAME.
  : >"$work/$1"; status=$(printf %s "$3" | http -o "$work/$1" -w '%{http_code}' ${'$'}{3+--data-binary @-} "$url$2"); code=$?
  [ $code != 28 ] || { : >"$work/hang"; found "$1 got no whole reply in $limit seconds."; }
  [ $code$status = 0200 ] || printf '\nerror: status %s, curl exit %s\n' "$status" $code >>"$work/$1"
}`;

/** A script gets those of these that it calls. */
export const OPTIONAL: Record<string, string> = {
  start_one_slot: String.raw`start_one_slot() { start "$@"; ! http "$url/props" | grep -Eq '"total_slots": *[2-9]' || start -kvu "$@"; } # Some builds need -kvu for that.`,

  values: String.raw`values() { grep -oE '"('"$1"')": ?("([^"\\]|\\.)*"|\[[^"{}]*\]|[^][{},"]+)' | sed 's/^"[^"]*": *//'; }`,

  answer: String.raw`answer() { awk '{ gsub(/[{]"(index|text|finish_reason|embedding)":/, "\n&") } 1' | grep -E "\"index\": ?$1[,}]"; }`,

  expect: String.raw`expect() { # same|different [TOLERANCE] compares $expected with $got.
  printf 'expected: %.300s\ngot:      %.300s\n' "$([ "$1" = same ] || echo 'anything but ')$expected" "$got" | plain
  printf '%s\n' "$expected" "$got" | awk -v within="$2" 'NR == 1 { n = split($0, e); line = $0; next } within == "" { d = d || line "" != $0; next }
    { d = NF != n; for (i = 1; i <= n; i++) d = d || ($i - e[i]) ^ 2 > within ^ 2 } END { print d ? "different" : "same" }' | grep -qx "$1"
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
    sleep 0.02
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
  while [ "$(logged)" = "$before" ] && [ $((waits += 1)) -lt 100 ] && kill -0 $! 2>/dev/null; do sleep 0.02; done
  settle
  queued=$(last_shape)
}
open_gate() {
  cat "$work/gate" >/dev/null &
  reader=$!
  wait "$saving"
  stop $reader
  end_wave
}`,

  end_wave: String.raw`end_wave() { wait $wave 2>/dev/null; [ ! -f "$work/hang" ] || exit 1; }`,

  leave_after: String.raw`leave_after() { printf %s "$3" | http --data-binary @- "$url$2" | head -n $((2 * $1)) >/dev/null; } # EVENTS ROUTE BODY`,

  give_up_after: String.raw`give_up_after() { printf %s "$3" | http --data-binary @- --max-time "$1" "$url$2" >/dev/null 2>&1 || :; } # SECONDS ROUTE BODY`,

  until_idle: String.raw`until_idle() { end=$(($(date +%s) + limit))
  while http "$url/slots" | grep -q '"is_processing": *true'; do [ "$(date +%s)" -le $end ] || found 'a slot stays busy.'; sleep "$1"; done; } # PAUSE`,

  until_asleep: String.raw`until_asleep() { end=$(($(date +%s) + limit))
  until http "$url/props" "$url/v1/models" | grep -Eq '"is_sleeping": *true|"value": *"sleeping"'; do [ "$(date +%s)" -le $end ] || unsure 'the server does not sleep.'; sleep 0.1; done; }`,

  with_header: String.raw`with_header() { [ -n "$headers" ] || headers=$(mktemp "$work/XXXXXX"); printf '%s\n' "$1" >>"$headers"; shift; "$@"; headers=''; }`,

  rendered: String.raw`rendered() { printf %s "$1" | http --data-binary @- "$url/apply-template" | sed 's/^{//; s/}$//'; } # Prints a "prompt" field.`,

  cut_end: String.raw`cut_end() { size=$(($(wc -c <"$work/$1") - $2)); dd if=/dev/null of="$work/$1" bs=1 seek=$((size > 0 ? size : 0)) 2>/dev/null; }`,
};
