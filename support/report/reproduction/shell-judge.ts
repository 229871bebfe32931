// The part of repro.sh that reads replies, in POSIX awk. A script gets the reader and those tests that it calls.

/** Replies are JSON, or streams of it. The reader sorts their values by reply (`r`) and by answer (`a`). */
const READER = String.raw`function fail(why) { print name[replies] " " why; exit 1 }
function unsure(why) { print name[replies] " " why; exit 2 }
function abs(x) { return x < 0 ? -x : x }
function read(r,   line, n, i, token, tokens, key, depth, path) {
  getline status[r] < (work "/" name[r] ".status")
  while ((getline line < (work "/" name[r])) > 0) {
    if (line ~ /^error:/) refused[r] = line
    if (line ~ /^data:/) streamed[r] = 1
    if (line !~ /^(data: *)?[[{]/) continue
    gsub(/\\\\/, "\\u005c", line); gsub(/\\"/, "\\u0022", line)
    gsub(/"[^"]*"|[][{}:,]/, "\n&\n", line)
    n = split(line, tokens, "\n")
    for (i = 2; i <= n; i++) {
      token = tokens[i]
      if (token ~ /^[ \t\r]*$/ || token == ":" || token == ",") continue
      if (token == "{" || token == "[") { depth++; path[depth] = path[depth - 1] key; key = ""; opened(path[depth], token) }
      else if (token == "}" || token == "]") closed(r, path[depth--], token)
      else if (tokens[i + 2] == ":" && token ~ /^"/) key = "." substr(token, 2, length(token) - 2)
      else { sub(/^ +/, "", token); sub(/^"/, "", token); sub(/"$/, "", token); take(r, path[depth] key, token); key = "" }
    }
  }
  close(work "/" name[r]); close(work "/" name[r] ".status")
  if (status[r] != 200 && !refused[r]) refused[r] = "no reply"
}
function is_step(path) { return path ~ /^\.(completion_probabilities|choices\.logprobs\.content)$/ }
function opened(path, token) { if (token == "{" && is_step(path)) { held++; held_top[held] = ""; held_id[held] = "" } }
function take(r, path, value) {
  if (path == ".error.message") refused[r] = value
  else if (path ~ /^(\.choices|\.data|\.results)?\.index$/) part = value + 0
  else if (path ~ /^\.(content|content\.text|delta|delta\.text|output\.content\.text|choices\.(text|(message|delta)\.(reasoning_)?content))$/) { if (value != "null") held_text = held_text value; has = 1 }
  else if (path == ".tokens") held_ids = held_ids " " value
  else if (path == ".prompt_progress.total") progress = 1
  else if (path ~ /\.(embedding|relevance_score|score)$/) { held_vector[++held_size] = value; has = 1 }
  else if (path ~ /^\.(tokens_predicted|usage\.(completion|output)_tokens)$/ || (path == ".timings.predicted_n" && count == "")) count = value
  else if (path ~ /^\.(stop_type|choices\.finish_reason|(delta\.)?stop_reason|(response\.)?status)$/) { if (value != "null") held_end = value; has = 1 }
  else if (path ~ /(completion_probabilities|logprobs\.content)\./) {
    if (path ~ /top_(log)?probs\.id$/) candidate = value
    else if (path ~ /top_(log)?probs\.(log)?prob$/) held_top[held] = held_top[held] " " candidate " " value
    else if (path ~ /top_(log)?probs/) return
    else if (path ~ /\.id$/) held_id[held] = value
    else if (path ~ /\.token$/) held_spelt = held_spelt value
  }
  if (value == "null" && path ~ /\.(logprob|prob|embedding|relevance_score)$/) not_a_number[r] = 1
}
function closed(r, path, token,   a, i) {
  if (token != "}" || path !~ /^(\.choices|\.data|\.results)?$/) return
  if (has) {
    a = last[r] = r SUBSEP (part + 0)
    if (!streamed[r] || !(a in text)) answers[r]++
    text[a] = text[a] held_text; spelt[a] = spelt[a] held_spelt
    if (!progress) ids[a] = ids[a] held_ids
    if (held_end != "") ending[a] = held_end
    for (i = 1; i <= held; i++) { steps[a]++; id[a, steps[a]] = held_id[i]; top[a, steps[a]] = held_top[i] }
    for (i = 1; i <= held_size; i++) vector[a, ++size[a]] = held_vector[i]
  }
  if (count != "" && (has || answers[r] == 1)) generated[last[r]] = count + 0
  has = held = held_size = part = progress = 0; held_text = held_ids = held_end = held_spelt = count = ""
}
# The largest difference between two lists of candidates. One that the other list lacks has passed its end.
function gap_between(one, other,   x, y, n, m, i, j, gap, most) {
  n = split(one, x, " "); m = split(other, y, " ")
  for (i = 1; i < n && m; i += 2) {
    for (j = 1; j < m && y[j] != x[i]; j += 2) continue
    gap = j < m ? abs(x[i + 1] - y[j + 1]) : x[i + 1] - y[m]
    if (gap > most) most = gap
  }
  return most + 0
}
# For a text, up to the first token that differs. For a vector, relative to its length.
function gap_of(a, b,   i, gap, most, sum, length_a) {
  if (size[a] + 0 != size[b] + 0) return 2
  for (i = 1; i <= size[a]; i++) { sum += (vector[a, i] - vector[b, i]) ^ 2; length_a += vector[a, i] ^ 2 }
  if (sum) return sqrt(sum / (size[a] == 1 && length_a < 1 || !length_a ? 1 : length_a))
  for (i = 1; i <= steps[a] && i <= steps[b]; i++) {
    if ((gap = gap_between(top[a, i], top[b, i])) > most) most = gap
    if (id[a, i] != id[b, i]) break
  }
  return most + 0
}
function list(r, into, n,   i) { for (i = 0; i < answers[r]; i++) into[++n] = r SUBSEP i; return n }
function due(r) { if (refused[r]) unsure("needs " name[r] ", which got " status[r] ": " refused[r]) }`;

