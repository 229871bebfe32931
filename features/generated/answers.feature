# Written by "npm run generate". To change it, edit fixtures/llama-options.json or generator/.
@generated @answers @sampler
Feature: A setting gives the answer that its meaning demands

  Large biases rank the letters a to e (tokens 100 to 104), so each text follows from the settings alone.
  A penalty makes the best letter give way until it has left the window.

  Background:
    Given the generated model "small"
    And 0 temperature
    And 8 max tokens to predict

  Scenario Outline: A penalty holds for its window, and no longer
    Given the server flags "<flags>"
    And a prompt "" with {"logit_bias": [[100, 3000], [101, 2750], [102, 2500], [103, 2250], [104, 2000]]}
    And it has <fields>
    When the request is sent
    Then every text is "<text>"

    Examples:
      | case                            | text     | flags | fields                                                                     |
      | repeat_penalty, 0, after z      | aaaaaaaa |       | {"prompt": [125], "repeat_penalty": 10, "repeat_last_n": 0}                |
      | repeat_penalty, 0, after abz    | aaaaaaaa |       | {"prompt": [100, 101, 125], "repeat_penalty": 10, "repeat_last_n": 0}      |
      | repeat_penalty, 1, after z      | abababab |       | {"prompt": [125], "repeat_penalty": 10, "repeat_last_n": 1}                |
      | repeat_penalty, 1, after abz    | abababab |       | {"prompt": [100, 101, 125], "repeat_penalty": 10, "repeat_last_n": 1}      |
      | repeat_penalty, 2, after z      | abcabcab |       | {"prompt": [125], "repeat_penalty": 10, "repeat_last_n": 2}                |
      | repeat_penalty, 2, after abz    | abcabcab |       | {"prompt": [100, 101, 125], "repeat_penalty": 10, "repeat_last_n": 2}      |
      | repeat_penalty, 4, after z      | abcdeabc |       | {"prompt": [125], "repeat_penalty": 10, "repeat_last_n": 4}                |
      | repeat_penalty, 4, after abz    | cdabecda |       | {"prompt": [100, 101, 125], "repeat_penalty": 10, "repeat_last_n": 4}      |
      | presence_penalty, 0, after z    | aaaaaaaa |       | {"prompt": [125], "presence_penalty": 2000, "repeat_last_n": 0}            |
      | presence_penalty, 0, after abz  | aaaaaaaa |       | {"prompt": [100, 101, 125], "presence_penalty": 2000, "repeat_last_n": 0}  |
      | presence_penalty, 1, after z    | abababab |       | {"prompt": [125], "presence_penalty": 2000, "repeat_last_n": 1}            |
      | presence_penalty, 1, after abz  | abababab |       | {"prompt": [100, 101, 125], "presence_penalty": 2000, "repeat_last_n": 1}  |
      | presence_penalty, 2, after z    | abcabcab |       | {"prompt": [125], "presence_penalty": 2000, "repeat_last_n": 2}            |
      | presence_penalty, 2, after abz  | abcabcab |       | {"prompt": [100, 101, 125], "presence_penalty": 2000, "repeat_last_n": 2}  |
      | presence_penalty, 4, after z    | abcdeabc |       | {"prompt": [125], "presence_penalty": 2000, "repeat_last_n": 4}            |
      | presence_penalty, 4, after abz  | cdabecda |       | {"prompt": [100, 101, 125], "presence_penalty": 2000, "repeat_last_n": 4}  |
      | frequency_penalty, 0, after z   | aaaaaaaa |       | {"prompt": [125], "frequency_penalty": 2000, "repeat_last_n": 0}           |
      | frequency_penalty, 0, after abz | aaaaaaaa |       | {"prompt": [100, 101, 125], "frequency_penalty": 2000, "repeat_last_n": 0} |
      | frequency_penalty, 1, after z   | abababab |       | {"prompt": [125], "frequency_penalty": 2000, "repeat_last_n": 1}           |
      | frequency_penalty, 1, after abz | abababab |       | {"prompt": [100, 101, 125], "frequency_penalty": 2000, "repeat_last_n": 1} |
      | frequency_penalty, 2, after z   | abcabcab |       | {"prompt": [125], "frequency_penalty": 2000, "repeat_last_n": 2}           |
      | frequency_penalty, 2, after abz | abcabcab |       | {"prompt": [100, 101, 125], "frequency_penalty": 2000, "repeat_last_n": 2} |
      | frequency_penalty, 4, after z   | abcdeabc |       | {"prompt": [125], "frequency_penalty": 2000, "repeat_last_n": 4}           |
      | frequency_penalty, 4, after abz | cdabecda |       | {"prompt": [100, 101, 125], "frequency_penalty": 2000, "repeat_last_n": 4} |
      | presence counts once            | aaaaaaaa |       | {"prompt": [125], "presence_penalty": 200}                                 |
      | frequency counts each use       | aabaabaa |       | {"prompt": [125], "frequency_penalty": 200, "repeat_last_n": 2}            |

  Scenario Outline: A bias and a penalty hold beside any other setting
    Given the server flags "<flags>"
    And a prompt "" with {"logit_bias": [[100, 3000], [101, 2750], [102, 2500], [103, 2250], [104, 2000]]}
    And it has <fields>
    When the request is sent
    Then every text is "<text>"

    Examples:
      | case              | text     | flags | fields                                                                                                                           |
      | seed              | abcabcab |       | {"prompt": [125], "temperature": 1, "seed": 7, "presence_penalty": 2000, "repeat_last_n": 2}                                     |
      | temperature       | abcabcab |       | {"prompt": [125], "temperature": 1.5, "presence_penalty": 2000, "repeat_last_n": 2}                                              |
      | top_k             | abcabcab |       | {"prompt": [125], "temperature": 1, "top_k": 2, "presence_penalty": 2000, "repeat_last_n": 2}                                    |
      | top_p             | abcabcab |       | {"prompt": [125], "temperature": 1, "top_p": 0.5, "presence_penalty": 2000, "repeat_last_n": 2}                                  |
      | min_p             | abcabcab |       | {"prompt": [125], "temperature": 1, "min_p": 0.4, "presence_penalty": 2000, "repeat_last_n": 2}                                  |
      | typical_p         | abcabcab |       | {"prompt": [125], "temperature": 1, "typical_p": 0.4, "presence_penalty": 2000, "repeat_last_n": 2}                              |
      | min_keep          | abcabcab |       | {"prompt": [125], "temperature": 1, "min_p": 0.4, "min_keep": 8, "presence_penalty": 2000, "repeat_last_n": 2}                   |
      | xtc_probability   | abcabcab |       | {"prompt": [125], "temperature": 1, "xtc_probability": 0.9, "presence_penalty": 2000, "repeat_last_n": 2}                        |
      | xtc_threshold     | abcabcab |       | {"prompt": [125], "temperature": 1, "xtc_probability": 0.9, "xtc_threshold": 0.03, "presence_penalty": 2000, "repeat_last_n": 2} |
      | dynatemp_range    | abcabcab |       | {"prompt": [125], "temperature": 1, "dynatemp_range": 0.7, "presence_penalty": 2000, "repeat_last_n": 2}                         |
      | ignore_eos        | abcabcab |       | {"prompt": [125], "temperature": 1, "ignore_eos": true, "presence_penalty": 2000, "repeat_last_n": 2}                            |
      | dynatemp_exponent | abcabcab |       | {"prompt": [125], "temperature": 1, "dynatemp_range": 0.7, "dynatemp_exponent": 8, "presence_penalty": 2000, "repeat_last_n": 2} |
      | top_n_sigma       | abcabcab |       | {"prompt": [125], "temperature": 1, "top_n_sigma": 0.02, "presence_penalty": 2000, "repeat_last_n": 2}                           |
      | grammar           | bcdbcdbc |       | {"prompt": [125], "grammar": "root ::= [b-e]+", "presence_penalty": 2000, "repeat_last_n": 2}                                    |
      | stop              | ab       |       | {"prompt": [125], "stop": ["zz", "ca"], "presence_penalty": 2000, "repeat_last_n": 2}                                            |

  Scenario Outline: DRY ends a repetition, unless it holds a breaker
    Given the server flags "<flags>"
    And a prompt "" with {"logit_bias": [[100, 3000], [101, 2750], [102, 2500], [103, 2250], [104, 2000]]}
    And it has <fields>
    When the request is sent
    Then every text is "<text>"

    Examples:
      | case                         | text | flags                                             | fields                                                                                                                          |
      | no breaker                   | aaab |                                                   | {"prompt": [125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 4}                                              |
      | a shorter repetition         | aaba |                                                   | {"prompt": [125], "dry_multiplier": 2000, "dry_allowed_length": 1, "n_predict": 4}                                              |
      | a repetition of the prompt   | b    |                                                   | {"prompt": [124, 125, 100, 124, 125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 1}                          |
      | one that has left the window | a    |                                                   | {"prompt": [124, 125, 100, 124, 125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 1, "dry_penalty_last_n": 4} |
      | field a                      | aaaa |                                                   | {"prompt": [125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 4, "dry_sequence_breakers": ["a"]}              |
      | flags a                      | aaaa | --dry-sequence-breaker a                          | {"prompt": [125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 4}                                              |
      | field a y                    | aaaa |                                                   | {"prompt": [125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 4, "dry_sequence_breakers": ["a", "y"]}         |
      | flags a y                    | aaaa | --dry-sequence-breaker a --dry-sequence-breaker y | {"prompt": [125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 4}                                              |
      | field y a                    | aaaa |                                                   | {"prompt": [125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 4, "dry_sequence_breakers": ["y", "a"]}         |
      | flags y a                    | aaaa | --dry-sequence-breaker y --dry-sequence-breaker a | {"prompt": [125], "dry_multiplier": 2000, "dry_allowed_length": 2, "n_predict": 4}                                              |

  Scenario Outline: A stop word ends the text wherever it lies among the tokens
    Given a prompt "" with {"prompt": [125], "logit_bias": [[372, 3000], [479, 2750], [360, 2500], [421, 2250]], "presence_penalty": 2000, "n_predict": 4}
    And it has {"stop": [<word>]}
    And it is also queued as a stream
    When the requests are sent one after another
    Then every text is <text>

    Examples:
      | case            | word    | text           |
      | from 1, 1 long  | "t"     | "s"            |
      | from 1, 2 long  | "to"    | "s"            |
      | from 1, 3 long  | "to "   | "s"            |
      | from 1, 5 long  | "to br" | "s"            |
      | from 2, 1 long  | "o"     | "st"           |
      | from 2, 2 long  | "o "    | "st"           |
      | from 2, 3 long  | "o b"   | "st"           |
      | from 2, 5 long  | "o bra" | "st"           |
      | from 3, 1 long  | " "     | "sto"          |
      | from 3, 2 long  | " b"    | "sto"          |
      | from 3, 3 long  | " br"   | "sto"          |
      | from 3, 5 long  | " brac" | "sto"          |
      | from 4, 1 long  | "b"     | "sto "         |
      | from 4, 2 long  | "br"    | "sto "         |
      | from 4, 3 long  | "bra"   | "sto "         |
      | from 4, 5 long  | "brach" | "sto "         |
      | from 5, 1 long  | "r"     | "sto b"        |
      | from 5, 2 long  | "ra"    | "sto b"        |
      | from 5, 3 long  | "rac"   | "sto b"        |
      | from 5, 5 long  | "rache" | "sto b"        |
      | from 6, 1 long  | "a"     | "sto br"       |
      | from 6, 2 long  | "ac"    | "sto br"       |
      | from 6, 3 long  | "ach"   | "sto br"       |
      | from 6, 5 long  | "ache " | "sto br"       |
      | from 7, 1 long  | "c"     | "sto bra"      |
      | from 7, 2 long  | "ch"    | "sto bra"      |
      | from 7, 3 long  | "che"   | "sto bra"      |
      | from 7, 5 long  | "che k" | "sto bra"      |
      | from 8, 1 long  | "h"     | "sto brac"     |
      | from 8, 2 long  | "he"    | "sto brac"     |
      | from 8, 3 long  | "he "   | "sto brac"     |
      | from 8, 5 long  | "he ki" | "sto brac"     |
      | from 9, 1 long  | "e"     | "sto brach"    |
      | from 9, 2 long  | "e "    | "sto brach"    |
      | from 9, 3 long  | "e k"   | "sto brach"    |
      | from 9, 4 long  | "e ki"  | "sto brach"    |
      | from 10, 2 long | " k"    | "sto brache"   |
      | from 10, 3 long | " ki"   | "sto brache"   |
      | from 11, 1 long | "k"     | "sto brache "  |
      | from 11, 2 long | "ki"    | "sto brache "  |
      | from 12, 1 long | "i"     | "sto brache k" |