/** Each judges the last reply named. `own` lists its `n` answers, and `other` the `m` answers of those before it. */
export const TESTS: Record<string, string> = {
  answered: String.raw`if (refused[replies]) fail("got " status[replies] ": " refused[replies])
    if (n != value) fail("holds " n " answers, not " value ".")
    if (not_a_number[replies]) fail("holds a value that is not a number.")
    for (i = 1; i <= n; i++) {
      if (!(own[i] in text)) fail("has no answer with index " (i - 1) ".")
      if (streamed[replies] && ending[own[i]] == "") fail("is a stream that never ends answer " (i - 1) ".")
    }`,
  refused: String.raw`if (!refused[replies]) fail("should be refused, and is not.")`,
  filled: String.raw`for (i = 1; i <= n; i++) if (text[own[i]] == "" && !steps[own[i]] && !size[own[i]]) fail("is empty.")`,
  ids: String.raw`for (i = 1; i <= n; i++) if ((k = split(ids[own[i]], x, " ")) != generated[own[i]])
      fail("delivers " k " token ids, and reports " generated[own[i]] " tokens.")`,
  probabilities: String.raw`for (i = 1; i <= n; i++) {
      for (j = 1; j <= steps[own[i]]; j++) if (top[own[i], j] == "") fail("has a placeholder for the probabilities of token " (j - 1) ".")
      if (value && steps[own[i]] + 0 != generated[own[i]]) fail("has probabilities for " (steps[own[i]] + 0) " of " generated[own[i]] " tokens.")
    }`,
  spelt: String.raw`for (i = 1; i <= n; i++) if (text[own[i]] != spelt[own[i]]) fail("has the text \"" text[own[i]] "\", and its tokens spell \"" spelt[own[i]] "\".")`,
  reaches: String.raw`for (i = 1; i <= n; i++) if (ending[own[i]] ~ /limit|length|max_tokens/ && (own[i] in generated) && generated[own[i]] < value + 0)
      fail("stops at the limit after " generated[own[i]] " of " value " tokens.")`,
  tokens: String.raw`for (i = 1; i <= n; i++) if (generated[own[i]] != value + 0) fail("has " generated[own[i]] " tokens, not " value ".")`,
  is: String.raw`for (i = 1; i <= n; i++) if (text[own[i]] != value "") fail("is \"" text[own[i]] "\", not \"" value "\".")`,
  contains: String.raw`for (i = 1; i <= n; i++) if (!index(text[own[i]], value)) fail("lacks \"" value "\": \"" text[own[i]] "\".")`,
  lacks: String.raw`for (i = 1; i <= n; i++) if (index(text[own[i]], value)) fail("contains \"" value "\".")`,
  same_text: String.raw`if (n != m) fail("holds " n " answers, against " m ".")
    for (i = 1; i <= n; i++) if (text[own[i]] != text[other[i]])
      fail("differs from " name[1] ": \"" text[own[i]] "\" against \"" text[other[i]] "\".")`,
  same_counts: String.raw`for (i = 1; i <= n && i <= m; i++) {
      a = own[i]; b = other[i]
      if (text[a] != text[b]) continue
      if (steps[a] && steps[b] && steps[a] != steps[b]) fail("has probabilities for " steps[a] " tokens, against " steps[b] ".")
      if ((a in generated) && (b in generated) && generated[a] != generated[b]) fail("reports " generated[a] " tokens, against " generated[b] ".")
      if ((ending[a] ~ /limit|length|max_tokens/) != (ending[b] ~ /limit|length|max_tokens/)) fail("ends by " ending[a] ", against " ending[b] ".")
    }`,
  within: String.raw`if (n != m) fail("holds " n " answers, against " m ".")
    for (i = 1; i <= n; i++) if ((gap = gap_of(own[i], other[i])) > value + 0)
      fail("differs from " name[1] " by " gap (size[own[i]] ? " of its length" : " in logprob") "; the tolerance is " value ".")`,
  changed: String.raw`for (i = 1; i <= n; i++) if (text[own[i]] != text[other[i]] || gap_of(own[i], other[i]) > value + 0) exit 0
    fail("is the same as " name[1] ": the setting has no effect.")`,
  unlike: String.raw`m = list(replies, other, m)
    for (i = 1; i <= m; i++) for (j = 1; j < i; j++) {
      if (text[other[i]] != text[other[j]] || (size[other[i]] && gap_of(other[i], other[j]))) k++
      else if (value == "all") fail("or one before it repeats an answer: \"" text[other[i]] "\".")
    }
    if (!k) fail("and those before it all give one answer.")`,
  draws: String.raw`# A sampled token pins the random number of its step to an interval of the summed probabilities.
    if (value == "different") n = m = list(replies, other, m)
    for (i = 1; i <= n; i++) for (j = value == "same" ? i : 1; j <= i - (value == "different"); j++) {
      a = value == "same" ? own[i] : other[i]; b = other[j]; clashes = 0
      for (s = 1; s <= steps[a] && s <= steps[b]; s++) {
        for (side = 1; side <= 2; side++) {
          c = side == 1 ? a : b; k = split(top[c, s], x, " "); low[side] = 0
          for (t = 1; t < k && x[t] != id[c, s]; t += 2) low[side] += x[t + 1]
          high[side] = low[side] + x[t + 1]
        }
        if (low[1] > high[2] + 0.00001 || low[2] > high[1] + 0.00001) clashes++
      }
      if (s == 1) unsure("came without probabilities.")
      if (value == "same" && clashes) fail("draws other random numbers than " name[1] " at " clashes " tokens.")
      if (value == "different" && !clashes) fail("or one before it repeats the random numbers of another.")
    }`,
};

/** The shell function `expect`, with the tests that are named. */
export function judgeFunction(tests: readonly string[]): string {
  const cases = tests.map((test) => `  if (test == "${test}") {\n    ${TESTS[test]}\n  }`);
  return String.raw`# expect TEST VALUE [REFERENCE...] REPLY judges a reply.
expect() {
  test=$1 value=$2
  shift 2
  said=$(WORK=$work VALUE=$value awk -v test="$test" -v names="$*" "$judge")
  case $? in 0) ;; 1) found "$said" ;; *) give_up "$said" ;; esac
}
judge='${READER}
BEGIN {
  work = ENVIRON["WORK"]; value = ENVIRON["VALUE"]; replies = split(names, name, " ")
  for (r = 1; r <= replies; r++) { read(r); if (test != "answered" && test != "refused") due(r) }
  for (r = 1; r < replies; r++) m = list(r, other, m)
  n = list(replies, own, 0) + 0; m += 0
${cases.join('\n')}
}'`;
}
